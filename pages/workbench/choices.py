"""What the learner has chosen that the address does not hold.

For an example the browser keeps a copy. For an upload it never does: they name the file's columns.
"""

from dataclasses import dataclass, field
from typing import Any

from labs.workbench.holdout import AT_RANDOM, Holdout
from labs.workbench.plan import Plan
from labs.workbench.source import Question, Reading
from labs.workbench.tuning import Method

Label = str | int | float | bool | None


@dataclass(frozen=True, repr=False)
class Search:
    """One press of the button."""

    plans: tuple[Plan, ...]  # the first was in use when it began
    method: Method
    press: int


@dataclass(repr=False)
class Choices:
    example: str = ""  # what the URL names, even once an upload has taken its place
    question: Question = field(default_factory=Question)
    reading: Reading = field(default_factory=Reading)
    relabel: dict[str, list[tuple[Label, Label]]] = field(default_factory=dict)  # by target
    holdout: Holdout = AT_RANDOM
    view: dict[str, Any] = field(default_factory=dict)  # the steps' own controls
    grid: dict[str, list[str | int]] = field(default_factory=dict)
    search: Search | None = None
    what_if: tuple[int, dict[str, str]] | None = None  # a test row, and what was typed over it


@dataclass
class Remembered:
    example: Choices = field(default_factory=Choices)
    settings: dict[str, str] = field(default_factory=dict)  # those of the last view
    worked: tuple[Choices, dict[str, str]] | None = None  # the last of both that gave a forest
    refused: bool = False  # so that forest is still on show
