"""The desk's jobs: what each costs in memory, where it runs, and how it can end."""

import logging
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from labs.reporting import Report
from labs.tables import Dataset, Table, TableError, source
from labs.workbench import plan
from labs.workbench.plan import Plan, Size, too_large
from labs.workbench.problem import Problem
from labs.workbench.scoring import Fit, grow
from labs.workbench.tuning import Scores
from pages.parts import jobs
from pages.parts.host import privacy, state
from pages.parts.jobs import memory, worker

R = TypeVar("R")
UNFORESEEN = "Something in this table could not be handled. Try saving it as a plain CSV file."
LOST = "The server ended this job early, most likely for lack of memory. The file is not at fault."


@dataclass(frozen=True, repr=False)
class Attempt(Generic[R]):
    value: R | None = None  # so far, unless it has finished
    finished: bool = True
    refusal: str = ""
    stopped: bool = False
    for_now: bool = False  # whether the refusal comes from what else the server holds
    # The ways on that a TableError may carry.
    instead: Plan | None = None
    sheets: tuple[str, ...] = ()
    mend: dict[Any, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Cost:
    need: int = 0  # in bytes
    aside: bool = False  # it only waits, for a worker or the network
    forest: tuple[Size, Plan] | None = None

    @classmethod
    def of_table(cls, need: int, uploaded: bool) -> "Cost":
        """A large upload is handled by a worker, since pandas would hold the GIL for seconds."""
        aside = uploaded and need > memory.SMALL_BYTES
        return cls(need + aside * worker.OWN_BYTES, aside)

    @classmethod
    def of_rows(cls, dataset: Dataset) -> "Cost":
        return cls(source.CELL_BYTES * dataset.inputs.size)

    @classmethod
    def of_forest(cls, problem: Problem, *plans: Plan) -> "Cost":
        """Of the largest, if several are grown one after another."""
        size = problem.size
        largest = max(plans, key=size.bytes_needed)
        return cls(size.bytes_needed(largest), forest=(size, largest))

    def refusal(self, error: memory.Full) -> Attempt[Any]:
        # A small forest if there is one: a whole class may be offered the same room at once.
        for room in (min(error.room, memory.SMALL_BYTES), error.room):
            if self.forest and (smaller := too_large(*self.forest, room)).instead:
                words = f"The server’s memory is nearly full. {smaller}"
                return Attempt(refusal=words, instead=smaller.instead, for_now=True)
        return Attempt(refusal=str(error), for_now=True)

    def run(self, work: Callable[[], R], report: Report) -> R:
        return worker.call(work, TableError, partial(report, 0)) if self.aside else work()


@dataclass(repr=False)
class Shelf:
    """What only the server has: an upload, and what can be made again."""

    files: dict[str, source.Source] = field(default_factory=dict)
    done: dict[tuple[str, object, Hashable], Attempt[Any]] = field(default_factory=dict)
    # A search's scores outlive a Stop.
    scores: WeakKeyDictionary[Problem, Scores] = field(default_factory=WeakKeyDictionary)
    shown: Any = None  # the desk's last finished work, which stays while a newer forest grows
    wanted: Fit | None = None  # whose predictions are being written
    fetches: int = 0  # presses on the button that downloads King County

    def tidy(self, files: set[str], keys: set[Hashable], owners: Collection[object]) -> None:
        self.files = {name: file for name, file in self.files.items() if name in files}
        self.done = {key: run for key, run in self.done.items() if key in keys or key[1] in owners}

    def try_again(self) -> None:
        self.done = {key: run for key, run in self.done.items() if not run.for_now}


def shelf() -> Shelf:
    return state.cached(Shelf)


def attempt(
    label: str, owner: object, key: Hashable, work: Callable[..., R], cost: Cost = Cost()
) -> Attempt[R]:
    """Run `work(report=...)` in the shared pool, once. The result lasts while `owner` is on show."""
    if (name := (label, owner, key)) in (done := shelf().done):
        return done[name]
    if cost.forest and cost.need > plan.MAX_JOB_BYTES:  # it need not stand in line to be told so
        large = too_large(*cost.forest, memory.BUDGET.room(cost.need))
        return Attempt(refusal=str(large), instead=large.instead)
    try:
        run = jobs.private(work, name, label=label, need=cost.need, aside=cost.aside)
        if not run.finished:
            return Attempt(run.result, finished=False, stopped=run.stopped)
        done[name] = Attempt(run.result)
    except memory.Full as error:
        done[name] = cost.refusal(error)
    except TableError as error:
        done[name] = Attempt(refusal=str(error), **vars(error))
    except worker.Lost:
        done[name] = Attempt(refusal=LOST, for_now=True)
    except Exception as error:
        logging.getLogger(__name__).error("A job failed.", exc_info=privacy.for_the_log(error))
        done[name] = Attempt(refusal=UNFORESEEN)
    return done[name]


def reading(file: source.Source, how: source.Reading, cost: Cost, report: Report) -> source.Opened:
    opened = cost.run(partial(source.open_source, file, how), report)
    memory.BUDGET.keep(opened.table)
    return opened


def preparing(table: Table, question: source.Question, cost: Cost, report: Report) -> Dataset:
    dataset = cost.run(partial(source.prepare_alone, table, question), report)
    dataset = replace(dataset, table=dataset.table or table)
    memory.BUDGET.keep(dataset)
    return dataset


def growing(problem: Problem, settings: Plan, report: Report) -> Fit:
    try:
        fit = grow(problem, settings, report)
    finally:
        memory.BUDGET.keep(problem)  # which holds X from here on, even after Stop
    memory.BUDGET.keep(fit)
    return fit
