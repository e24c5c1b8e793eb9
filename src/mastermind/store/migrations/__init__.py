"""This runs Alembic's migrations. Alembic is slow to import, so load it only to change a schema.

`versions/` holds the migrations of a database of games. The bot's file has a folder of its own.
"""

from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory


def _config(folder: Path) -> Config:
    config = Config()
    config.set_main_option("path_separator", "newline")  # a path may hold a space or a colon
    for option, path in (("script_location", Path(__file__).parent), ("version_locations", folder)):
        config.set_main_option(option, str(path).replace("%", "%%"))
    return config


def revisions(folder: Path) -> list[str]:
    """List the schema versions that the migrations in `folder` make, newest first."""
    scripts = ScriptDirectory.from_config(_config(folder))
    return [script.revision for script in scripts.walk_revisions()]


def upgrade(connection: sa.Connection, folder: Path) -> None:
    """Apply the migrations in `folder` that are still due, inside the caller's transaction."""
    config = _config(folder)
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
