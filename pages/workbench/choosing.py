"""The row that chooses the data and the target."""

from dataclasses import replace

from labs.tables import MAX_BYTES, Task
from labs.tables.source import Source
from labs.workbench.examples import EXAMPLES
from pages.parts import jobs
from pages.parts.draw.markup import EMPTY, Markup, h
from pages.parts.host import state
from pages.parts.lesson.controls import Upload, upload
from pages.workbench import data
from pages.workbench.desk import Desk, Work, take_example, take_upload
from pages.workbench.notices import Refused
from pages.workbench.pieces import pick

TASKS: dict[Task | None, str] = {"classification": "Classes", "regression": "A number"}


def top_row(desk: Desk | None) -> Markup:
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
        state.kept_until_input(Refused).why = file.refusal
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
