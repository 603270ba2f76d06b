"""The homework report. Names are drawn only on request, in case the desk is on a projector."""

from collections.abc import Callable

from labs.classes.homework import Report, Student
from pages.parts.classes import tasks
from pages.parts.classes.tasks import Task
from pages.parts.draw.markup import Child, Markup, h, join, prose, variables
from pages.parts.draw.table import row, scrolling, table
from pages.parts.draw.words import count
from pages.parts.host import state
from pages.parts.lesson.controls import action, fold, link

MOST_MISTAKES = 2


def draw(report: Report, remover: Callable[[int, Child], Markup] | None = None) -> Markup:
    finished = sum(map(report.has_finished, report.students))
    save = action("Download CSV", lambda: state.download("homework.csv", report.csv()))
    heading = f"{finished} of {count(len(report.students), 'student')} finished"
    return h.section["report"](
        h.div["spread"](h.h2(heading), save),
        fold("Names and results", lambda: _students(report, remover)),
        h.ul(_task(report, task) for task in tasks.known(report.tasks)),
    )


def _students(report: Report, remover: Callable[[int, Child], Markup] | None) -> Markup:
    marked = sum(not task.startswith("step:") for task in report.tasks)

    def line(student: Student) -> Markup:
        return row(
            h.bdi(student.name),
            "yes" if report.has_finished(student) else "no",
            f"{len(student.done)} of {len(report.tasks)}",
            f"{student.right_first_time} of {marked}",
            remover and remover(student.number, student.name),
        )

    head = ["Name", "Finished", "Tasks done", "Right on the first try", ""]
    by_name = sorted(report.students, key=lambda student: student.name.casefold())
    return scrolling("Students", table(head, map(line, by_name)))


def _task(report: Report, task: Task) -> Markup:
    tries = report.first_tries(task.id)
    if task.kind == "step":
        good, among, what = len(tries), len(report.students), "opened it"
    else:
        good, among, what = sum(each.right for each in tries), len(tries), "right on the first try"
    # A student's browser sent these words, so they are never read as Markdown.
    mistakes = [
        h.p["note"](h.b(f"{many} × "), h.bdi(f"“{text}”" if task.check else text))
        for text, many in report.mistakes(task.id)[:MOST_MISTAKES]
    ]
    return h.li(
        h.p(h.span["note"](f"{task.kind.title()}: "), prose(task.title)),
        h.p["score"](h.i(style=variables(share=good / max(1, among))), f"{good} of {among} {what}"),
        mistakes and join(mistakes, h.p["note"]("Its lab: ", link(task.target, task.lab))),
    )
