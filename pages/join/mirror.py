"""The projector's picture on the phones. One tab that belongs to nobody draws it for a whole class."""

import re
import time
from dataclasses import dataclass, field
from functools import lru_cache

from pages.parts.classes import plans
from pages.parts.draw.markup import EMPTY, Markup, h
from pages.parts.host import engine, files, state
from pages.parts.host.tab import Tab
from pages.parts.lesson import course

REDRAW_SECONDS = 1  # while its experiment is running
_ACTIVE = re.compile(r' data-(after|to)="[^"]*"')  # it is only to be looked at


def _picture() -> Markup:
    entry = state.page()
    stage = entry.module().lesson.steps[course.here().step].scene(state.current()).stage
    style = files.assets(entry)["style"]
    sheet = style and h.link(rel="stylesheet", href=f"./{style}")
    still = Markup(_ACTIVE.sub("", stage))
    return h.fieldset["mirror stage"](sheet, still, disabled=True, id=f"page-{entry.folder}")


@dataclass
class _Mirror:
    tab: Tab = field(default_factory=lambda: Tab(_picture, lambda _seconds: None, None))
    address: str | None = None
    markup: Markup = EMPTY
    drawn_at: float = 0


@lru_cache(maxsize=64)
def _mirror(_code: str) -> _Mirror:
    return _Mirror()


def picture(code: str, address: str) -> Markup:
    mirror = _mirror(code)
    with mirror.tab.served():
        due = mirror.tab.drawn.unfinished and time.monotonic() > mirror.drawn_at + REDRAW_SECONDS
        if engine.ready() and (due or mirror.address != address):
            state.arrive(address)
            mirror.markup = mirror.tab.redraw()
            mirror.address, mirror.drawn_at = address, time.monotonic()
        markup, whole = mirror.markup, mirror.address == address and not mirror.tab.drawn.unfinished
    state.tab().drawn.guest = plans.entry_of(address)
    if not whole:
        state.wait(REDRAW_SECONDS)
    return markup
