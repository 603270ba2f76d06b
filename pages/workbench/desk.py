"""One learner's file and all that was made from it. It lives with their tab and nowhere else."""

from collections.abc import Callable, Hashable
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any, TypeVar

from labs.reporting import Report
from labs.tables import Dataset
from labs.workbench.assessment import SecondScore, second_scores
from labs.workbench.examples import EXAMPLES
from labs.workbench.holdout import AT_RANDOM, Holdout
from labs.workbench.plan import TooLarge
from labs.workbench.problem import split
from labs.workbench.scoring import Fit
from labs.workbench.source import CELL_BYTES, Opened, Question, Reading, Source
from labs.workbench.suspects import find_suspects
from pages.parts import jobs
from pages.parts.host import state
from pages.parts.jobs import memory
from pages.parts.lesson.controls import Upload
from pages.workbench import tasks
from pages.workbench.settings import Settings
from pages.workbench.tasks import FREE, Attempt, Cost

R = TypeVar("R")
STAGES = ("read", "prepare", "split", "grow")


@dataclass(eq=False, repr=False)
class Desk:
    example: str = ""  # what the URL names, even once an upload has taken its place
    source: Source | None = None  # None until King County is downloaded
    question: Question = field(default_factory=Question)
    reading: Reading = field(default_factory=Reading)
    relabel: dict[str | None, dict[Any, Any]] = field(default_factory=dict)  # by target
    holdout: Holdout = AT_RANDOM
    uploaded: bool = False
    opened: Opened | None = None  # the last good reading of `source`
    dataset: Dataset | None = None  # the last good one, perhaps of an earlier file
    fit: Fit | None = None  # likewise
    second: Attempt[tuple[SecondScore, ...]] = field(default_factory=Attempt)  # for `fit`
    stopped: bool = False  # whether the learner stopped the way to a newer forest
    answered: bool = False  # whether `dataset` comes from the present source and question
    trouble: Attempt[Any] | None = None
    refused: tuple[int, str] = (0, "")  # the input whose file did not arrive, and why
    wanted: Fit | None = None  # whose predictions are being written
    view: dict[str, Any] = field(default_factory=dict)  # the steps' own controls
    kept: dict[str, tuple[Hashable, Attempt[Any]]] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)  # those of the last view
    visit: state.Visit | None = None  # likewise

    @property
    def gone(self) -> bool:
        """Whether the address tells of an upload that is not here."""
        return self.settings.upload and not self.uploaded

    @property
    def behind(self) -> bool:
        """Whether the forest on show is for another table or target than the one now chosen."""
        return bool(self.fit and not (self.answered and self.fit.problem.dataset is self.dataset))

    def turn_to(self, example: str) -> None:
        """Drop everything, and start again on an example."""
        chosen = EXAMPLES[example]
        source = Source(chosen.filename, data) if (data := chosen.load()) else None
        vars(self).update(vars(Desk(example, source, chosen.question)))

    def receive(self, upload: Upload) -> None:
        """Turn to an upload. The last forest stays until this file has given one."""
        if upload.refusal:
            self.refused = state.tab().done, upload.refusal
            return
        self.source, self.uploaded, self.opened = Source(upload.filename, upload.data), True, None
        memory.BUDGET.keep(self.source)
        self.relabel, self.holdout = {}, AT_RANDOM
        self.reading, self.question = Reading(), Question()

    def attempt(
        self, slot: str, key: Hashable, work: Callable[[Report], R], label: str, cost: Cost = FREE
    ) -> Attempt[R]:
        """Run `work(report)` in the shared pool, unless it has already finished for this key."""
        if slot in self.kept and self.kept[slot][0] == key:
            return self.kept[slot][1]
        if slot in self.kept and self.kept[slot][1].refusal:
            del self.kept[slot]
        try:
            cost.check()
            run: jobs.Progress[Any] = jobs.private(
                partial(tasks.guarded, work),
                (slot, key),
                label=label,
                need=cost.need,
                aside=cost.aside,
            )
        except (memory.Full, TooLarge) as error:
            run = jobs.Progress(cost.refusal(error), finished=True)
        if not run.finished:  # then it is what the work reported, and not yet an Attempt
            so_far = run.result.value if isinstance(run.result, Attempt) else run.result
            return Attempt(so_far, finished=False, stopped=run.stopped)
        self.kept[slot] = (key, run.result or Attempt())
        return self.kept[slot][1]

    def try_again(self) -> None:
        self.kept = {slot: kept for slot, kept in self.kept.items() if not kept[1].for_now}

    def advance(self) -> None:
        """Read, prepare, split and grow, each only if what it depends on has changed."""
        self.trouble, self.answered, self.stopped = None, False, False
        self._prepare()
        if self.dataset:
            self._grow(self.dataset)
        random = self.fit and self.fit.problem.holdout == AT_RANDOM
        self.second = self._check(self.fit) if self.fit and random else Attempt()

    def _prepare(self) -> None:
        if not (source := self.source):
            return
        cost = Cost.of_table(source.bytes_to_read, self.uploaded)
        work = partial(tasks.reading, source, self.reading, cost)
        if opened := self._stage("read", (source, self.reading), work, cost):
            self.opened, asked = opened, opened.settle(self.question)
            question = asdict(asked) | {"relabel": self.relabel.get(asked.target)}
            cost = Cost.of_table(CELL_BYTES * opened.table.frame.size, self.uploaded)
            ask = partial(tasks.preparing, opened.table, question, cost)
            if dataset := self._stage("prepare", (opened, str(question)), ask, cost):
                self.dataset, self.answered = dataset, True

    def _grow(self, dataset: Dataset) -> None:
        if self.holdout.column not in (None, *dataset.roles):
            self.holdout = AT_RANDOM
        cut = dataset, self.settings.seed, self.holdout
        if problem := self._stage("split", cut, lambda _: split(*cut), Cost.of_rows(dataset)):
            plan = self.settings.plan.spelled_out(problem.classify)
            cost = Cost.of_forest(problem, plan)
            if fit := self._stage(
                "grow", (problem, plan), partial(tasks.growing, problem, plan), cost
            ):
                self._show(fit)

    def _check(self, fit: Fit) -> Attempt[Any]:
        """In two jobs, since only a suspect calls for the memory of another forest."""
        label, cost = "Checking the score", Cost.of_rows(fit.problem.dataset)
        found = self.attempt("suspects", fit, lambda _: find_suspects(fit), label, cost)
        if not found.value:
            return found
        work = partial(second_scores, fit, found.value)
        return self.attempt("check", fit, work, label, Cost.of_forest(fit.problem, fit.plan))

    def _stage(self, slot: str, key: Hashable, work: Callable[[Report], R], cost: Cost) -> R | None:
        label = "Growing the forest" if slot == "grow" else "Reading the table"
        attempt = self.attempt(slot, key, work, label, cost)
        self.stopped |= attempt.stopped
        if attempt.refusal:
            self.trouble = self.trouble or attempt
        return attempt.value

    def _show(self, fit: Fit) -> None:
        """Let go of whatever was made from another forest, other training rows or another table."""
        if self.fit and self.fit is not fit:
            lasting = [*STAGES, "search"]
            if self.fit.problem is not fit.problem:
                lasting.remove("search")
                for made in ("search", "scores known", "edits"):
                    self.view.pop(made, None)
            if self.fit.problem.dataset is not fit.problem.dataset:
                self.view.clear()
            self.kept = {slot: self.kept[slot] for slot in lasting if slot in self.kept}
        self.fit = fit


def my_desk() -> Desk:
    """This tab's desk, brought into line with the address."""
    desk, visit = state.kept(Desk), state.visit()
    spelled = visit.query.keys() & Settings.rules()
    if desk.visit not in (None, visit) and not spelled:  # back from another page
        state.change(**asdict(desk.settings))
    now = state.current()
    if desk.uploaded and not now.upload:
        state.change(upload=True)
    elif now.upload and not desk.uploaded:
        vars(desk).update(vars(Desk(refused=desk.refused)))
    elif not desk.uploaded and desk.example != now.example:
        desk.turn_to(now.example)
    desk.settings, desk.visit = state.current(), visit
    return desk
