"""Files that are not shipped: each is fetched on request, checked against its hash, and kept."""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import requests

from .reporting import Report, unreported

TIMEOUT_SECONDS = 10
CHUNK_BYTES = 2**16
CAUSES = {  # the first that fits
    requests.exceptions.SSLError: (
        "the site’s certificate could not be checked. If this network has a certificate of its own, "
        "name that file in REQUESTS_CA_BUNDLE"
    ),
    requests.HTTPError: "the site refused, or the file has moved",
    requests.RequestException: "the machine that runs Forest Lab seems to be offline",
}


class DownloadError(Exception):
    """The message is a sentence for the learner."""


@dataclass(frozen=True)
class Pinned:
    title: str  # what a message calls it
    path: str  # within the cache folder
    sha256: str
    most_bytes: int  # a longer download is broken off

    def matches(self, data: bytes) -> bool:
        return hashlib.sha256(data).hexdigest() == self.sha256


def cache_folder() -> Path:
    folder = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    return Path(folder, "forest-lab")


def cached(file: Pinned) -> bytes | None:
    """The copy from an earlier download, if it is there and whole."""
    with suppress(OSError):
        if file.matches(data := (cache_folder() / file.path).read_bytes()):
            return data
    return None


def download(file: Pinned, address: str, report: Report = unreported) -> bytes:
    data = bytearray()
    try:
        with requests.get(address, stream=True, timeout=TIMEOUT_SECONDS) as response:
            response.raise_for_status()
            for chunk in response.iter_content(CHUNK_BYTES):
                data += chunk
                report(min(1.0, len(data) / file.most_bytes))
                if len(data) > file.most_bytes:
                    break
    except requests.RequestException as error:
        cause = next(words for kind, words in CAUSES.items() if isinstance(error, kind))
        raise DownloadError(f"{file.title} could not be downloaded: {cause}.") from None
    return keep(file, bytes(data))


def keep(file: Pinned, whole: bytes) -> bytes:
    if not file.matches(whole):
        raise DownloadError(
            f"The download is not the expected {file.title} file, so it was discarded."
        )
    put(cache_folder() / file.path, whole)
    return whole


def put(kept: Path, data: bytes) -> None:
    """Whole or not at all. With nowhere to write, it is fetched again another time."""
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        (part := kept.with_name(f"{kept.name}.{os.getpid()}")).write_bytes(data)
        part.replace(kept)
