"""What is my class doing?"""

from functools import partial

from labs.classes import room as rules
from labs.classes.room import IDLE_DAYS, Room
from labs.classes.typed import as_code
from pages.join import homework, live
from pages.join.settings import Settings
from pages.parts.classes import classroom, forms
from pages.parts.classes.classroom import NEEDS_KEY, keys
from pages.parts.draw.markup import EMPTY, Markup, h
from pages.parts.host import state
from pages.parts.lesson.controls import action, link

__all__ = ["Settings", "show"]

JOINED, MOST_OFFERED = "classes", 6  # the codes of those that this browser was last in
STORED = (
    f"The server keeps your answers until the lecturer deletes the class, or for {IDLE_DAYS} days "
    "after its last change."
)


def show(_settings: Settings) -> Markup:
    room = classroom.room()
    if not room:
        body = _offers() + _code_form()
    elif seat := room.seat(keys()):
        state.keep_made(JOINED, " ".join([*dict.fromkeys([room.code, *_joined()])][:MOST_OFFERED]))
        inside = (homework if room.tasks else live).show(room, seat)
        body = inside + _footer(f"You are student {seat.number} in class {room.code}. {STORED}")
    else:
        body = _door(room) + _footer(STORED)
    return h.div["phone", bool(room) and "inside"](forms.notice(), body)


def _joined() -> list[str]:
    return state.tab().made.get(JOINED, "").split()[:MOST_OFFERED]


def _offers() -> Markup:
    def offer(room: Room) -> Markup:
        label = "Go back to ", h.bdi(room.name or f"{room.kind} {room.code}")
        return action(label, partial(state.set_mode, "class", room.code), f"back to {room.code}")

    with classroom.refusals():
        rooms = [classroom.HALL.store.load(as_code(code)) for code in _joined()]
        return h.div["door"](offer(room) for room in rooms if room and room.seat(keys()))
    return EMPTY


def _code_form() -> Markup:
    def take(sent: state.Sent) -> None:
        state.set_mode("class", as_code(sent["code"]))

    for_a_code = {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
    box = h.input(type="text", name="code", required=True, maxlength=20, **for_a_code)
    return h.form["door"](
        h.p("Scan the QR code that your lecturer shows, or type the code beside it."),
        h.label["field"](h.span("Class code"), box),
        h.button["primary"]("Join"),
        h.p["note"]("You need no account. Are you the lecturer? ", link("teach", "Start a class.")),
        **state.on("code", take),
    )


def _door(room: Room) -> Markup:
    """A live class asks nothing: the browser knocks by itself, once."""
    classroom.watch(room, partial(Room.obstacle, keys=keys()))
    if room.tasks:
        return homework.door(room)
    if obstacle := room.obstacle(keys()):
        return h.p["trouble"](obstacle, role="alert")
    knock = partial(classroom.change, room, rules.join)
    at_once = None if classroom.notice() else 0
    button = action("Join", knock, f"join {room.code}", "primary", data_after=at_once, **NEEDS_KEY)
    return h.p(button)


def _footer(words: str) -> Markup:
    leave = action("Another class", partial(state.set_mode, "class", ""), kind="quiet")
    return h.p["note footer"](words, " ", leave)
