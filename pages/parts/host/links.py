"""Links that other devices can open, and their QR codes."""

from functools import lru_cache
from urllib.parse import urlencode, urlsplit

import segno

from pages.parts.draw.markup import Markup, h, prose
from pages.parts.host import guard, state

_ADVICE = "To let a class in, start the app with `forest-lab --classroom` or `make classroom`."
ONLY_HERE = h.p(prose(f"This link opens on this machine only. {_ADVICE}"))


def _is_local(host: str) -> bool:
    return guard.is_local(host) or host in ("0.0.0.0", "::")


def shared_url(seen: str, announced_host: str, query: dict[str, str]) -> tuple[str, bool]:
    """The link to hand out, and whether other devices can reach it.

    `seen` is the address in this browser. If only this machine knows it, the host that the server
    announces takes its place.
    """
    url = urlsplit(seen)._replace(query=urlencode(query))
    if _is_local(url.hostname or "localhost") and not _is_local(announced_host):
        url = url._replace(netloc=announced_host + (f":{url.port}" if url.port else ""))
    return url.geturl(), not _is_local(url.hostname or "localhost")


def link_to(path: str, query: dict[str, str]) -> tuple[str, bool]:
    return shared_url(state.tab().origin + path, state.tab().announced_host, query)


@lru_cache(maxsize=32)
def qr_code(url: str) -> Markup:
    try:
        code = segno.make(url, micro=False)
    except segno.DataOverflowError:
        return h.p("This link is too long for a QR code. Copy it instead.")
    drawn = Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr"))
    return h.div(drawn, role="img", aria_label="A QR code of the link")
