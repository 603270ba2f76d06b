"""A student's homework: what the lecturer will see, and then the tasks."""

from datetime import datetime
from functools import partial

from labs.classes import room as rules
from labs.classes.homework import case_for, handed_in, problem_for
from labs.classes.report import Student
from labs.classes.room import Room, Seat
from labs.progress import now
from pages.parts.classes import classroom, forms, tasks
from pages.parts.classes.classroom import NEEDS_KEY
from pages.parts.classes.forms import Box
from pages.parts.classes.tasks import Task
from pages.parts.draw.markup import Attributes, Markup, h, join, prose, sets
from pages.parts.draw.quiz import sign
from pages.parts.draw.words import count
from pages.parts.host import progress, state
from pages.parts.lesson import checks, drill, glossary
from pages.parts.lesson.controls import dialog, link

SEEN = (
    "Your lecturer will see your name, which of these tasks you have done and when, and your first "
    "answer to each. Other students see none of it. It is practice, not an exam."
)
WHERE = h.p["note"]("On that device, press “Your private code”. Or ask your lecturer for it.")
HANDING_OVER = h.p(
    "Their answers stay with the lecturer. To go on later, they will need their private code."
) + h.p("This browser may also hold their course progress and code. None of it will count for you.")
VERBS = {"step": "Work through this step: ", "code": "Pass the checks of this stage: "}


def _heading(room: Room) -> Markup:
    title = h.h2(h.bdi(room.name or "Homework"), f": {count(len(room.tasks), 'task')}")
    if not room.due:
        return title
    due = datetime.fromisoformat(room.due)
    return title + h.p(f"Due {due.day} {due:%b %Y at %H:%M (%Z)}. Later work is marked late.")


def door(room: Room) -> Markup:
    def start(sent: state.Sent) -> None:
        """What this browser did before it last changed hands is another person's."""
        since = max((e.at for e in progress.ledger().events if e.kind == "handover"), default=0)
        classroom.change(room, rules.join, sent["name"], sent.get("id", ""), since)

    def carry_on(sent: state.Sent) -> None:
        classroom.change(room, rules.carry_on, sent["private"], now())
        if not classroom.notice():
            state.drop_notes()  # or a check that this tab has answered could not be answered again

    progress.read_back()
    _handovers()  # that input brings a new key, so a server that has forgotten the tab meets it here
    boxes = forms.who(room)
    new = forms.form("Start the homework", start, h.p(SEEN), *boxes, about=room.code, **NEEDS_KEY)
    if obstacle := room.obstacle(classroom.keys()):
        new = h.p["trouble"](obstacle, role="alert")
    box = Box("Your private code", "private", more={"autocapitalize": "characters"})
    again = forms.form("Carry on", carry_on, box, WHERE, about=room.code, **NEEDS_KEY)
    return h.div["door"](_heading(room), new, h.h3("Have you started on another device?"), again)


def show(room: Room, seat: Seat) -> Markup:
    progress.read_back()
    room = classroom.hand_in(room)
    classroom.watch(room, lambda latest: latest.seats[seat.id])
    if not seat.name or (room.asks_id and not seat.student_id):
        return h.div["door"](_heading(room), h.p("Fill this in to go on."), _renamer(room, seat))
    student = Student.of(seat.name, handed_in(room.seats[seat.id]), room.tasks)
    standing = f"{len(student.done)} of {count(len(room.tasks), 'task')} done."
    if student.done >= set(room.tasks):
        standing = "You have finished, and your lecturer can see that."
    page = join(
        _heading(room),
        h.div["row-of who"](
            h.b(h.bdi(f"{seat.name} {seat.student_id}")),
            dialog("Not you?", "Hand this browser over", partial(_handing_over, seat)),
            dialog("Change the name", "Change your name", partial(_renamer, room, seat)),
            dialog("Your private code", "Carry on elsewhere", partial(_private, seat)),
        ),
        h.p["standing"](h.b(standing), role="status"),
        h.p["note"](SEEN, " Each result is sent at once."),
        h.ol["tasks"](_task(room, seat, task, student) for task in tasks.known(room.tasks)),
    )
    return page + glossary.cards(glossary.terms_in(page))


def _renamer(room: Room, seat: Seat) -> Markup:
    def take(sent: state.Sent) -> None:
        classroom.change(room, rules.rename, sent["name"], sent.get("id", ""))

    return forms.form("Save", take, *forms.who(room, seat.name, seat.student_id), about=seat.number)


def _private(seat: Seat) -> Markup:
    words = (
        "To go on with another device, open the homework’s link there, and type this code. Keep it "
        "to yourself: it opens your work."
    )
    return h.p(words) + h.p["private-code"](rules.private_code(seat.id))


def _handing_over(seat: Seat) -> Markup:
    """The browser takes a new key, and so leaves all its seats. A lecturer's keeps the old one too."""
    key = classroom.NEEDS_NEW_KEY
    with classroom.refusals():
        if not classroom.HALL.store.led_by(classroom.keys()):
            key = {"data_needs_key": "instead"}
    buttons = (h.button(label, **sets(), **to, **key) for label, to in _handovers().items())
    whose = h.p("This is the homework of ", h.bdi(seat.name), ".")
    return join(whose, HANDING_OVER, h.div["questions"](buttons))


def _handovers() -> dict[str, Attributes]:
    def keep(_sent: state.Sent) -> None:
        state.drop_notes()
        progress.note("handover")

    def erase(sent: state.Sent) -> None:
        progress.erase()
        keep(sent)

    return {
        "It is their own device: keep their progress": state.on("hand over", keep),
        "It is a shared computer: erase their progress": state.on("hand over and erase", erase),
    }


def _task(room: Room, seat: Seat, task: Task, student: Student) -> Markup:
    done, first = task.id in student.done, student.marked.get(task.id)
    if task.check and done and not checks.tries(task.check):
        body = h.p(prose(task.title), " ", h.b(prose(task.check.right)))
    elif task.check:
        body = checks.draw(task.check)
    elif task.kind == "drill" and first and "".join(first.items).isdecimal():
        worked = drill.worked(task.subject, int(first.items[0]), first.given)
        body = h.div["quiz drill"](h.b(task.title), worked)
    elif task.kind == "drill":
        body = drill.card(task.subject, problem_for(room, seat, task.subject))
    elif task.kind == "case":  # its title is its answer
        seed = case_for(room, seat, task.subject)
        body = h.p("Name the cause: ", link(f"cases?seed={seed}", f"case {seed}"))
    else:
        body = h.p(VERBS[task.kind], link(task.target, task.title))
    return h.li(sign("right", "done") if done else sign("new", "not done"), body)
