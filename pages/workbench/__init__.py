"""What does it do on my data?"""

from collections.abc import Callable
from dataclasses import replace

from labs.tables import Task
from labs.tables.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES, MEGABYTE
from labs.tables.source import Source
from labs.workbench.examples import EXAMPLES
from labs.workbench.plan import MAX_JOB_BYTES
from labs.workbench.scoring import Fit
from pages.parts import jobs
from pages.parts.draw.markup import EMPTY, Markup, h, join
from pages.parts.host import state
from pages.parts.lesson.controls import Upload, control, upload
from pages.parts.lesson.toolbar import toolbar
from pages.parts.site import onward
from pages.workbench import data, doubts, importance, notices, scatter, scores, take_away, tune
from pages.workbench.desk import Desk, Work, my_desk, take_example, take_upload
from pages.workbench.pieces import pick
from pages.workbench.reasons import show_trees, show_what_if
from pages.workbench.settings import Settings, resume

__all__ = ["Settings", "show"]

OPENING = (
    "Upload a CSV, TSV or Excel table, or take an example, and say which column to predict. A "
    "quarter of the rows are set aside to test the forest."
)
LIMITS = (
    f"A file may have up to {MAX_BYTES // MEGABYTE} MB, {MAX_ROWS:,} rows and {MAX_COLUMNS} columns. "
    f"A workbook may unpack to {MAX_UNPACKED_BYTES // MEGABYTE} MB, and a job may need an estimated "
    f"{MAX_JOB_BYTES // MEGABYTE:,} MB of memory, while the server has that much free."
)
PRIVACY = (
    "Your file stays in the memory of the machine that runs Forest Lab, for this tab alone. It is "
    "never saved, logged or put in a link. Choosing an example drops it, and so does closing the "
    "tab, within two minutes."
)
TASKS: dict[Task | None, str] = {"classification": "Classes", "regression": "A number"}
STEPS: dict[str, Callable[[Desk, Fit], Markup]] = {
    "scores": scores.show,
    "importance": importance.show,
    "trees": show_trees,
    "what-if": show_what_if,
    "scatter": scatter.show,
    "tune": tune.show,
    "export": take_away.show,
}


def show(_as_asked: Settings) -> Markup:
    resume()
    desk = my_desk()
    work = _work(desk) if desk else notices.UPLOAD_GONE  # first: the top row shows its jobs
    return join(
        h.p(OPENING),
        _top_row(desk),
        h.div["work"](notices.refused_file(), work),
        h.h2("Limits and privacy"),
        h.div["text"](h.p(LIMITS), h.p(PRIVACY)),
        onward(),
    )


def _top_row(desk: Desk | None) -> Markup:
    """It chooses the data and the target."""
    button = h.div(upload("Upload a file", MAX_BYTES, _receive), id="upload")
    if not desk:
        return h.div["row-of source"](button)
    work, tables = desk.table, {key: example.name for key, example in EXAMPLES.items()}
    if work.choices.uploaded and work.source:
        tables = {work.choices.file: f"Your file: {work.source.filename}"} | tables
    return h.div["row-of source"](
        pick("Table", tables, work.choices.file, take_example),
        button,
        None if desk.tried.last.sheets else data.sheet_menu(work),  # then the refusal has one
        _question_menus(work),
        h.div["standing"](jobs.bar(), data.glance(work), id="standing"),
    )


def _receive(file: Upload) -> None:
    if file.refusal:
        state.kept_until_input(notices.Refused).why = file.refusal
    else:
        take_upload(Source(file.filename, file.data))


def _question_menus(work: Work) -> Markup:
    if not work.opened:
        return EMPTY
    asked, ask = work.opened.settle(work.choices.question), work.choices.ask

    def predict(target: str | None) -> None:
        ask(question=replace(asked, target=target, task=None, relabel=()))

    names: dict[str | None, str] = {name: name for name in work.opened.roles}
    return pick("Target to predict", names, asked.target, predict) + pick(
        "Predict it as", TASKS, asked.task, lambda task: ask(question=replace(asked, task=task))
    )


def _work(desk: Desk) -> Markup:
    if not desk.table.source:
        return notices.king_county_offer(desk.table)
    step, fit, shown = state.current().step, desk.shown and desk.shown.fit, EMPTY
    if fit:  # on every step, so that these go on while the learner looks elsewhere
        doubts.second(fit)
        tune.follow(desk, fit)
        take_away.follow()
    if step == "data" or (desk.tried.last.refusal and not fit):
        shown = data.show(desk.table)
    elif fit:
        shown = STEPS[step](desk, fit)
        if step in ("importance", "tune", "export"):
            shown = doubts.reminder(desk.forest.choices, fit) + shown
    return join(
        h.div["notices"](notices.show(desk), id="notices"),
        h.div(toolbar(control("step")), id="steps"),
        h.div["work"](shown, id=f"step-{step}"),
    )
