"""The class that a tab is in: `class=CODE` in its address, which stays from page to page.

The code gives no rights. They come from the browser's keys, which every change is checked against.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any

from labs.classes import room as rules
from labs.classes.hall import RETRY_SECONDS, Hall
from labs.classes.room import Refusal, Room, Stage, Unavailable
from pages.parts.draw.code import copyable
from pages.parts.draw.markup import EMPTY, Markup, h, join
from pages.parts.host import progress, state
from pages.parts.lesson import course, share
from pages.parts.lesson.controls import dialog, link

HALL = Hall()
NEEDS_KEY = {"data_needs_key": "1"}  # its input makes the browser's key, if it has none
GATHER_SECONDS = 0.2  # the votes of this long share one view of the projector
MOST_WRONG_CODES = 10  # for one tab


@dataclass
class _Memory:
    refusal: str = ""
    refused_at: int = -1  # the input after which it was refused
    cut_off: bool = False  # the refusal is that the database did not answer
    wrong_codes: int = 0
    published: tuple[str, str] = ("", "")


@contextmanager
def refusals() -> Iterator[None]:
    """A refusal ends the block, and `notice` shows it until the next input."""
    try:
        yield
    except Refusal as refusal:
        memory = state.kept(_Memory)
        memory.refusal, memory.refused_at = str(refusal), state.tab().done


def notice() -> Markup:
    memory = state.kept(_Memory)
    fresh = memory.refused_at == state.tab().done
    return h.p["trouble"](memory.refusal, role="alert") if fresh else EMPTY


def keys() -> rules.Keys:
    return state.tab().keys


def room() -> Room | None:
    """A code that leads nowhere leaves the address, so that it is not tried again."""
    if code := state.mode("class"):
        with refusals():
            return _find(rules.as_code(code))
    return None


def _find(code: str) -> Room:
    memory = state.kept(_Memory)
    try:
        if memory.wrong_codes >= MOST_WRONG_CODES:
            raise Refusal(f"That was {MOST_WRONG_CODES} wrong codes. Reload the page to try again.")
        found = HALL.find(code, keys())
    except Unavailable:
        memory.cut_off = True
        state.tab().wake(RETRY_SECONDS)
        raise
    except Refusal:
        memory.wrong_codes += 1
        state.set_mode("class", "")
        raise
    if memory.cut_off:
        memory.cut_off, memory.refused_at = False, -1
    watch(found, lambda _latest: None)  # keeps it in memory, until the view says what it shows
    return found


def led_room() -> Room | None:
    """The tab's class, if this browser runs it."""
    found = room()
    return found if found and found.leading_key(keys()) else None


def change(shown: Room, decide: Callable[..., Room], *arguments: Any) -> Room:
    """`decide` gets the latest room, the browser's keys and the arguments."""
    with refusals():
        return HALL.change(shown, lambda latest: decide(latest, keys(), *arguments))
    return shown


def watch(
    shown: Room, interest: Callable[[Room], object] | None = None, seconds: float = GATHER_SECONDS
) -> None:
    """Have the view drawn again when that part of the room changes; without `interest`, any part."""
    tab = state.tab()
    HALL.watch(tab, shown, interest or (lambda each: each.version), partial(tab.wake, seconds))
    state.hold(("class", shown.code), partial(HALL.unwatch, tab, shown.code))


def lead() -> Room | None:
    """For a presented view: the live class that it leads, whose phones are told where it is.

    A tab tells them only when it moves itself, so two tabs of one lecturer do not pull to and fro.
    """
    led, memory = led_room(), state.kept(_Memory)
    if not led or led.tasks:
        return None
    place, address = course.here().id, course.here().with_settings(state.current()).target
    if memory.published != (led.code, address) and led.stage.address != address:
        led = change(led, rules.direct, partial(Stage.moved, place=place, address=address))
    if led.stage.address == address:
        memory.published = led.code, address
    watch(led)
    return led


def invitation(shown: Room) -> Markup:
    """The QR code, and the same in words."""
    url, reachable = share.link_to("join", {"class": shown.code})
    plain = url.partition("?")[0].removeprefix("http://").removeprefix("https://")
    words = h.div(
        h.p("Scan the QR code, or open ", h.b(plain), " and type:"),
        h.p["class-code"](shown.code),
        h.div["not-presented"](copyable(url, "Copy the link")),
        None if reachable else share.ONLY_HERE,
    )
    return h.div["invitation"](share.qr_code(url) if reachable else None, words)


def badge(led: Room | None) -> Markup:
    """The code stays on the projector for those who come late, and opens as a QR code."""
    if not led:
        return EMPTY
    face = h.b(led.code)
    return dialog(
        face, "Join the class", partial(invitation, led), "quiet", title="Show the QR code"
    )


def hand_in(homework: Room) -> Room:
    """Send on those of the tab's progress events that the homework asks for."""
    logic, seat = import_module("labs.classes.homework"), homework.seat(keys())
    events = progress.ledger().events
    if seat and logic.to_hand_in(homework, seat, events) != logic.handed_in(seat):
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
        return h.p["way-back"](desk) if found.leading_key(keys()) else EMPTY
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
