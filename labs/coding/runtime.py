"""Pyodide and its NumPy: the Python that runs a learner's code in their browser."""

import os
from pathlib import Path

from .. import downloads
from ..downloads import DownloadError, Pinned
from ..reporting import Report, unreported

VERSION = "314.0.8"
CORE_ADDRESS = f"https://cdn.jsdelivr.net/npm/pyodide@{VERSION}/"
WHEEL_ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
WHEEL_PLATFORM = "pyemscripten_2026_0_wasm32"
PYPI_NUMPY = "2.6.0"
MIRROR_VARIABLE = "FOREST_LAB_PYODIDE_MIRROR"
WHEEL = "numpy.whl"  # what the browser calls either wheel


def _pinned(name: str, most_bytes: int, sha256: str) -> Pinned:
    return Pinned("Python", f"pyodide-{VERSION}/{name}", sha256, most_bytes)


# As in the npm package.
CORE = (
    _pinned(
        "pyodide.mjs", 17_758, "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70"
    ),
    _pinned(
        "pyodide-lock.json",
        119_077,
        "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    ),
    _pinned(
        "pyodide.asm.mjs",
        1_250_259,
        "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    ),
    _pinned(
        "pyodide.asm.wasm",
        9_597_892,
        "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    ),
    _pinned(
        "python_stdlib.zip",
        2_545_550,
        "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    ),
)
# As pyodide-lock.json names it.
PUBLIC_WHEEL = _pinned(
    f"numpy-2.4.6-cp314-cp314-{WHEEL_PLATFORM}.whl",
    2_960_568,
    "a292c1f5d7d8a2208cd5e94fc467604c131cabcd2fc14fed6eefde121e7fabdf",
)
# For a mirror. PyPI has no wheel of the version above for this platform.
PYPI_WHEEL = _pinned(
    f"numpy-{PYPI_NUMPY}-cp314-cp314-{WHEEL_PLATFORM}.whl",
    5_494_273,
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
)
WHEELS = (PUBLIC_WHEEL, PYPI_WHEEL)
MEGABYTES = round(sum(file.most_bytes for file in (*CORE, PYPI_WHEEL)) / 10**6)

_held: dict[str, bytes] = {}  # all of the files or none, so that a read-only cache will also do


def name_of(file: Pinned) -> str:
    return Path(file.path).name


def mirror() -> str:
    return os.environ.get(MIRROR_VARIABLE, "")


def files() -> dict[str, bytes]:
    """By the names that the browser knows them by. Empty until all have been fetched."""
    if not _held and (wheel := next(filter(None, map(downloads.cached, WHEELS)), None)):
        core = {name_of(file): data for file in CORE if (data := downloads.cached(file))}
        if len(core) == len(CORE):
            _held.update(core | {WHEEL: wheel})
    return _held


def fetch(folder: str, report: Report = unreported) -> None:
    """From this mirror folder or, if it is "", from the public addresses."""
    sources = _in_mirror(Path(folder).expanduser().resolve()) if folder else _public()
    total, found = sum(file.most_bytes for file in sources), dict[str, bytes]()
    for file, source in sources.items():

        def report_part(done: float, so_far: object = None, size: int = file.most_bytes) -> None:
            report((sum(map(len, found.values())) + done * size) / total)

        data = downloads.cached(file) or (
            downloads.keep(file, source.read_bytes())
            if isinstance(source, Path)
            else downloads.download(file, source, report_part)
        )
        found[WHEEL if file in WHEELS else name_of(file)] = data
    _held.update(found)


def _public() -> dict[Pinned, str]:
    core = {file: CORE_ADDRESS + name_of(file) for file in CORE}
    return core | {PUBLIC_WHEEL: WHEEL_ADDRESS + name_of(PUBLIC_WHEEL)}


def _in_mirror(folder: Path) -> dict[Pinned, Path]:
    wheel = PUBLIC_WHEEL if (folder / name_of(PUBLIC_WHEEL)).is_file() else PYPI_WHEEL
    paths = {file: folder / name_of(file) for file in (*CORE, wheel)}
    for path in paths.values():
        if not path.is_file():
            raise DownloadError(f"The folder that {MIRROR_VARIABLE} names lacks {path.name}.")
    return paths
