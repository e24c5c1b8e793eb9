"""The Slack bot keeps its tokens, its games' channels and its waiting messages in a SQLite file."""
