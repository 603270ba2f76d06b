"""Answers a browser tab: takes its inputs in order, then draws the page inside what every page has.

The browser numbers its inputs, and every message carries all that no view has answered yet. So an
input is never lost to a dropped connection, and `Tab.done` keeps it from counting twice.

| Input | Meaning |
|---|---|
| `{n, go}` | Move to this address: a link, Back or Forward. |
| `{n, page, values}` | Give these settings these values. |
| `{n, page, to, values}` | Give these values to the handler of this name (`state.on`). |
| `{n, got}`, `{n, missed}` | This download has arrived; it was lost, so send it again. |

An input for another page than the open one, or for a handler that is gone, is stale and is dropped.
A clicker's keys name no page, so that two quick presses turn two pages.
"""

import logging
import re
import time
from collections.abc import Mapping
from functools import cache
from itertools import groupby
from typing import Any

from pages.parts.catalog import PAGES, Entry, beside
from pages.parts.classes import classroom
from pages.parts.draw.icons import LOGO, icon
from pages.parts.draw.markup import EMPTY, Markup, h, join
from pages.parts.host import engine, files, privacy, progress, state
from pages.parts.host.state import Tab
from pages.parts.lesson.controls import link

_log = logging.getLogger(__name__)
KEY, MOST_KEYS = re.compile("[0-9a-f]{32}"), 20  # as web/keys.js makes them
FAULT = h.p["fault"](
    "Something went wrong on this page, and the fault is ours. The server’s log has the details.",
    role="alert",
)


def answer(tab: Tab) -> dict[str, Any]:
    """The view, after the inputs of the tab's latest message."""
    with tab.served():
        message, tab.message = tab.message, None
        sound = _take_message(tab, message) if message else True
        if not tab.visit:
            return {}
        markup = _draw(tab, sound)
        entry, step = state.page(), getattr(tab.visit.settings, "step", "")
        return {
            "edition": files.EDITION,
            "drawn": time.monotonic(),  # Streamlit would skip a view that equals the last
            "done": tab.done,
            "page": entry.path,
            "place": f"{entry.path} {step}",  # each place is one entry in the browser's history
            "address": state.address(),
            "title": f"{entry.name} · Forest Lab",
            "markup": markup,
            "downloads": {name: each.for_a_view() for name, each in tab.downloads.items()},
            **files.assets(entry),
        }


def _take_message(tab: Tab, message: Mapping[str, Any]) -> bool:
    """False if a handler failed. That input is not tried again."""
    tab.origin = message["origin"]
    tab.keys = tuple(filter(KEY.fullmatch, message.get("keys", ())[:MOST_KEYS]))
    drawn, sound = tab.visit is not None, True
    if not tab.visit:  # a new tab, or one that this server has forgotten
        tab.done = message["done"]
        state.go(message["at"])
    for sent in message["inputs"]:
        if sent["n"] <= tab.done:
            continue
        tab.done = sent["n"]
        if sent.get("to") and not (drawn and engine.ready()):
            engine.wait()
            _draw(tab)  # to learn which handlers the inputs so far have left
        try:
            _take(tab, sent)
        except Exception as error:
            _log.error("An input failed.", exc_info=privacy.for_the_log(error))
            sound = False
        drawn = False
    return sound


def _take(tab: Tab, sent: Mapping[str, Any]) -> None:
    if "go" in sent:
        state.go(sent["go"])
    elif "got" in sent:
        tab.downloads.pop(sent["got"], None)
    elif "missed" in sent:
        if download := tab.downloads.get(sent["missed"]):
            download.due = True
    elif sent["page"] in (state.page().path, None):
        handler = tab.handlers.get(sent["to"]) if sent.get("to") else state.change_as_spelled
        if handler:
            handler({name: str(value) for name, value in sent["values"].items()})


def _draw(tab: Tab, sound: bool = True) -> Markup:
    entry, way_back = state.page(), EMPTY
    with tab.drawing():
        try:
            waiting = engine.notice() if entry.needs_forest else EMPTY
            body = waiting or entry.module().show(state.current())
            way_back = classroom.way_back() if engine.ready() else EMPTY
        except Exception as error:
            _log.error("A page failed.", exc_info=privacy.for_the_log(error))
            body, sound = link(entry.path, "Open this page afresh"), False
        title = h.h1(entry.question, tabindex=-1)
        main = h.main(title, h.div(not sound and FAULT), body, id=f"page-{entry.folder}")
        return h.div["app", state.presenting() and "presenting"](
            _header(entry), h.div["banner"](way_back), main, progress.keeper()
        )


@cache
def _header(here: Entry) -> Markup:
    sections = {name: list(entries) for name, entries in groupby(PAGES, lambda each: each.section)}

    def links(section: str) -> Markup:
        return h.ul(
            h.li(link(entry.path, entry.name, aria_current="page" if entry is here else None))
            for entry in sections[section]
        )

    menus = (
        h.details["menu wide-only", name == here.section and "here"](h.summary(name), links(name))
        for name in sections
    )
    everything = h.div(h.section(h.b(name), links(name)) for name in sections)
    narrow = h.details["menu narrow-only"](h.summary("Menu"), everything)
    theme = h.button["quiet"](icon("theme"), data_theme=True, aria_label="Light or dark")
    home = link("", join(LOGO, "Forest Lab"), kind="home")
    return h.header(home, h.nav(menus, narrow, aria_label="Pages"), theme)


def onward() -> Markup:
    """Links to the pages before and after this one."""
    before, after = beside(state.page(), PAGES)
    return h.nav["onward"](
        link(before.path, f"← Previous: {before.name}") if before else None,
        link(after.path, f"Next: {after.question} →") if after else None,
        aria_label="Previous and next",
    )
