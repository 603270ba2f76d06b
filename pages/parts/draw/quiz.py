"""The parts of a card that asks something: its heading, and the signs for how it went."""

from functools import cache

from pages.parts.draw.fields import AS_TYPED
from pages.parts.draw.markup import Child, Markup, h

SIGNS = {"right": "✓", "missed": "✗", "new": ""}


@cache
def sign(look: str, label: str = "", glyph: str = "") -> Markup:
    return h.i["sign", look](glyph or SIGNS[look], role="img", aria_label=label or look)


def marked(right: bool) -> Markup:
    return sign("right" if right else "missed")


def verdict(right: bool, *said: Child) -> Markup:
    return h.p["verdict"](marked(right), h.span(said), role="status", tabindex=-1)


def heading(above: str, asks: str, name: str) -> Markup:
    """A page's script can move the focus here when `name` changes."""
    asked = h.p["asks"](asks, role="heading", aria_level=2, tabindex=-1, data_card=name)
    return h.p["note"](above) + asked


def blank(label: Child, name: str, card: str, text: str, objection: str, longest: int) -> Markup:
    """A short answer. What is typed in it outlives a reload: see web/typed.js."""
    state = {"aria_invalid": bool(objection), "data_keeps": f"{card} {name}"}
    box = h.input(type="text", name=name, value=text, maxlength=longest, **AS_TYPED, **state)
    return h.label(label, box, h.span["objection"](objection, role="alert"))
