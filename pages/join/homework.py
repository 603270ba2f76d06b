"""A student's homework: what the lecturer will see, and then the tasks."""

from labs.classes import room as rules
from labs.classes.homework import Student, handed_in, problem_for
from labs.classes.room import LONGEST_NAME, Room, Seat
from pages.parts.classes import classroom, tasks
from pages.parts.classes.tasks import Task
from pages.parts.draw.markup import Markup, h, join
from pages.parts.draw.quiz import sign
from pages.parts.draw.words import count
from pages.parts.host import progress, state
from pages.parts.lesson import checks, drill, glossary
from pages.parts.lesson.controls import link

SEEN = (
    "Your lecturer will see your name, which of these tasks you have done in this browser, and your "
    "first answer to each. Other students see none of it. It is practice, not an exam."
)


def door(room: Room) -> Markup:
    def take(sent: state.Sent) -> None:
        classroom.change(room, rules.join, sent["name"])

    box = h.input(type="text", name="name", required=True, maxlength=LONGEST_NAME, dir="auto")
    return h.form["door"](
        h.h2(f"Homework: {count(len(room.tasks), 'task')}"),
        h.p(SEEN),
        h.label["field"](h.span("Your name"), box),
        h.button["primary"]("Start the homework"),
        **state.on(f"name {room.code}", take),
        **classroom.NEEDS_KEY,
    )


def show(room: Room, seat: Seat) -> Markup:
    progress.read_back()
    room = classroom.hand_in(room)
    classroom.watch(room, lambda latest: latest.seats[seat.key_hash].removed)
    done = Student.of(seat.name, handed_in(room.seats[seat.key_hash]), room.tasks).done
    standing = f"{len(done)} of {count(len(room.tasks), 'task')} done."
    if done >= set(room.tasks):
        standing = "You have finished, and your lecturer can see that."
    page = join(
        h.h2("Homework of ", h.bdi(seat.name)),
        h.p["standing"](h.b(standing), role="status"),
        h.p["note"](SEEN, " Each result is sent at once. To go on later, use this browser again."),
        h.ol["tasks"](_task(room, seat, task, task.id in done) for task in tasks.known(room.tasks)),
    )
    return page + glossary.cards(glossary.terms_in(page))


def _task(room: Room, seat: Seat, task: Task, done: bool) -> Markup:
    if task.check:
        body = checks.draw(task.check)
    elif task.kind == "drill":
        body = drill.card(task.subject, problem_for(room, seat, task.subject))
    else:
        body = h.p("Work through this step: ", link(task.target, task.title))
    return h.li(sign("right", "done") if done else sign("new", "not done"), body)
