# PyInstaller's description of the standalone folder. scripts/build_desktop.py runs it.
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

analysis = Analysis(
    ["desktop_entry.py"],
    hiddenimports=collect_submodules("mastermind", lambda name: ".slack" not in name),
    datas=[
        *collect_data_files("mastermind", include_py_files=True, excludes=["**/__pycache__"]),
        *collect_data_files("fastapi_offline"),
        *copy_metadata("mastermind-suite"),
    ],
    excludes=["hypothesis", "mypy", "psycopg", "pytest", "slack_bolt", "tkinter"],
    # Numba's cache and Alembic both read our source files.
    module_collection_mode={"mastermind": "py"},
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="Mastermind", console=False)
COLLECT(program, analysis.binaries, analysis.datas, name="Mastermind")
