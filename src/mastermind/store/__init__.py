"""Stored games. `errors` and `records` are light; the other modules load SQLAlchemy."""
