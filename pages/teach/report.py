"""The homework report. Names are drawn only on request, in case the desk is on a projector."""

from labs.classes.report import GOOD, Report, Student
from labs.classes.room import Room
from pages.parts.classes import classroom, tasks
from pages.parts.classes.tasks import Task
from pages.parts.draw.markup import Markup, h, join, prose, variables
from pages.parts.draw.table import row, scrolling, table
from pages.parts.draw.words import count
from pages.parts.host import state
from pages.parts.lesson.controls import action, fold, link
from pages.teach import students

MOST_MISTAKES = 2
SCORE = (
    "The score is one point for each step opened, each stage passed, and each other task that was "
    "right on the first try. Moodle takes the CSV as it is."
)
_GOOD_IS = {"step": "opened it", "code": "passed"}


def draw(report: Report, room: Room | None = None) -> Markup:
    title = (room and room.name) or "Forest Lab homework"
    saving = (
        action("Download CSV", lambda: state.download("homework.csv", report.csv())),
        action("CSV for Canvas", lambda: state.download("canvas.csv", report.for_canvas(title))),
    )
    heading = f"{report.finished} of {count(len(report.students), 'student')} finished"
    return h.section["report"](
        h.div["spread"](h.h2(heading), h.p["row-of"](saving)),
        fold("Names and results", lambda: _students(report, room)),
        h.ul(_task(report, task) for task in tasks.known(report.tasks)),
    )


def _students(report: Report, room: Room | None) -> Markup:
    leads, most = room and room.leading_key(classroom.keys()), len(report.tasks)
    seats = {seat.number: seat for seat in room.present} if room else {}

    def line(student: Student) -> Markup:
        return row(
            (h.bdi(student.name), " ", h.bdi["note"](student.student_id)),
            f"{len(student.done)} of {most}",
            f"{report.score(student)} of {most}",
            ("yes" if report.has_finished(student) else "no", report.is_late(student) and ", late"),
            students.manager(room, seats[student.number]) if room and leads else None,
        )

    lines = map(line, sorted(report.students, key=lambda student: student.name.casefold()))
    listed = scrolling("Students", table(["Name", "Tasks done", "Score", "Finished", ""], lines))
    if room and leads:
        doubles = (students.double(room, *pair) for pair in report.doubles())
        listed = join(doubles, listed, students.removed(room))
    return listed + h.p["note"](SCORE)


def _task(report: Report, task: Task) -> Markup:
    results = report.results[task.id]
    good = sum(results[each] for each in GOOD)
    among = len(report.students) if task.kind in _GOOD_IS else results.total()
    what = _GOOD_IS.get(task.kind, "right on the first try")
    # A student's browser sent these words, so they are never read as Markdown.
    mistakes = [
        h.p["note"](h.b(f"{many} × "), h.bdi(text if task.kind == "drill" else f"“{text}”"))
        for text, many in report.mistakes[task.id].most_common(MOST_MISTAKES)
    ]
    return h.li(
        h.p(h.span["note"](f"{task.kind.title()}: "), prose(task.title)),
        h.p["score"](h.i(style=variables(share=good / max(1, among))), f"{good} of {among} {what}"),
        mistakes and join(mistakes, h.p["note"]("Its lab: ", link(task.target, task.lab))),
    )
