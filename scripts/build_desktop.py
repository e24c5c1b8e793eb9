"""Build the desktop app as a folder that needs no Python: dist/Mastermind."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

if __name__ == "__main__":
    setting_up = [sys.executable, "scripts/environment.py", "requirements-dev.txt"]
    building = [str(PYTHON), "-m", "PyInstaller", "-y", "--log-level=WARN", "scripts/desktop.spec"]
    sys.exit(subprocess.call(setting_up, cwd=ROOT) or subprocess.call(building, cwd=ROOT))
