"""From the learner's choices to a table, a dataset and a forest, and to which of them is on show."""

from collections.abc import Callable, Hashable
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from labs.tables import Dataset
from labs.tables.source import CELL_BYTES, Opened, Source
from labs.workbench import king_county
from labs.workbench.examples import EXAMPLES
from labs.workbench.problem import split
from labs.workbench.scoring import Fit
from pages.parts.host import state
from pages.parts.jobs import memory
from pages.workbench import tasks
from pages.workbench.choices import Choices, Chosen, View, keep, kept
from pages.workbench.tasks import Attempt, Cost, attempt, shelf

R = TypeVar("R")


@dataclass(eq=False, repr=False)
class Work:
    """What follows from some choices, as far as it has come."""

    choices: Choices
    source: Source | None = None  # None until King County is downloaded
    opened: Opened | None = None
    dataset: Dataset | None = None
    fit: Fit | None = None
    last: Attempt[Any] = field(default_factory=Attempt)  # of its jobs: it tells why there is no fit
    keys: list[Hashable] = field(default_factory=list)  # of their results on the shelf


@dataclass(frozen=True, repr=False)
class Desk:
    """What one view is drawn from."""

    tried: Work  # of the latest choices
    shown: Work | None  # of the good ones
    view: View

    @property
    def table(self) -> Work:
        """For the top row and the Data step: a refused table only while they can mend it."""
        tried, shown = self.tried, self.shown
        if shown and tried.last.refusal and (not tried.opened or tried.dataset is shown.dataset):
            return shown
        if shown and tried.source is shown.source and not tried.opened:  # it is being read again
            return replace(tried, opened=shown.opened)
        return tried

    @property
    def forest(self) -> Work:
        """For the other steps: never a refused table."""
        tried, shown = self.tried, self.shown
        another = shown and tried.source is not shown.source
        return shown if shown and (another or tried.last.refusal) else self.table


def my_desk() -> Desk | None:
    """Follows the first choices that are not refused. None if the upload is no longer here."""
    chosen, settings, mine = kept(), state.current(), shelf()
    example = Choices(settings.example, EXAMPLES[settings.example].question)
    wishes = filter(None, (chosen.asked, chosen.good or (None if settings.upload else example)))
    with_settings = [replace(each, plan=settings.plan, seed=settings.seed) for each in wishes]
    works = []
    for choices in dict.fromkeys(filter(None, (*with_settings, chosen.good))):
        works.append(_follow(choices))
        if not works[-1].last.refusal:
            break
    if works and works[-1].fit:  # the one place where the good choices are replaced
        mine.shown, good = works[-1], works[-1].choices
        keep(chosen := replace(chosen.with_good(good), asked=chosen.asked if works[1:] else None))
        if good.uploaded and not settings.upload:
            state.change(upload=True)
    if mine.shown and mine.shown.choices != chosen.good:
        mine.shown = None
    held, fit = [*works, *filter(None, [mine.shown])], mine.shown and mine.shown.fit
    files, keys = {work.choices.file for work in held}, {key for work in held for key in work.keys}
    mine.tidy(files, keys, (fit, fit.problem) if fit else ())
    return Desk(works[0], mine.shown, chosen.view) if works else None


def _follow(choices: Choices) -> Work:
    """Each stage is made again only if what it depends on has changed."""
    work, files = Work(choices), shelf().files

    def stage(label: str, key: Hashable, job: Callable[..., R], cost: Cost) -> R | None:
        work.last = attempt(label, None, key, job, cost)
        work.keys.append((label, None, key))
        return work.last.value

    if choices.file not in files:
        example, clicks = EXAMPLES[choices.file], shelf().fetches
        if not (data := example.load()) and clicks:
            data = stage("Downloading", clicks, king_county.download, Cost(aside=True))
        if not data:
            return work
        files[choices.file] = Source(example.filename, data)
    work.source = source = files[choices.file]

    cost = Cost.of_table(source.bytes_to_read, choices.uploaded)
    read = partial(tasks.reading, source, choices.reading, cost)
    work.opened = opened = stage("Reading the table", (source, choices.reading), read, cost)
    if not opened:
        return work
    question = opened.settle(choices.question)
    cost = Cost.of_table(CELL_BYTES * opened.table.frame.size, choices.uploaded)
    prepare = partial(tasks.preparing, opened.table, question, cost)
    work.dataset = dataset = stage("Preparing the table", (opened, question), prepare, cost)
    if not dataset:
        return work
    cut = dataset, choices.seed, choices.holdout
    cost = Cost.of_rows(dataset)
    if problem := stage("Choosing test rows", cut, lambda report: split(*cut), cost):
        plan = choices.plan.spelled_out(problem.classify)
        grow, cost = partial(tasks.growing, problem, plan), Cost.of_forest(problem, plan)
        work.fit = stage("Growing the forest", (problem, plan), grow, cost)
    return work


def take_upload(source: Source) -> None:
    memory.BUDGET.keep(source)
    shelf().files[name := f"upload {state.tab().done}"] = source
    Choices(name).ask()


def take_example(name: str) -> None:
    if name in EXAMPLES:
        keep(Chosen())
        shelf().fetches = 0
        state.change(example=name, upload=False)


def take_back() -> None:
    """Drop what was refused or stopped."""
    if good := kept().good:
        keep(replace(kept(), asked=None))
        state.change(**asdict(good.plan), seed=good.seed)
