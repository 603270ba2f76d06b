"""What travels over a tab's socket. web/wire.js is the other end.

The browser numbers its inputs and keeps each until a view has answered it. It sends an input once,
and again only on a new connection, whose first message is a `Hello`.
"""

import json
from typing import Annotated, Any

from msgspec import Meta, Struct, convert, field

MOST_BYTES = 16 * 2**20  # in a message: a browser's whole progress must fit
MOST_INPUTS = 100  # that a tab has sent and that are not answered yet
MOST_KEYS = 20
SEAM = "<div"  # where markup is cut into pieces

Secret = Annotated[str, Meta(pattern="^[0-9a-f]{32}$")]  # as web/keys.js makes them
Address = Annotated[str, Meta(max_length=2**14)]
Written = dict[str, Any]  # see notes.py


class Report(Struct):
    """The progress that a browser holds."""

    text: str = ""
    fault: str = ""  # "blocked" or "full", if it cannot save
    lasting: bool = False  # it has granted persistent storage
    erased: str = ""  # the name of the reset that it was last ordered to make


class Input(Struct):
    """One of: a move, a saved download, a report, or values for settings or for a handler."""

    n: int
    go: Address | None = None  # a link, Back or Forward
    got: str | None = None
    report: Report | None = None
    page: str | None = None  # it is meant for. A clicker names none, so two presses turn two pages
    to: str | None = None  # the handler (`state.on`); without one, the values are settings
    values: dict[str, str | int | float] = {}
    saved: list[str] = []  # the batches of progress that the browser has stored by now


class Notes(Struct):
    tab: Written = {}
    visit: Written = {}
    moment: Written = {}


class Hello(Struct):
    """All that the browser's latest view said, for a server that has forgotten the tab."""

    tab: Secret
    origin: Address  # the app's address as this browser sees it
    at: Address
    done: int = 0
    notes: Notes = field(default_factory=Notes)
    made: dict[str, Address] = {}
    report: Report | None = None  # if that view showed progress
    unsaved: dict[str, list[dict[str, Any]]] = {}


class Message(Struct):
    """An empty one only asks whether the connection still stands."""

    hello: Hello | None = None
    keys: Annotated[list[Secret], Meta(max_length=MOST_KEYS)] = []
    inputs: Annotated[list[Input], Meta(max_length=MOST_INPUTS)] = []


def read(text: str) -> Message:
    """Or ValueError, whose words name the cause."""
    if len(text) > MOST_BYTES:
        raise ValueError(f"A message may have {MOST_BYTES // 2**20} MB at most.")
    try:
        return convert(json.loads(text), Message)
    except (ValueError, RecursionError):
        raise ValueError("The server could not read a message. Reload the page.") from None


def changes(before: dict[str, Any], view: dict[str, Any]) -> dict[str, Any]:
    """The parts of a view that differ. Markup goes in pieces, and a known piece as its old place."""
    changed = {name: part for name, part in view.items() if before.get(name, ...) != part}
    if "markup" in changed:
        known = {piece: at for at, piece in enumerate(before.get("markup", "").split(SEAM))}
        changed["markup"] = [known.get(piece, piece) for piece in view["markup"].split(SEAM)]
    return changed
