"""What a live class and a homework have in common at the desk."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial

from labs.classes import room as rules
from labs.classes.room import IDLE_DAYS, MOST_SEATS, Room
from pages.parts.classes import classroom
from pages.parts.classes.classroom import NEEDS_KEY, keys
from pages.parts.draw import fields
from pages.parts.draw.code import copyable
from pages.parts.draw.markup import EMPTY, Child, Markup, h, join
from pages.parts.draw.words import count
from pages.parts.host import state
from pages.parts.lesson import share
from pages.parts.lesson.controls import action, close_dialogs, dialog

DESK_SECONDS = 1  # how soon the desk shows a change
SAFETY = h.p["note"](
    f"Only this browser can run it. Up to {MOST_SEATS} students can join. It is erased after "
    f"{IDLE_DAYS} days without a change."
)


def open_class(homework: bool) -> Room | None:
    """The tab's class, if this browser runs it and it is of that kind."""
    led = classroom.led_room()
    if led and bool(led.tasks) == homework:
        classroom.watch(led, seconds=DESK_SECONDS)
        return led
    return None


def starter(label: str, tasks: Sequence[str] = ()) -> Markup:
    def start() -> None:
        with classroom.refusals():
            state.set_mode("class", classroom.HALL.create(keys(), tasks).code)

    return action(label, start, kind="primary", **NEEDS_KEY)


def others(homework: bool, shown: Room | None) -> Markup:
    rooms: list[Room] = []
    if keys():
        with classroom.refusals():
            rooms = classroom.HALL.store.led_by(keys())

    def opener(room: Room) -> Markup:
        day = datetime.fromtimestamp(room.created, UTC)
        about = f" · {day.day} {day:%b %Y}" + f" · {count(len(room.tasks), 'task')}" * homework
        enter = partial(state.set_mode, "class", room.code)
        return action((h.b(room.code), about), enter, f"open {room.code}")

    listed = [
        opener(room)
        for room in rooms
        if bool(room.tasks) == homework and room.code != (shown and shown.code)
    ]
    heading = "Your earlier homework" if homework else "Your earlier classes"
    return h.div["earlier"](h.h3(heading), h.p["row-of"](listed)) if listed else EMPTY


def tools(room: Room, another: str) -> Markup:
    def allow(sent: state.Sent) -> None:
        classroom.change(room, rules.allow_joining, sent["joining"] == "1")

    def delete() -> None:
        with classroom.refusals():
            classroom.HALL.delete(room, keys())
            state.set_mode("class", "")
        close_dialogs()

    def deleting() -> Markup:
        words = f"This erases {room.code}, with every name and answer. It cannot be undone."
        return h.p(words) + h.p(action("Delete it", delete, f"delete {room.code}", "primary"))

    to = state.on(f"joining {room.code}", allow)
    return h.div["row-of tools"](
        fields.switch("Students can join", "joining", room.joining, **to),
        dialog("Recovery link", "Keep this link secret", partial(_recovery, room)),
        dialog("Delete", "Delete this class?", deleting),
        action(another, partial(state.set_mode, "class", "")),
    )


def _recovery(room: Room) -> Markup:
    step = "homework" if room.tasks else "lecture"
    url = share.link_to("teach", {"step": step, "class": room.code})[0]
    return join(
        h.p(
            "Open it in another browser to go on there, such as the lecture room’s. Anyone who has "
            "it can run all the classes that were started with this one’s key, and see their names. "
            "Do not show it on the projector."
        ),
        h.div["secret"](copyable(f"{url}#key={room.leading_key(keys())}", "Copy the link")),
    )


def remover(room: Room, number: int, who: Child) -> Markup:
    def remove() -> None:
        with classroom.refusals():
            classroom.HALL.remove(room, keys(), number)

    def removing() -> Markup:
        words = "This erases the answers of ", h.bdi(who), ". That browser cannot join again."
        sure = action("Remove them", remove, f"remove {room.code} {number}", "primary")
        return h.p(words) + h.p(sure)

    heading = f"Remove student {number}?"
    return dialog("Remove", heading, removing, "quiet", aria_label=f"Remove student {number}")
