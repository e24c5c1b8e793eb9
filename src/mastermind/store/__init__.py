"""Games in SQL. All but `folder` and `history` load SQLAlchemy, which is slow to import."""
