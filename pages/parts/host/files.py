"""What a browser fetches: the shell of a page, and scripts, styles and fonts, packed once."""

import gzip
import mimetypes
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

from starlette.responses import Response

from pages.parts.catalog import BY_PATH, Entry
from pages.parts.draw.markup import h, join

PAGES = Path(__file__).parents[2]
WEB = PAGES / "parts" / "web"
TITLE, ROOT = "<title>Streamlit</title>", '<div id="root">'  # in Streamlit's shell
FOR_GOOD = "public, immutable, max-age=31536000"
# A system's own table may lack these or, on Windows, call a script plain text.
TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
# Streamlit loads it at every start, though no page shows one of its icons.
ICON_FONT = re.compile(rb"@font-face{font-family:Material Symbols[^}]*}")
# In the shell itself, so that the app's name waits for no file.
OPENING_STYLE = (
    ".opening{position:fixed;inset:0;z-index:1000000;padding:30vh 1.5em 0;text-align:center;"
    "background:var(--paper,Canvas);color:CanvasText;font:1.1rem system-ui,sans-serif}"
    ".opening h2{color:#1f9268;font:600 2em Georgia,serif}"
)
STYLE_SHEETS = (
    "base",
    "things",
    "plot",
    "hand_tree",
    "frame",
    "lesson",
    "quiz",
    "classroom",
    "streamlit",
)  # a later one overrides an earlier

_OURS = sorted(file for kind in ("css", "js", "svg", "woff2") for file in PAGES.rglob(f"*.{kind}"))
# Part of each of our files' addresses, so that a browser may keep them for good.
EDITION = "web/" + sha256(b"".join(file.read_bytes() for file in _OURS)).hexdigest()[:10]


def address(file: Path) -> str:
    return f"{EDITION}/{file.relative_to(PAGES).as_posix()}"


@cache
def assets(entry: Entry) -> dict[str, str]:
    """The addresses of a page's own style sheet and script, if it has them."""
    found = {
        "style": PAGES / entry.folder / "style.css",
        "script": PAGES / entry.folder / "script.js",
    }
    return {kind: address(file) for kind, file in found.items() if file in _OURS}


@dataclass(frozen=True, eq=False)
class _Offered:
    name: str
    content: bytes

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix

    def read_bytes(self) -> bytes:
        return self.content


_offered: dict[str, _Offered] = {}


@cache
def offer(name: str, content: bytes) -> str:
    """Serve a file that is no part of the app, such as a cached download. Gives its address.

    Anyone may fetch it for as long as the server runs, so it must never be a user's.
    """
    path = f"web/{sha256(content).hexdigest()[:10]}/{name}"
    _offered[path] = _Offered(name, content)
    return path


@cache
def _packed(file: Path | _Offered) -> bytes:
    content = file.read_bytes()
    return gzip.compress(ICON_FONT.sub(b"", content) if file.suffix == ".css" else content)


class Files:
    def __init__(self, streamlit_folder: str) -> None:
        folder = Path(streamlit_folder)
        self._shell = (folder / "index.html").read_text(encoding="utf-8")
        self._theirs = {
            file.relative_to(folder).as_posix(): file
            for kind in ("css", "js")
            for file in folder.glob(f"static/{kind}/*.{kind}")
        }
        self._known = self._theirs | {address(file): file for file in _OURS}
        self._known["favicon.png"] = WEB / "icon.svg"  # the name that Streamlit asks for
        for landmark in (TITLE, ROOT):
            if landmark not in self._shell:
                raise RuntimeError(f"Streamlit's index.html no longer holds {landmark}.")

    def streamlit_script(self) -> str:
        """The scripts that Streamlit's shell loads at once."""
        named = (file for name, file in self._theirs.items() if name in self._shell)
        return "".join(file.read_text(encoding="utf-8") for file in named)

    def response(self, path: str, base: str, asked: Mapping[str, str]) -> Response | None:
        """None for what is Streamlit's to answer."""
        if file := self._known.get(path) or _offered.get(path):
            kind = TYPES.get(file.suffix) or mimetypes.guess_type(file.name)[0]
            headers = {"Cache-Control": FOR_GOOD, "Vary": "Accept-Encoding"}
            if "gzip" in asked.get("accept-encoding", "") and file.suffix != ".woff2":
                return Response(_packed(file), 200, headers | {"Content-Encoding": "gzip"}, kind)
            return Response(file.read_bytes(), 200, headers, kind)
        if "/" in path or "." in path:
            return Response(status_code=404) if path.startswith("web/") else None
        page = self._page(BY_PATH.get(path, BY_PATH[""]), base)
        return Response(page, 200, {"Cache-Control": "no-cache"}, "text/html")

    def _page(self, entry: Entry, base: str) -> str:
        """Streamlit's shell, with our files and with words to read while its script loads."""
        scripts = [address(file) for file in _OURS if file.parent == WEB and file.suffix == ".js"]
        head = join(
            h.title(f"{entry.name} · Forest Lab"),
            h.meta(name="color-scheme", content="light dark"),
            (h.link(rel="modulepreload", href=script) for script in scripts),
            h.script(type="module", src=address(WEB / "app.js"), data_base=base),
        )
        # In the body, so that they come after the styles that Streamlit adds to the head.
        styles = (
            h.link(rel="stylesheet", href=address(WEB / f"{name}.css")) for name in STYLE_SHEETS
        )
        opening = h.div["opening"](h.h2("Forest Lab"), h.p(entry.question), h.p("Loading…"))
        body = join(h.style(OPENING_STYLE), opening, styles)
        return self._shell.replace(TITLE, head).replace(ROOT, f"{body}{ROOT}")
