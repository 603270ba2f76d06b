"""What the lecturer can do about one student: rename, merge, remove, and let back in."""

from functools import partial

from labs.classes import homework
from labs.classes import room as rules
from labs.classes.report import Student
from labs.classes.room import Room, Seat
from pages.parts.classes import classroom, forms
from pages.parts.classes.forms import Box
from pages.parts.draw import fields
from pages.parts.draw.markup import Markup, h, join
from pages.parts.host import state
from pages.parts.lesson.controls import action, dialog

MERGING = (
    "Merge only two rows of one person: each row’s browsers will then open all the work. The earlier "
    "try of each task counts. It cannot be undone."
)


def manager(room: Room, seat: Seat) -> Markup:
    heading = f"Student {seat.number}"
    content = partial(_managing, room, seat)
    return dialog("Change", heading, content, "quiet", aria_label=f"Change student {seat.number}")


def _managing(room: Room, seat: Seat) -> Markup:
    def rename(sent: state.Sent) -> None:
        classroom.change(room, rules.rename, sent["name"], sent.get("id", ""), seat.number)

    def remove(_sent: state.Sent) -> None:
        classroom.HALL.remove(room, classroom.keys(), seat.number)

    about = f"{room.code} {seat.number}"
    words = "Erase their answers, and keep them out until I let them in"
    sure = Box(words, "sure", type="checkbox", more={"required": True})
    removing = forms.form("Remove them", remove, sure, about=about)
    if not room.tasks:
        return removing
    return join(
        forms.form("Rename", rename, *forms.who(room, seat.name, seat.student_id), about=about),
        h.p("Their private code, if they have lost it: ", h.code(rules.private_code(seat.id))),
        len(room.present) > 1 and _merger(room, seat.number, room.present),
        removing,
    )


def _merger(room: Room, number: int, among: list[Seat] | list[Student]) -> Markup:
    def merge(sent: state.Sent) -> None:
        classroom.change(room, homework.merge, (number, int(sent["other"] or 0)))

    names = {str(each.number): f"{each.name} (student {each.number})" for each in among}
    names.pop(str(number), None)
    choose = {"": "Choose a row"} if len(names) > 1 else {}
    menu = fields.menu("This row is the same person", "other", choose | names, "", required=True)
    return forms.form("Merge", merge, menu, h.p["note"](MERGING), about=f"{room.code} {number}")


def double(room: Room, first: Student, second: Student) -> Markup:
    def merging() -> Markup:
        stays = h.p("The row that stays is ", h.bdi(first.name), ".")
        return stays + _merger(room, first.number, [second])

    heading = f"Merge students {first.number} and {second.number}?"
    named = (h.bdi(f"{each.name} {each.student_id}") for each in (first, second))
    button = dialog("Merge…", heading, merging, "quiet")
    return h.div("One person? ", join(*named, between=" and "), button)


def removed(room: Room) -> Markup:
    def line(seat: Seat) -> Markup:
        let_in = partial(classroom.change, room, rules.let_in, seat.number)
        button = action("Let them back in", let_in, f"let in {room.code} {seat.number}", "quiet")
        return h.p(f"Student {seat.number} was removed. ", button)

    barred = (seat for seat in room.removed if seat.devices)
    return join(map(line, barred))
