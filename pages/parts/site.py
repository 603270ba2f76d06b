"""What stands around every drawn page: the header, the way back to a class, and any fault."""

import logging
from functools import lru_cache
from itertools import groupby

from pages.parts.catalog import EVERY_PAGE, NATIVE, PAGES, Entry, beside
from pages.parts.classes import classroom, leading
from pages.parts.draw.icons import LOGO, icon
from pages.parts.draw.markup import EMPTY, Markup, h, join
from pages.parts.host import engine, privacy, state
from pages.parts.lesson.controls import action, close_dialogs, link

_log = logging.getLogger(__name__)
FAULT = h.p["fault"](
    "Something went wrong on this page, and the fault is ours. The server’s log has the details.",
    role="alert",
)


def draw() -> Markup:
    entry, way_back, failed = state.page(), EMPTY, state.tab().failed
    try:
        leading.put_away()
        waiting = engine.notice() if entry.needs_forest else EMPTY
        body = waiting or entry.module().show(state.current())
        way_back = classroom.way_back() if engine.ready() else EMPTY
    except Exception as error:
        _log.error("A page failed.", exc_info=privacy.for_the_log(error))
        body, failed = h.p(action("Open this page afresh", _afresh)), True
    if "<dialog" in body:  # a clicker must not work what lies behind it
        for way in ("previous", "next"):
            state.take_over(way, lambda _sent: close_dialogs())
    title = h.h1(entry.question, tabindex=-1)
    main = h.main(title, h.div(failed and FAULT), body, id=f"page-{entry.folder}")
    banner = h.div["banner"](way_back)
    return h.div["app", state.presenting() and "presenting"](header(entry), banner, main)


def _afresh() -> None:
    state.drop_notes()
    state.go(state.page().path)


@lru_cache(maxsize=128)
def header(here: Entry, query: str = "") -> Markup:
    """`query` goes on to the ordinary Streamlit pages."""
    sections = {name: list(each) for name, each in groupby(EVERY_PAGE, lambda one: one.section)}

    def item(entry: Entry) -> Markup:
        target = f"{entry.path}?{query}" if query and entry in NATIVE else entry.path
        return h.li(link(target, entry.name, aria_current="page" if entry is here else None))

    def links(section: str) -> Markup:
        return h.ul(map(item, sections[section]))

    menus = (
        h.details["menu wide-only", name == here.section and "here"](h.summary(name), links(name))
        for name in sections
    )
    everything = h.div(h.section(h.b(name), links(name)) for name in sections)
    narrow = h.details["menu narrow-only"](h.summary("Menu"), everything)
    theme = h.button["quiet"](icon("theme"), data_theme=True, aria_label="Light or dark")
    home = link("", join(LOGO, "Forest Lab"), kind="home")
    return h.header(home, h.nav(menus, narrow, aria_label="Pages"), here not in NATIVE and theme)


def onward() -> Markup:
    """Links to the pages before and after this one."""
    before, after = beside(state.page(), PAGES)
    back = link(before.path, f"← Previous: {before.name}") if before else None
    forward = link(after.path, f"Next: {after.question} →") if after else None
    return h.nav["onward"](back, forward, aria_label="Previous and next")
