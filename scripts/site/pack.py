"""Packs the page's Python as bytecode, which starts several times as fast as source does.

pack.js runs this inside Pyodide. The archives are not compressed, since each is gzipped whole.
"""

import importlib.util
import marshal
import sys
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import TypeAlias
from zipfile import ZipFile, ZipInfo

Files: TypeAlias = Iterable[tuple[str, bytes]]

GAME = ("__init__.py", "game/*", "engine/*", "coach/*", "session/*", "standalone/*.py")
UNUSED = (
    *(
        "*/__pycache__/*",
        "*.pyi",
        "*.pxd",
        "*.h",
        "*.a",
        "*/tests/*",
        "mastermind/engine/kernels/*",
    ),
    *("_pyrepl/*", "pydoc*", "doctest.py", "pdb.py", "unittest/*", "xml*", "multiprocessing/*"),
    *("encodings/cp[0-35-9]*", "encodings/iso*", "encodings/mac*", "http/*", "wsgiref/*"),
    *("numpy/f2py/*", "numpy/testing/*", "pydantic/v1/*"),
)


def pack(name: str, files: Files, optimize: int = 0) -> None:
    with ZipFile(f"/output/{name}.zip", "w") as archive:
        for path, data in sorted(files):
            if path.endswith("/") or any(fnmatch(path, pattern) for pattern in UNUSED):
                continue
            if path.endswith(".py"):
                # Pyodide reads its own docstrings as it starts.
                level = 0 if "pyodide/" in path else optimize
                code = compile(data, path, "exec", dont_inherit=True, optimize=level)
                path, data = (
                    f"{path}c",
                    importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code),
                )
            archive.writestr(ZipInfo(path), data)


def unzipped(paths: Iterable[Path]) -> Iterator[tuple[str, bytes]]:
    for path in paths:
        with ZipFile(path) as archive:
            yield from ((name, archive.read(name)) for name in archive.namelist())


def game() -> Iterator[tuple[str, bytes]]:
    package = Path("/project/src/mastermind")
    for path in package.rglob("*.*"):
        inner = path.relative_to(package).as_posix()
        if any(fnmatch(inner, pattern) for pattern in GAME):
            yield f"mastermind/{inner}", path.read_bytes()


wheels = list(Path("/wheels").glob("*.whl"))
if sys.argv[1] == "game":
    pack("game", game())
else:
    pack("stdlib", unzipped(Path(each) for each in sys.path if each.endswith(".zip")), optimize=2)
    pack("numpy", unzipped(each for each in wheels if each.name.startswith("numpy-")))
    pack("pydantic", unzipped(each for each in wheels if not each.name.startswith("numpy-")))
