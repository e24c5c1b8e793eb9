"""Create or update the virtual environment that `run` and `check` use.

Usage: python scripts/environment.py requirements.txt
"""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
HOME_STAMP = VENV / "home.stamp"
LOCK_WAIT_SECONDS = 3600


def stamp_for(pins: str) -> bytes:
    """What an environment depends on. `python.sh` compares the same bytes."""
    return (ROOT / "pyproject.toml").read_bytes() + (ROOT / pins).read_bytes()


def call(*command: str | Path, failure: str) -> None:
    # Standard input and output belong to the game that starts afterwards.
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, cwd=ROOT).returncode:
        sys.exit(f"Set-up failed: {failure}")


def create() -> None:
    """A virtual environment breaks when its folder or its Python moves, so make it anew."""
    if PYTHON.exists() and HOME_STAMP.exists() and HOME_STAMP.read_bytes() == bytes(ROOT):
        return
    shutil.rmtree(VENV, ignore_errors=True)
    failure = "Python cannot make a virtual environment. On Debian or Ubuntu, install python3-venv."
    call(sys.executable, "-m", "venv", VENV, failure=failure)
    HOME_STAMP.write_bytes(bytes(ROOT))


def install(pins: str) -> None:
    stamp = VENV / f"{pins}.stamp"
    if stamp.exists() and stamp.read_bytes() == stamp_for(pins):
        return
    print(f"Installing {pins} into .venv. This happens once.", file=sys.stderr)
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps")
    call(*pip, "-r", pins, "-e", ".", failure="pip could not install the packages; see above.")
    call(PYTHON, "-m", "compileall", "-q", "src", failure="the source does not compile.")
    stamp.write_bytes(stamp_for(pins))


def main(pins: str) -> None:
    # SQLite lends a lock that works on every platform and ends with the process.
    with closing(sqlite3.connect(ROOT / ".venv.lock", timeout=LOCK_WAIT_SECONDS)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        create()
        install(pins)


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Set-up failed: cannot write in {ROOT}: {error}")
    except KeyboardInterrupt:
        sys.exit("Set-up stopped. Run the command again to finish it.")
