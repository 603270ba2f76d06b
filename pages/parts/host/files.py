"""The scripts, styles and fonts that a browser fetches, each packed once."""

import gzip
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from pages.parts.catalog import Entry

PAGES = Path(__file__).parents[2]
WEB = PAGES / "parts" / "web"
FOR_GOOD = "public, immutable, max-age=31536000"
# Not the system's own table, which on Windows may call a script plain text.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".woff2": "font/woff2",
}
# They are served as one, and a later one overrides an earlier.
STYLES = ("base", "things", "plot", "hand_tree", "frame", "lesson", "quiz", "classroom", "print")


@dataclass(frozen=True, eq=False)
class File:
    name: str
    content: bytes

    @cached_property
    def packed(self) -> bytes:
        return gzip.compress(self.content)

    def response(self, request: Request) -> Response:
        suffix = Path(self.name).suffix
        headers = {"Cache-Control": FOR_GOOD, "Vary": "Accept-Encoding"}
        kind = TYPES.get(suffix, "application/octet-stream")
        if "gzip" in request.headers.get("accept-encoding", "") and suffix != ".woff2":
            return Response(self.packed, 200, headers | {"Content-Encoding": "gzip"}, kind)
        return Response(self.content, 200, headers, kind)


_OURS = {file: file.read_bytes() for file in sorted(PAGES.rglob("*")) if file.suffix in TYPES}
_OURS[WEB / "all.css"] = b"".join(_OURS[WEB / f"{name}.css"] for name in STYLES)
# Part of each of our files' addresses, so that a browser may keep them for good.
EDITION = "web/" + sha256(b"".join(_OURS.values())).hexdigest()[:10]


def address(file: Path) -> str:
    return f"{EDITION}/{file.relative_to(PAGES).as_posix()}"


_served = {address(file): File(file.name, content) for file, content in _OURS.items()}


@cache
def assets(entry: Entry) -> dict[str, str | None]:
    """The addresses of a page's own style sheet and script, if it has them."""
    folder = PAGES / entry.folder
    found = {"style": folder / "style.css", "script": folder / "script.js"}
    return {kind: address(file) if file in _OURS else None for kind, file in found.items()}


@cache
def offer(name: str, content: bytes) -> str:
    """Serve a file that is no part of the app, such as a cached download. Gives its address.

    Anyone may fetch it for as long as the server runs, so it must never be a user's.
    """
    path = f"web/{sha256(content).hexdigest()[:10]}/{name}"
    _served[path] = File(name, content)
    return path


def response(request: Request) -> Response:
    file = _served.get(f"web/{request.path_params['path']}")
    return file.response(request) if file else Response(status_code=404)
