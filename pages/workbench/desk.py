"""One learner's file and all that was made from it. It lives in their session and nowhere else."""

import logging
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from labs.reporting import Report
from labs.tables import Dataset, TableError
from labs.workbench.examples import EXAMPLES
from labs.workbench.plan import Plan, TooLarge
from labs.workbench.problem import split
from labs.workbench.scoring import Fit, grow
from labs.workbench.source import Opened, Question, Reading, Source, open_source
from pages.parts import jobs
from pages.workbench.privacy import Withheld, discreet
from pages.workbench.settings import Settings

R = TypeVar("R")
STAGES = ("read", "prepare", "split", "grow")
UNFORESEEN = (
    "Something in this table could not be handled. Try saving it again as a plain CSV file."
)


@dataclass(frozen=True, repr=False)
class Attempt(Generic[R]):
    value: R | None = None  # so far, unless it has finished
    finished: bool = True
    refusal: str = ""
    instead: Plan | None = None


@dataclass(eq=False, repr=False)
class Desk:
    example: str  # what the URL names, even once an upload has taken its place
    source: Source | None  # None until King County is downloaded
    question: Question
    reading: Reading = field(default_factory=Reading)
    uploaded: bool = False
    opened: Opened | None = None  # the last good reading of `source`
    dataset: Dataset | None = None  # the last good one, perhaps of an earlier file
    fit: Fit | None = None  # likewise
    answered: bool = False  # whether `dataset` comes from the present source and question
    trouble: Attempt[Any] | None = None
    view: dict[str, Any] = field(default_factory=dict)  # the steps' own controls
    kept: dict[str, tuple[Hashable, Attempt[Any]]] = field(default_factory=dict)
    bars: DeltaGenerator | None = None  # where this run shows progress

    def receive(self, source: Source) -> None:
        """Turn to an upload. The last forest stays until this file has given one."""
        self.source, self.uploaded, self.opened = source, True, None
        self.reading, self.question = Reading(), Question()
        self.kept.clear()
        jobs.release()

    def attempt(
        self, slot: str, key: Hashable, work: Callable[[Report], R], label: str
    ) -> Attempt[R]:
        """Run `work(report)` in the shared pool, unless it has already finished for this key."""
        if slot in self.kept and self.kept[slot][0] == key:
            return self.kept[slot][1]
        with self.bars or st.container():
            run = jobs.private(partial(_guarded, work), key, label=label, slot=slot)
        if not run.finished:
            return Attempt(run.result, finished=False)
        self.kept[slot] = (key, run.result or Attempt())
        return self.kept[slot][1]

    def advance(self, settings: Settings) -> None:
        """Read, prepare, split and grow, each only if what it depends on has changed."""
        self.trouble, self.answered = None, False
        source, reading, question, seed = self.source, self.reading, self.question, settings.seed
        if source and (
            opened := self._stage("read", (source, reading), lambda _: open_source(source, reading))
        ):
            self.opened = opened
            if asked := self._stage("prepare", (opened, question), lambda _: opened.ask(question)):
                self.dataset, self.answered = asked, True
        if not (dataset := self.dataset):
            return
        if problem := self._stage("split", (dataset, seed), lambda _: split(dataset, seed)):
            plan = settings.plan.spelled_out(problem.classify)
            if fit := self._stage("grow", (problem, plan), partial(grow, problem, plan)):
                self._show(fit)

    def _stage(self, slot: str, key: Hashable, work: Callable[[Report], R]) -> R | None:
        label = "Growing the forest" if slot == "grow" else "Reading the table"
        attempt = self.attempt(slot, key, work, label)
        if attempt.refusal:
            self.trouble = self.trouble or attempt
        return attempt.value

    def _show(self, fit: Fit) -> None:
        """Let go of whatever was made from other training rows, or from another table."""
        if self.fit and self.fit.problem is not fit.problem:
            self.kept = {slot: self.kept[slot] for slot in STAGES if slot in self.kept}
            self.view.pop("search", None)
            self.view.pop("edits", None)
            if self.fit.problem.dataset is not fit.problem.dataset:
                self.view.clear()
            jobs.release()
        self.fit = fit


def _guarded(work: Callable[[Report], R], report: Report) -> Attempt[R]:
    """Turn a refusal, or a fault of ours, into a sentence for the learner."""
    stop: list[Exception] = []

    def reporting(done: float, so_far: Any = None) -> None:
        try:
            report(done, so_far)
        except Exception as signal:  # how the pool ends a job
            stop.append(signal)
            raise

    try:
        with discreet():
            try:
                return Attempt(work(reporting))
            except TableError as error:
                instead = error.instead if isinstance(error, TooLarge) else None
                return Attempt(refusal=str(error), instead=instead)
    except Withheld:
        if stop:
            raise stop.pop() from None
        logging.getLogger(__name__).exception("A workbench job failed.")
        return Attempt(refusal=UNFORESEEN)


def desk_for(example: str) -> Desk:
    """This learner's desk; a clean one if they have turned to another example."""
    desk = st.session_state.get("desk")
    if desk is None or (desk.example != example and not desk.uploaded):
        jobs.release()
        chosen = EXAMPLES[example]
        data = chosen.load()
        source = Source(chosen.filename, data) if data else None
        desk = st.session_state["desk"] = Desk(example, source, chosen.question)
    return desk


def clear_desk() -> None:
    st.session_state.pop("desk", None)
