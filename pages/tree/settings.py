"""What the address holds, and the trees that it stands for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from labs import hand_tree, overfitting
from labs.hand_tree import HandTree, Split
from labs.overfitting import TEST_ROWS, TRAINING_ROWS, Errors, Rows
from pages.parts.lesson.settings import BaseSettings, Rule, choice, flag, number, seed, setting

ALL = TRAINING_ROWS - 1  # no tree on these rows has more splits
STEPS = {"cut": "One split", "grow": "Grow", "test": "Test", "greedy": "Greedy"}


@dataclass(frozen=True, eq=False)
class Splits(Rule):
    def parse(self, text: str) -> tuple[Split, ...]:
        return hand_tree.read(text)

    def spell(self, value: tuple[Split, ...]) -> str:
        return hand_tree.spell(value)

    def values(self) -> Sequence[tuple[Split, ...]]:
        return [self.parse(text) for text in (hand_tree.NO_SPLITS, "2-0-700", "0-1-5.5_1-0-660")]


@dataclass(frozen=True)
class Settings(BaseSettings):
    lasting: ClassVar = ("seed", "splits", "finished")

    step: str = choice("Step", STEPS, "cut")
    splits: tuple[Split, ...] = setting(Splits("Your splits"), ())
    draft: tuple[Split, ...] = setting(Splits("The split that you are placing"), ())
    finished: bool = flag("Finish it for me")
    example: bool = flag("Show a finished tree, if you have made no split")
    newcomer: int = number("Newcomer", 0, TEST_ROWS, 0)
    kept: int = number("Splits kept", 0, ALL, ALL)
    rows: str = choice("On the map", {"training": "Training rows", "test": "Test rows"}, "test")
    greedy: int = number("Greedy splits", 0, ALL, 1)
    seed: int = seed()

    @property
    def own(self) -> HandTree:
        """The splits made by hand, as far as they fit this seed's rows."""
        return grown(self.seed, self.splits)

    @property
    def full(self) -> HandTree:
        return _finished(self.own)

    @property
    def tree(self) -> HandTree:
        return self.full if self.finished else self.own

    @property
    def full_greedy(self) -> HandTree:
        return _finished(grown(self.seed, ()))

    @property
    def test(self) -> Rows:
        return overfitting.draw_rows(self.seed)[1]

    def errors(self, tree: HandTree) -> Errors:
        return _errors(tree, self.test)


@lru_cache(maxsize=512)
def grown(seed: int, splits: tuple[Split, ...]) -> HandTree:
    training = overfitting.draw_rows(seed)[0]
    return hand_tree.grow(training.X, training.y, splits)


_finished = lru_cache(maxsize=256)(hand_tree.finish)
_errors = lru_cache(maxsize=256)(overfitting.errors)
