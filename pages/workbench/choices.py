"""All that the learner has chosen, as one frozen value.

For an example the browser keeps it. For an upload it never does, since it names the file's columns.
"""

from dataclasses import dataclass, field, replace
from typing import Any

from labs.tables.source import Question, Reading
from labs.workbench.examples import EXAMPLES
from labs.workbench.plan import Plan
from labs.workbench.problem import AT_RANDOM, Holdout
from labs.workbench.tuning import Method
from pages.parts.host import state


@dataclass(frozen=True, repr=False)
class Choices:
    """The table, the dataset, the forest and the exports follow from these alone."""

    file: str  # an example's key, or the name that an upload has on the shelf
    question: Question = Question()
    reading: Reading = Reading()
    holdout: Holdout = AT_RANDOM
    plan: Plan = Plan()
    seed: int = 0

    @property
    def uploaded(self) -> bool:
        return self.file not in EXAMPLES

    def ask(self, **changes: Any) -> None:
        """Try these changes. The good choices stay until they have given a forest."""
        keep(replace(kept(), asked=replace(self, **changes)))


@dataclass(frozen=True, repr=False)
class Search:
    """One press of Tune's button."""

    plans: tuple[Plan, ...]  # the first was in use when it began
    method: Method
    press: int


@dataclass(frozen=True, repr=False)
class View:
    """The steps' own controls. No forest depends on them, and None leaves the choice to the step."""

    roc_class: int | None = None
    order: str | None = None
    every_column: int = 0
    levels: int = 3
    tree: int = 1
    five_trees: int = 0
    test_row: int = 1
    explained: int | None = None
    typed: tuple[int, dict[str, str]] = (0, {})  # a test row, and what was typed over it
    across: str | None = None
    up: str | None = None
    method: Method | None = None
    grid: dict[str, list[str | int]] = field(default_factory=dict)
    search: Search | None = None


@dataclass(frozen=True, repr=False)
class Chosen:
    good: Choices | None = None  # the last that gave a forest
    asked: Choices | None = None  # newer ones, which are being tried or were refused
    view: View = field(default_factory=View)

    def with_good(self, new: Choices) -> "Chosen":
        """Less whatever was about another table or other test rows."""
        old, view = self.good or new, self.view
        if (old.file, old.reading, old.question) != (new.file, new.reading, new.question):
            view = View()
        elif (old.holdout, old.seed) != (new.holdout, new.seed):
            view = replace(view, search=None, typed=View.typed)
        return Chosen(new, self.asked, view)


@dataclass
class Held:
    """The browser has one of these, and the server one of its own."""

    chosen: Chosen | None = None
    settings: dict[str, str] = field(default_factory=dict)  # of the last view


def kept() -> Chosen:
    chosen = state.kept(Held).chosen or Chosen()
    files = {each.file for each in (chosen.good, chosen.asked) if each}
    named = files <= {state.current().example} and not state.current().upload
    return state.cached(Held).chosen or (chosen if named else Chosen())


def keep(chosen: Chosen) -> None:
    private = any(each and each.uploaded for each in (chosen.good, chosen.asked))
    state.cached(Held).chosen = chosen if private else None
    if not private:
        state.kept(Held).chosen = chosen


def look(**changes: Any) -> None:
    keep(replace(kept(), view=replace(kept().view, **changes)))
