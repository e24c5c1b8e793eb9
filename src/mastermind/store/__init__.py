"""Games in SQL. All but `folder` load SQLAlchemy, which is slow to import."""
