"""One learner's file and all that was made from it. It lives with their tab and nowhere else."""

from collections.abc import Callable, Hashable
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any, TypeVar

from labs.reporting import Report
from labs.tables import Dataset
from labs.workbench.assessment import SecondScore, second_scores
from labs.workbench.examples import EXAMPLES
from labs.workbench.holdout import AT_RANDOM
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
from pages.workbench.choices import Choices, Remembered
from pages.workbench.settings import Settings
from pages.workbench.tasks import FREE, Attempt, Cost

R = TypeVar("R")
STAGES = ("read", "prepare", "split", "grow")


@dataclass
class Refused:
    why: str = ""  # a file did not arrive, or could not be written


@dataclass(eq=False, repr=False)
class Desk:
    chosen: Choices = field(default_factory=Choices)
    source: Source | None = None  # None until King County is downloaded
    uploaded: bool = False
    opened: Opened | None = None  # the last good reading of `source`
    dataset: Dataset | None = None  # the last good one, perhaps of an earlier file
    fit: Fit | None = None  # likewise
    second: Attempt[tuple[SecondScore, ...]] = field(default_factory=Attempt)  # for `fit`
    stopped: bool = False  # whether the learner stopped the way to a newer forest
    answered: bool = False  # whether `dataset` comes from the present source and question
    trouble: Attempt[Any] | None = None
    wanted: Fit | None = None  # whose predictions are being written
    fetches: int = 0  # presses on the button that downloads King County
    scores: dict[Any, Any] = field(default_factory=dict)  # a search's: they outlive a Stop
    trials: Attempt[Any] = field(default_factory=Attempt)
    kept: dict[str, tuple[Hashable, Attempt[Any]]] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)  # those of the last view

    @property
    def gone(self) -> bool:
        """Whether the address tells of an upload that is not here."""
        return self.settings.upload and not self.uploaded

    @property
    def behind(self) -> bool:
        """Whether the forest on show is for another table or target than the one now chosen."""
        return bool(self.fit and not (self.answered and self.fit.problem.dataset is self.dataset))

    def turn_to(self, name: str, chosen: Choices | None = None) -> None:
        """Drop everything, and start again on an example."""
        example = EXAMPLES[name]
        source = Source(example.filename, data) if (data := example.load()) else None
        vars(self).update(vars(Desk(chosen or Choices(name, example.question), source)))
        if not chosen:
            state.kept(Remembered).worked = None
        state.kept(Remembered).example = self.chosen

    def receive(self, upload: Upload) -> None:
        """Turn to an upload. The last forest stays until this file has given one."""
        if upload.refusal:
            state.kept_until_input(Refused).why = upload.refusal
            return
        self.source, self.uploaded, self.opened = Source(upload.filename, upload.data), True, None
        memory.BUDGET.keep(self.source)
        self.chosen = chosen = deepcopy(self.chosen)  # the browser must get no copy from here on
        chosen.relabel, chosen.holdout = {}, AT_RANDOM
        chosen.reading, chosen.question = Reading(), Question()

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
        """A server that has forgotten the last good forest grows it again, if that was on show."""
        remembered, now = state.kept(Remembered), (self.chosen, self.settings)
        if remembered.refused and remembered.worked and not (self.fit or self.uploaded):
            self.chosen, self.settings = remembered.worked[0], Settings().read(remembered.worked[1])
            self._advance()
            self.chosen, self.settings = now
            if not (self.fit or self.trouble):
                return
        self._advance()
        if not self.uploaded and (self.trouble or not state.tab().drawn.unfinished):
            remembered.refused = bool(self.trouble)
            if self.fit and not self.trouble:
                remembered.worked = deepcopy(self.chosen), self.settings.query()

    def _advance(self) -> None:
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
        work = partial(tasks.reading, source, self.chosen.reading, cost)
        if opened := self._stage("read", (source, self.chosen.reading), work, cost):
            self.opened, asked = opened, opened.settle(self.chosen.question)
            question = asdict(asked) | {
                "relabel": dict(self.chosen.relabel.get(asked.target or "", ()))
            }
            cost = Cost.of_table(CELL_BYTES * opened.table.frame.size, self.uploaded)
            ask = partial(tasks.preparing, opened.table, question, cost)
            if dataset := self._stage("prepare", (opened, str(question)), ask, cost):
                self.dataset, self.answered = dataset, True

    def _grow(self, dataset: Dataset) -> None:
        if self.chosen.holdout.column not in (None, *dataset.roles):
            self.chosen.holdout = AT_RANDOM
        cut = dataset, self.settings.seed, self.chosen.holdout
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
                self.chosen.search, self.chosen.what_if, self.scores = None, None, {}
            if self.fit.problem.dataset is not fit.problem.dataset:
                self.chosen.view, self.chosen.grid = {}, {}
            self.kept = {slot: self.kept[slot] for slot in lasting if slot in self.kept}
        self.fit = fit


@dataclass
class _Visit:
    begun: bool = False


def my_desk() -> Desk:
    """This tab's desk, brought into line with the address."""
    desk, remembered = state.cached(Desk), state.kept(Remembered)
    visit, spelled = state.kept_for_visit(_Visit), state.visit().query.keys() & Settings.rules()
    if remembered.settings and not (visit.begun or spelled):  # back from another page
        state.change_as_spelled(remembered.settings)
    visit.begun = True
    now = state.current()
    if desk.uploaded and not now.upload:
        state.change(upload=True)
    elif now.upload and not desk.uploaded:
        vars(desk).update(vars(Desk()))
    elif not desk.uploaded and desk.chosen.example != now.example:
        same = remembered.example.example == now.example
        desk.turn_to(now.example, remembered.example if same else None)
    desk.settings = state.current()
    remembered.settings = desk.settings.query() if desk.settings != Settings() else {}
    return desk
