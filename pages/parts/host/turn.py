"""One turn of a tab: its inputs in order, each once, and then the view that answers them.

An input for another page than the open one, or for a handler that is gone, is stale and is dropped.
"""

import logging
from typing import Any, TypeAlias

from pages.parts.host import files, privacy, progress, state, wire
from pages.parts.host.notes import Notes
from pages.parts.host.tab import Tab

View: TypeAlias = dict[str, Any]
_log = logging.getLogger(__name__)


def answer(tab: Tab) -> View | None:
    """None while an input has to wait for work that a forgotten tab is doing again."""
    with tab.served():
        if tab.hello:
            _resume(tab, tab.hello)
        if not _take_inputs(tab):
            return None
        markup, entry = tab.redraw(), state.page()
        tab.failed = False
        notes = {"tab": tab.notes, "visit": state.visit().notes, "moment": tab.moment}
        return {
            "edition": files.EDITION,
            "done": tab.done,
            "page": entry.path,
            "place": state.place(),
            "address": state.address(),
            "left": tab.left,
            "title": entry.title,
            "markup": str(markup),
            "notes": {name: each.written() for name, each in notes.items()},
            "made": tab.made,
            "progress": progress.orders(),
            "download": next(iter(tab.downloads.values()), None),
            "style": files.assets(entry)["style"],
            "script": files.assets(tab.drawn.guest or entry)["script"],
        }


def _resume(tab: Tab, hello: wire.Hello) -> None:
    """A new tab and a forgotten one are the same to the server."""
    tab.hello, tab.done, tab.made = None, hello.done, hello.made
    tab.notes, tab.moment = Notes(hello.notes.tab), Notes(hello.notes.moment)
    state.arrive(hello.at, Notes(hello.notes.visit) if hello.notes.visit or hello.done else None)
    progress.resume(hello)


def _take_inputs(tab: Tab) -> bool:
    known = not tab.behind  # `tab.drawn` has the handlers that the next input may be meant for
    handled = False
    left: dict[str, str] = {}
    steady: set[str] = set()  # the handlers that hold although the inputs so far were not drawn
    for _ in range(len(tab.inbox)):  # those that arrive meanwhile get the next turn
        sent = tab.inbox[0]
        if sent.to and not known and sent.to not in steady:
            tab.redraw()
            known = True
        if sent.to and tab.behind and sent.to not in tab.drawn.handlers and not _leaving(tab):
            return False
        tab.done = tab.inbox.popleft().n
        place, address = state.place(), state.address()
        try:
            _take(tab, sent)
        except Exception as error:
            _log.error("An input failed.", exc_info=privacy.for_the_log(error))
            tab.failed = True
        handled |= bool(sent.to)
        tab.moved |= address != state.address()
        if place != state.place():
            tab.left = left = left | {place: address}
        unchanged = sent.to in (tab.drawn.steady if known else steady) and place == state.place()
        known, steady = False, tab.drawn.steady if unchanged else set()
    tab.behind &= not handled  # from here on the learner acts on this server's own views
    return True


def _leaving(tab: Tab) -> bool:
    """A learner who has since followed a link must not wait for the page that they left."""
    return any(each.go is not None for each in list(tab.inbox))


def _take(tab: Tab, sent: wire.Input) -> None:
    handler = tab.drawn.handlers.get(sent.to) if sent.to else state.change_as_spelled
    progress.ledger().confirm(sent.saved)
    if sent.report:
        progress.ledger().take(sent.report)
    elif sent.got:
        tab.downloads.pop(sent.got, None)
    elif sent.go is not None:
        tab.moment = Notes()
        state.go(sent.go)
    elif handler and sent.page in (state.page().path, None):
        tab.moment = Notes()
        handler({name: str(value) for name, value in sent.values.items()})
