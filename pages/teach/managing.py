"""What a live class and a homework have in common at the desk."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any

from labs.classes.room import IDLE_DAYS, MOST_SEATS, Room
from labs.classes.typed import Refusal, as_line
from pages.parts.classes import classroom, forms
from pages.parts.classes.classroom import keys
from pages.parts.classes.forms import Box
from pages.parts.draw import fields
from pages.parts.draw.code import copyable
from pages.parts.draw.markup import EMPTY, Attributes, Child, Markup, h, join
from pages.parts.host import links, state
from pages.parts.lesson.controls import action, close_dialogs, dialog

DESK_SECONDS = 1  # how soon the desk shows a change
SAFETY = h.p["note"](
    f"Only this browser can run it. Up to {MOST_SEATS} students can join. It is erased after "
    f"{IDLE_DAYS} days without a change."
)
LINGERS = " PostgreSQL keeps deleted rows on its disk and in backups, until it reuses the space."
LOOKING = h.p["note"]("You have an assistant’s link: you can look and download, but not change.")


def opened(kind: str, own: list[Room] | None = None) -> Room | None:
    """The tab's class, if it is of that kind and this browser may read it. A live one is never lost.

    `own` is `classroom.own(kind)`, from a view that has already asked the database for it.
    """

    def fitting() -> Room | None:
        if (room := classroom.room()) and room.kind == kind:
            with classroom.refusals():
                if room.may_read(keys()):
                    return room
                raise Refusal(f"This browser has no link to {room.code}, or it has been revoked.")
        return None

    room = fitting()
    if not room and kind == "class" and (running := classroom.own(kind) if own is None else own):
        state.set_mode("class", running[0].code)
        room = fitting()
    if room:
        classroom.watch(room, seconds=DESK_SECONDS)
    return room


def needs_key() -> Attributes:
    """For an input that creates something. A key that another browser has revoked will not do."""
    with classroom.refusals():
        if keys() and classroom.HALL.store.is_revoked(keys()):
            return classroom.NEEDS_NEW_KEY
    return classroom.NEEDS_KEY


def start(**details: Any) -> None:
    state.set_mode("class", classroom.HALL.create(keys(), **details).code)


def _naming(label: str, keep: Callable[..., object], name: str = "", **more: Any) -> Markup:
    box = Box("Its name, such as “Monday section” (optional)", "name", name)
    return forms.form(label, lambda sent: keep(name=as_line(sent["name"], "the name")), box, **more)


def starter() -> Markup:
    return _naming("Start a class", start, **needs_key())


def renamer(room: Room) -> Markup:
    return _naming("Save", partial(classroom.amend, room), room.name, about=room.code)


def others(own: list[Room], shown: Room | None) -> Markup:
    def opener(room: Room) -> Markup:
        day = datetime.fromtimestamp(room.created, UTC)
        label = h.b(h.bdi(room.name or room.code)), f" · {day.day} {day:%b %Y}"
        return action(label, partial(state.set_mode, "class", room.code), f"open {room.code}")

    if not (rooms := [room for room in own if room.code != (shown and shown.code)]):
        return EMPTY
    heading = "Your other homework" if rooms[0].tasks else "Your other classes"
    return h.div["earlier"](h.h3(heading), h.p["row-of"](map(opener, rooms)))


def panel(room: Room, about: str, more: Callable[[], Child]) -> Markup:
    """`more` draws the lecturer's further tools."""

    def allow(sent: state.Sent) -> None:
        classroom.amend(room, joining=sent["joining"] == "1")

    top = h.h2(h.bdi(room.name or f"Your {room.kind}"), f": {about}") + classroom.invitation(room)
    if not room.leading_key(keys()):
        return top + LOOKING
    to = state.on(f"joining {room.code}", allow)
    tools = h.div["row-of tools"](
        fields.switch("Students can join", "joining", room.joining, **to),
        more(),
        dialog("Recovery link", "Keep this link secret", partial(_recovery, room)),
        dialog("Assistant’s link", "A link that can only look", partial(_assistant, room)),
        deleter(room, "class", f"This erases {room.code}, with every name and answer."),
    )
    return join(top, tools, SAFETY)


def deleter(room: Room, mode: str, words: str) -> Markup:
    def delete() -> None:
        with classroom.refusals():
            classroom.HALL.delete(room, keys())
            state.set_mode(mode, "")
        close_dialogs()

    def deleting() -> Markup:
        lingers = "" if classroom.HALL.store.overwrites else LINGERS
        sure = action("Delete it", delete, f"delete {room.code}", "primary")
        return h.p(words, " It cannot be undone.", lingers) + h.p(sure)

    label = "Delete the plan" if room.plan else "Delete"
    return dialog(label, f"Delete this {room.kind}?", deleting)


@dataclass
class _Revoked:
    just_now: bool = False


def _secret(room: Room, key: str, words: str, act: Callable[[], object], **more: Any) -> Markup:
    """A link that carries `key`, and the button that revokes it with `act`."""

    def revoke() -> None:
        with classroom.refusals():
            act()
        state.kept_until_input(_Revoked).just_now = not classroom.notice()

    query = {"step": "homework" if room.tasks else "lecture", "class": room.code}
    link = copyable(f"{links.link_to('teach', query)[0]}#key={key}", "Copy the link")
    end = action("Revoke it", revoke, f"revoke {room.code}", **more)
    if state.kept_until_input(_Revoked).just_now:
        end = h.b("The old link is dead. The link above is a new one.", role="status")
    return join(h.p(words), h.div["secret"](link), h.div(classroom.notice()), h.p(end))


def _recovery(room: Room) -> Markup:
    words = (
        "Open it in another browser to go on there, such as the lecture room’s. Anyone who has it "
        "can run all your classes and plans, and see the names. Do not show it on the projector. If "
        "you revoke it, only this browser can run them, and your assistants will need new links."
    )
    key, revoke = room.leading_key(keys()) or "", lambda: classroom.HALL.revoke(room, keys())
    return _secret(room, key, words, revoke, **classroom.NEEDS_NEW_KEY)


def _assistant(room: Room) -> Markup:
    words = f"Anyone who has it can see the names and results of {room.code}, but change nothing."
    revoke = partial(classroom.amend, room, revoked=room.revoked + 1)
    return _secret(room, room.assistants_key, words, revoke)
