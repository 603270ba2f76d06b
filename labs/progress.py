"""A learner's progress: a set of things that happened. docs/progress.md defines the format.

Events are only ever added, so two copies merge by union and neither can undo the other. All that
the pages show, the review schedule included, is worked out from them.
"""

import json
import time
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

FORMAT = "forest-lab-progress"
VERSION = 1
MOST_BYTES = 5 * 2**20  # about what a browser keeps for one site
LATEST = 2**45  # the year 3084, which leaves the calendar room for any review interval


class ProgressError(ValueError):
    """Progress that cannot be read. The message ends a sentence that names what was read."""


class Event(NamedTuple):
    at: int  # milliseconds since 1970, UTC
    kind: str
    subject: str = ""  # a lab's path, or the id of a question or a drill
    right: bool = False
    given: str = ""  # what the learner chose or typed
    items: tuple[str, ...] = ()
    mock: int = 0  # the `at` of the mock interview that it belongs to

    def record(self) -> dict[str, Any]:
        """As it is stored: without the fields that have their default."""
        fields, defaults = self._asdict(), self._field_defaults
        return {name: value for name, value in fields.items() if value != defaults.get(name)}


_STORED_AS = dict(zip(Event._fields, (int, str, str, bool, str, list, int), strict=True))


def now() -> int:
    return time.time_ns() // 1_000_000


def write(events: Iterable[Event]) -> str:
    """The text of an exported file, one event a line."""
    lines = ",\n".join(json.dumps(event.record()) for event in sorted(events))
    return f'{{"format": "{FORMAT}", "version": {VERSION}, "events": [\n{lines}\n]}}\n'


def read(text: str | bytes) -> frozenset[Event]:
    """All of the events, or ProgressError: never a part of them."""
    if len(text) > MOST_BYTES:
        raise ProgressError(f"is larger than the limit of {MOST_BYTES // 2**20} MB")
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise ProgressError("is damaged, or is not Forest Lab progress") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ProgressError("is not Forest Lab progress")
    version, records = document.get("version"), document.get("events")
    if type(version) is int and version > VERSION:
        raise ProgressError("comes from a newer Forest Lab, so update the app to open it")
    if type(version) is not int or version < 1 or not isinstance(records, list):
        raise ProgressError("is damaged: it lacks its version or its list of events")
    return events_of(records)


def events_of(records: list[Any]) -> frozenset[Event]:
    for place, record in enumerate(records, 1):
        if not _is_event(record):
            raise ProgressError(f"is damaged at event {place:,}")
    return frozenset(map(_event, records))


def latest_drafts(events: Iterable[Event]) -> dict[str, Event]:
    return {each.subject: each for each in sorted(events) if each.kind == "draft"}


def past_passes(events: Collection[Event]) -> Iterator[Event]:
    """Progress may record a pass without its code. That is the draft which stood at the time."""
    kept, stood = {each.subject for each in events if each.kind == "kept" and each.right}, {}
    for each in sorted(events):
        if each.kind == "draft" and each.subject not in kept:
            stood[each.subject] = each
        elif each.kind == "code" and each.right and each.subject in stood:
            yield stood[each.subject]._replace(kind="kept", right=True)


def brought(here: Collection[Event], file: frozenset[Event]) -> set[Event]:
    """What an import adds. Of a stage's two drafts the later one holds, and the other is kept."""
    new = {each for each in file if each.kind != "draft"} | set(past_passes(file))
    known = {(each.subject, each.given) for each in (*here, *new) if each.kind == "kept"}
    ours = latest_drafts(here)
    for stage, theirs in latest_drafts(file).items():
        earlier, later = sorted((ours.get(stage, theirs), theirs))
        new.add(later)
        if earlier.given != later.given and (stage, earlier.given) not in known:
            new.add(earlier._replace(kind="kept"))
    return new.difference(here)


def _is_event(record: Any) -> bool:
    return (
        isinstance(record, dict)
        and record.keys() >= {"at", "kind"}
        and all(type(record[name]) is _STORED_AS[name] for name in record.keys() & _STORED_AS)
        and all(isinstance(item, str) for item in record.get("items", ()))
        and 0 <= record["at"] <= LATEST
    )


def _event(record: dict[str, Any]) -> Event:
    known = {name: record[name] for name in _STORED_AS if name in record}
    return Event(**known)._replace(items=tuple(record.get("items", ())))
