"""The row that chooses the data and the target, and what to say when that goes wrong."""

from dataclasses import asdict, replace
from html import escape

import streamlit as st

from labs.tables import TableError, Task
from labs.workbench import king_county
from labs.workbench.examples import EXAMPLES
from labs.workbench.source import Question, Reading, Source
from pages.parts import state
from pages.parts.picture import picture, sets
from pages.workbench import privacy
from pages.workbench.desk import Desk, clear_desk
from pages.workbench.widgets import form, pick

TASKS: dict[Task, str] = {"classification": "Classes", "regression": "A number"}


def data_menu(desk: Desk) -> None:
    def turn_to(example: str) -> None:
        if example:
            clear_desk()
            state.change(example=example)

    options = {key: example.name for key, example in EXAMPLES.items()}
    if desk.uploaded and desk.source:
        options = {"": f"Your file: {desk.source.filename}"} | options
    pick("Data", options, "" if desk.uploaded else desk.example, turn_to, width=215)


def uploader(desk: Desk) -> None:
    """It is replaced by an empty one after each file, so that only the desk holds the upload."""
    turn = st.session_state.get("uploads", 0)
    key = f"workbench-upload-{turn}"

    @privacy.discreet()
    def receive() -> None:
        if (upload := st.session_state[key]) is not None:
            desk.receive(privacy.take(upload))
            st.session_state["uploads"] = turn + 1

    st.file_uploader("Or your own file", key=key, on_change=receive, width=125)


def question_menus(desk: Desk) -> None:
    if not desk.opened:
        return
    table, asked = desk.opened.table, desk.opened.settle(desk.question)

    def turn_to(sheet: str | None) -> None:
        desk.reading, desk.question = Reading(sheet), Question()

    def ask(target: str | None, task: Task | None = None) -> None:
        desk.question = replace(desk.question, target=target, task=task)

    if len(table.sheets) > 1:
        sheets: dict[str | None, str] = {name: name for name in table.sheets}
        pick("Sheet", sheets, desk.reading.sheet or table.sheet, turn_to, width=150)
    names: dict[str | None, str] = {name: name for name in desk.opened.profiles}
    pick("Target to predict", names, asked.target, ask, width=195)
    task = asked.task or "classification"
    pick("Predict it as", TASKS, task, lambda task: ask(asked.target, task), width=135)


def trouble(desk: Desk) -> None:
    """Why the last choice gave no forest, and which forest is on show instead."""
    markup, instead = "", desk.trouble and desk.trouble.instead
    if desk.trouble:
        stays = offer = ""
        if desk.fit:
            dataset = desk.fit.problem.dataset
            stays = f" The last forest stays, for “{dataset.target}” in {dataset.table.filename}."
        if instead:
            offer = f"<button {sets(take='plan')}>Grow that forest</button>"
        elif not desk.answered and state.current().step != "data":
            offer = f"<button {sets(take='data')}>See how it is read</button>"
        markup = (
            f'<p class="workbench trouble"><span role="alert"><b>{escape(desk.trouble.refusal)}</b>'
            f"{escape(stays)}</span>{offer}</p>"
        )
    changes = asdict(instead) if instead else {"step": "data"}
    form(markup, "trouble", lambda _sent: state.change(**changes))


def offer_download(desk: Desk) -> None:
    """Not a job: waiting for a slow network would keep other learners from their turn."""
    st.markdown(
        "King County’s house sales do not come with Forest Lab. The file is "
        f"{king_county.SIZE / 1e6:.1f} MB. It is fetched once, checked against its known "
        "fingerprint, and kept for next time."
    )
    picture(
        f'<p class="workbench report note">From {escape(king_county.address())}</p>', key="from"
    )
    if st.button("Download King County", icon=":material/download:"):
        bar = st.progress(0.0, "Downloading")
        try:
            data = king_county.download(lambda done, so_far=None: _fill(bar, done))
        except TableError as error:
            bar.empty()
            picture(f'<p class="workbench trouble" role="alert">{error}</p>', key="offline")
        else:
            desk.source = Source(king_county.FILENAME, data)
            st.rerun()


def _fill(bar: st.delta_generator.DeltaGenerator, done: float) -> None:
    bar.progress(done, "Downloading")
