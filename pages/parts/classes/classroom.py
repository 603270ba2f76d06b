"""The class that a tab is in: `class=CODE` in its address, which stays from page to page.

The code gives no rights. They come from the browser's keys, which every change is checked against.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from typing import Any

from labs.classes import room as rules
from labs.classes.hall import RETRY_SECONDS, Hall, Interest
from labs.classes.room import Room
from labs.classes.typed import Refusal, Unavailable, as_code
from pages.parts.draw.code import copyable
from pages.parts.draw.markup import EMPTY, Markup, h, join
from pages.parts.host import links, progress, state
from pages.parts.lesson.controls import link

HALL = Hall()
NEEDS_KEY = {"data_needs_key": "1"}  # its input makes the browser's key, if it has none
NEEDS_NEW_KEY = {"data_needs_key": "new"}  # and this makes a new one, beside the last
GATHER_SECONDS = 0.2  # the votes of this long share one view of the projector
MOST_WRONG_CODES = 10  # for one tab


@dataclass
class Refused:
    why: str = ""
    cut_off: bool = False  # because the database did not answer
    form: str = ""  # the name of the form that was refused, if any
    typed: dict[str, str] = field(default_factory=dict)  # into that form


@dataclass
class _WrongCodes:
    count: int = 0


@contextmanager
def refusals() -> Iterator[None]:
    """A refusal ends the block, and `notice` shows it until the next input."""
    try:
        yield
    except Refusal as refusal:
        state.kept_until_input(Refused).why = str(refusal)


def notice() -> Markup:
    why = state.kept_until_input(Refused).why
    return h.p["trouble"](why, role="alert") if why else EMPTY


def keys() -> rules.Keys:
    return state.tab().keys


def room() -> Room | None:
    """A code that leads nowhere leaves the address, so that it is not tried again."""
    if code := state.mode("class"):
        with refusals():
            return _find(as_code(code))
    return None


def _find(code: str) -> Room:
    refused, wrong = state.kept_until_input(Refused), state.cached(_WrongCodes)
    try:
        if wrong.count >= MOST_WRONG_CODES:
            raise Refusal(f"That was {MOST_WRONG_CODES} wrong codes. Reload the page to try again.")
        found = HALL.find(code, keys())
    except Unavailable:
        refused.cut_off = True
        state.wait(RETRY_SECONDS)
        raise
    except Refusal:
        wrong.count += 1
        state.set_mode("class", "")
        raise
    if refused.cut_off:
        refused.cut_off, refused.why = False, ""
    watch(found, lambda _latest: None)  # keeps it in memory, until the view says what it shows
    return found


def own(*kinds: str) -> list[Room]:
    """This browser's classes, homework or plans, without their seats. The last used is first."""
    with refusals():
        return [each for each in HALL.store.led_by(keys()) if each.kind in kinds] if keys() else []
    return []


def change(shown: Room, decide: Callable[..., Room], *arguments: Any) -> Room:
    """`decide` gets the latest room, the browser's keys and the arguments."""
    with refusals():
        return HALL.change(shown, lambda latest: decide(latest, keys(), *arguments))
    return shown


def amend(shown: Room, **changes: Any) -> Room:
    return change(shown, rules.amend, lambda _latest: changes)


def watch(shown: Room, interest: Interest | None = None, seconds: float = GATHER_SECONDS) -> None:
    """Have the view drawn again when that part of the room changes; without `interest`, any part."""
    tab = state.tab()
    HALL.watch(tab, shown, interest or (lambda each: each.version), partial(tab.wake, seconds))
    state.hold(("class", shown.code), partial(HALL.unwatch, tab, shown.code))


def invitation(shown: Room) -> Markup:
    """The QR code, and the same in words."""
    url, reachable = links.link_to("join", {"class": shown.code})
    plain = url.partition("?")[0].removeprefix("http://").removeprefix("https://")
    words = h.div(
        h.p("Scan the QR code, or open ", h.b(plain), " and type:"),
        h.p["class-code"](shown.code),
        h.div["not-presented"](copyable(url, "Copy the link")),
        None if reachable else links.ONLY_HERE,
    )
    return h.div["invitation"](links.qr_code(url) if reachable else None, words)


def hand_in(homework: Room) -> Room:
    """Send on those of the tab's progress events that the homework asks for."""
    logic, seat = import_module("labs.classes.homework"), homework.seat(keys())
    events = progress.ledger().events
    if seat and logic.to_hand_in(homework, keys(), events) != logic.handed_in(seat):
        return change(homework, logic.hand_in, events)
    return homework


def way_back() -> Markup:
    """On any other page, for someone who has gone exploring."""
    if state.page().section == "Teach" or state.presenting():
        return EMPTY
    if not (found := room()):
        return notice()
    if not found.seat(keys()):
        desk = link("teach", f"Back to your desk: class {found.code}", "button")
        door = link("join", f"Join class {found.code}", "button")
        return h.p["way-back"](desk if found.may_read(keys()) else door)
    if found.tasks:
        hand_in(found)
        return join(notice(), h.p["way-back"](link("join", "Back to the homework", "button")))
    watch(found, _is_wanted, 0)
    call = "The class needs you: go back" if _is_wanted(found) else "Back to the class"
    kind = "button primary" if _is_wanted(found) else "button"
    return h.p["way-back"](link("join", call, kind), role="status")


def _is_wanted(live: Room) -> bool:
    poll = live.stage.poll
    return bool(poll and poll.phase == "open") or live.stage.place in ("teach/bags", "teach/forest")
