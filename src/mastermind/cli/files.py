"""Writing a file that the user named."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from mastermind.game.errors import MastermindError


class FileError(MastermindError):
    """A file that the user named cannot be read or written."""


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Open at once, so that a bad path fails before the work. A failure leaves the old file."""
    try:
        if path.is_dir():
            raise OSError(errno.EISDIR, "It is a folder")
        if path.exists() and not path.is_file():  # a pipe or a device
            with path.open("w", encoding="utf-8") as file:
                yield file
            return
        target = path.resolve()
        draft = target.with_name(f".mastermind-{secrets.token_hex(4)}.tmp")
        try:
            with draft.open("x", encoding="utf-8") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"Cannot write {path}: {error.strerror}.") from error
