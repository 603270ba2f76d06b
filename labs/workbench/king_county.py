"""King County's house sales (CC0), which are fetched on request."""

import os

from .. import downloads
from ..reporting import Report, unreported
from ..tables import TableError

FILENAME = "kingCountyHouseData.csv"
ADDRESS = f"https://raw.githubusercontent.com/mGalarnyk/Tutorial_Data/master/King_County/{FILENAME}"
SHA256 = "d0875baa0251b21d4bdc9d2ae940a4fe0bb6009824f23dd0e2a5b2bf04557b7e"
FILE = downloads.Pinned("King County", FILENAME, SHA256, most_bytes=2_515_206)


def address() -> str:
    return os.environ.get("FOREST_LAB_KING_COUNTY_URL", ADDRESS)


def cached() -> bytes | None:
    return downloads.cached(FILE)


def download(report: Report = unreported) -> bytes:
    try:
        return cached() or downloads.download(FILE, address(), report)
    except downloads.DownloadError as error:
        raise TableError(f"{error} Try again later, or upload a copy.") from None
