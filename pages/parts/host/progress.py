"""Keeps a learner's progress in their browser.

The server never sends the whole of it, only events to add to whatever the browser holds by then.
A lab sends them and hears nothing back. Only a page that shows progress has the browser report.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from labs.progress import FORMAT, VERSION, Event, ProgressError, now, read
from pages.parts.draw.markup import Markup, h
from pages.parts.host import state


@dataclass
class Ledger:
    """What one tab knows of its browser's progress."""

    stored: frozenset[Event] = frozenset()
    unsaved: dict[str, frozenset[Event]] = field(default_factory=dict)  # by the name of the batch
    reported: str = ""  # the browser's name for its last report; empty until the first
    fault: str = ""  # "blocked" or "full", if the browser cannot save
    lasting: bool = False  # the browser has granted persistent storage
    refusal: str = ""  # why the stored text cannot be read
    refused_text: str = ""
    erasing: str = ""  # the name of a reset that the browser has yet to confirm
    labs: set[str] = field(default_factory=set)
    latest: int = 0

    @property
    def events(self) -> list[Event]:
        """Oldest first."""
        return sorted(self.stored.union(*self.unsaved.values()))

    def add(self, events: Iterable[Event]) -> None:
        self.unsaved[uuid4().hex] = frozenset(events)

    def take_report(self, sent: Mapping[str, str]) -> None:
        if sent["erased"] != self.erasing:
            return
        self.reported, self.fault, self.erasing = sent["name"], sent["fault"], ""
        self.lasting = bool(sent.get("lasting"))
        try:
            self.stored = read(sent["text"]) if sent["text"] else frozenset()
        except ProgressError as error:
            self.stored, self.refusal, self.refused_text = frozenset(), str(error), sent["text"]
            return
        self.refusal = self.refused_text = ""
        for batch in sent["saved"].split():
            self.unsaved.pop(batch, None)


def ledger() -> Ledger:
    return state.kept(Ledger)


def note(kind: str, subject: str = "", **fields: Any) -> Event:
    """Record what has just happened. The next view has the browser save it."""
    book = ledger()
    book.latest = max(now(), book.latest + 1)
    event = Event(book.latest, kind, subject, **fields)
    book.add([event])
    return event


def note_lab(path: str) -> None:
    labs = ledger().labs
    if path not in labs:
        labs.add(path)
        note("lab", path)


def erase() -> None:
    state.tab().kept[Ledger] = Ledger(reported="erasing", erasing=uuid4().hex)


def read_back() -> Ledger:
    """For a view that shows progress: the browser reports what it holds, now and on any change."""
    state.on("progress", lambda sent: ledger().take_report(sent))
    return ledger()


def keeper() -> Markup:
    """The orders for web/progress.js. They are repeated until a report confirms them."""
    book, reading = ledger(), "progress" in state.tab().handlers
    may_save = not book.refusal and (book.reported or not reading)
    batches = book.unsaved if may_save else {}
    orders = {
        "blank": {"format": FORMAT, "version": VERSION, "events": []},
        "add": {name: [each.record() for each in sorted(batches[name])] for name in batches},
        "erase": book.erasing,
        "reported": book.reported if reading else None,
    }
    return h.div(id="progress", data_orders=json.dumps(orders), hidden=True)
