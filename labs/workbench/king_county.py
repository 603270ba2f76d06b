"""King County's house sales (CC0): fetched on request, checked against a hash, and kept."""

import hashlib
import os
import urllib.request
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

from labs.reporting import Report, unreported
from labs.tables import TableError

FILENAME = "kingCountyHouseData.csv"
ADDRESS = f"https://raw.githubusercontent.com/mGalarnyk/Tutorial_Data/master/King_County/{FILENAME}"
SHA256 = "d0875baa0251b21d4bdc9d2ae940a4fe0bb6009824f23dd0e2a5b2bf04557b7e"
SIZE = 2_515_206
TIMEOUT_SECONDS = 10


def address() -> str:
    return os.environ.get("FOREST_LAB_KING_COUNTY_URL", ADDRESS)


def cache_file() -> Path:
    folder = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    return Path(folder, "forest-lab", FILENAME)


def _is_genuine(data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == SHA256


def cached() -> bytes | None:
    """The copy from an earlier download, if it is there and whole."""
    with suppress(OSError):
        if _is_genuine(data := cache_file().read_bytes()):
            return data
    return None


def download(report: Report = unreported) -> bytes:
    data = b""
    try:
        with urllib.request.urlopen(address(), timeout=TIMEOUT_SECONDS) as response:
            while len(data) <= SIZE and (chunk := response.read1(2**18)):
                data += chunk
                report(min(1.0, len(data) / SIZE))
    except (OSError, HTTPException):
        raise TableError(
            "King County could not be downloaded: the machine that runs Forest Lab seems to be "
            "offline, or the file has moved. Try again later, or upload a copy."
        ) from None
    if not _is_genuine(data):
        raise TableError("The download is not the expected King County file, so it was discarded.")
    with suppress(OSError):  # with nowhere to write, the next learner downloads it again
        cache_file().parent.mkdir(parents=True, exist_ok=True)
        cache_file().write_bytes(data)
    return data
