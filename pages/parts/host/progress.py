"""Keeps a learner's progress in their browser.

The server never sends the whole of it, only events to add to whatever the browser holds by then.
The browser reports the whole once, for a page that shows progress, and again only if something else
has changed it.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from labs.progress import FORMAT, VERSION, Event, ProgressError, events_of, now, past_passes, read
from pages.parts.host import state, wire


@dataclass
class Ledger:
    """The server's copy of one browser's progress."""

    stored: frozenset[Event] = frozenset()
    unsaved: dict[str, frozenset[Event]] = field(default_factory=dict)  # by the name of the batch
    reported: bool = False  # so that `stored` is all that the browser holds
    fault: str = ""  # "blocked" or "full", if the browser cannot save
    lasting: bool = False  # the browser has granted persistent storage
    refusal: str = ""  # why the stored text cannot be read
    refused_text: str = ""
    erasing: str = ""  # the name of a reset that the browser has yet to confirm

    @property
    def events(self) -> list[Event]:
        """Oldest first."""
        return sorted(self.stored.union(*self.unsaved.values()))

    def add(self, events: Iterable[Event]) -> None:
        self.unsaved[uuid4().hex] = frozenset(events)

    def confirm(self, saved: Iterable[str]) -> None:
        for batch in self.unsaved.keys() & saved:
            self.stored |= self.unsaved.pop(batch)

    def take(self, report: wire.Report) -> None:
        if report.erased != self.erasing:
            return
        self.reported, self.fault, self.lasting = True, report.fault, report.lasting
        self.erasing = self.refusal = self.refused_text = ""
        try:
            self.stored = read(report.text) if report.text else frozenset()
        except ProgressError as error:
            self.stored, self.refusal, self.refused_text = frozenset(), str(error), report.text
        if passes := set(past_passes(self.events)):
            self.add(passes)


@dataclass
class Sitting:
    """What this tab has noted."""

    latest: int = 0  # the time of its last event
    labs: set[str] = field(default_factory=set)


def ledger() -> Ledger:
    return state.cached(Ledger)


def note(kind: str, subject: str = "", **fields: Any) -> Event:
    """Record what has just happened. The next view has the browser save it."""
    sitting = state.kept(Sitting)
    sitting.latest = max(now(), sitting.latest + 1)
    event = Event(sitting.latest, kind, subject, **fields)
    ledger().add([event])
    return event


def note_lab(path: str) -> None:
    labs = state.kept(Sitting).labs
    if path not in labs:
        labs.add(path)
        note("lab", path)


def erase() -> None:
    """With it goes all else that this browser remembers of the learner's work."""
    state.tab().cache[Ledger] = Ledger(reported=True, erasing=uuid4().hex)
    state.tab().made = {}
    state.drop_notes()


def read_back() -> Ledger:
    """For a view that shows progress: the browser reports what it holds, now and on any change."""
    state.tab().drawn.shows_progress = True
    return ledger()


def orders() -> dict[str, Any]:
    """For web/progress.js. They are repeated until the browser confirms them."""
    book, shown = ledger(), state.tab().drawn.shows_progress
    unsaved = {name: [each.record() for each in sorted(new)] for name, new in book.unsaved.items()}
    return {
        "blank": {"format": FORMAT, "version": VERSION, "events": []},
        "add": unsaved,
        "write": not book.refusal and (book.reported or not shown),
        "erase": book.erasing,
        "shown": shown,
        "reported": book.reported,
    }


def resume(hello: wire.Hello) -> None:
    with suppress(ProgressError):
        ledger().unsaved = {name: events_of(records) for name, records in hello.unsaved.items()}
    if hello.report:
        ledger().take(hello.report)
