"""A form that changes a class. If it is refused, it says why and keeps what was typed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from labs.classes.plans import LONGEST_QUESTION, MOST_OPTIONS, Stop
from labs.classes.room import Room
from labs.classes.typed import LONGEST_NAME, Refusal
from pages.parts.classes import classroom
from pages.parts.draw import fields
from pages.parts.draw.markup import Child, Markup, h
from pages.parts.host import state
from pages.parts.lesson.controls import close_dialogs


@dataclass(frozen=True)
class Box:
    label: str
    name: str
    value: object = ""
    longest: int = LONGEST_NAME
    type: str = "text"  # or "lines", or another of HTML's
    more: Mapping[str, Any] = field(default_factory=dict)

    def drawn(self, typed: Mapping[str, str] | None) -> Markup:
        value = self.value if typed is None else typed.get(self.name, "")
        usual = {"name": self.name, "maxlength": self.longest, "dir": "auto", **self.more}
        if self.type == "checkbox":
            return fields.switch(self.label, self.name, bool(value), **self.more)
        if self.type == "lines":
            box = h.textarea(str(value), rows=4, **usual)
        else:
            box = h.input(type=self.type, value=value, autocomplete="off", **usual)
        return h.label["field"](h.span(self.label), box)


def form(
    label: str, take: state.Handler, *parts: "Box | Child", about: object = "", **more: Any
) -> Markup:
    """`label` is its button's. `about` tells it from others: see `state.on`."""
    name, refused = f"{label} {about}".strip(), state.kept_until_input(classroom.Refused)

    def submit(sent: state.Sent) -> None:
        with classroom.refusals():
            take({**{part.name: "" for part in parts if isinstance(part, Box)}, **sent})
        if classroom.notice():
            kept = state.kept_until_input(classroom.Refused)
            kept.form, kept.typed = name, dict(sent)
        else:
            close_dialogs()

    typed = refused.typed if refused.form == name else None
    return h.form["asking"](
        (part.drawn(typed) if isinstance(part, Box) else part for part in parts),
        h.div(typed is not None and classroom.notice()),
        h.button["primary"](label),
        **state.on(name, submit),
        **more,
    )


def notice() -> Markup:
    """A refusal that no form shows."""
    return h.div(not state.kept_until_input(classroom.Refused).form and classroom.notice())


def who(room: Room, name: str = "", student_id: str = "") -> list[Box]:
    boxes = [Box("Name", "name", name), Box("Student ID", "id", student_id)]
    return boxes if room.asks_id else boxes[:1]


def question(stop: Stop) -> list[Box]:
    label = f"2 to {MOST_OPTIONS} options, one on each line"
    return [
        Box("Your own question", "question", stop.question, LONGEST_QUESTION),
        Box(label, "options", "\n".join(stop.options), 1000, "lines"),
    ]


def question_in(sent: state.Sent) -> dict[str, Any]:
    """The fields of a `Stop`."""
    if not sent["question"].strip():
        raise Refusal("Type the question.")
    options = tuple(filter(None, map(str.strip, sent["options"].splitlines())))
    return {"question": sent["question"], "options": options, "right": sent.get("right", "")}
