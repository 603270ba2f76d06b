"""What the address holds, and the trees that it stands for."""

from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from labs import hand_tree, overfitting
from labs.hand_tree import HandTree, Split
from labs.overfitting import TEST_ROWS, TRAINING_ROWS, Errors, Rows
from labs.pruning import PRICES
from pages.parts.lesson.settings import BaseSettings, choice, flag, number, seed, stops
from pages.parts.lesson.splits import hand_splits

ALL = TRAINING_ROWS - 1  # no tree on these rows has more splits
STEPS = {"cut": "One split", "grow": "Grow", "test": "Test", "greedy": "Greedy", "prune": "Prune"}


@dataclass(frozen=True)
class Settings(BaseSettings):
    lasting: ClassVar = ("seed", "splits", "finished")

    step: str = choice("Step", STEPS, "cut")
    splits: tuple[Split, ...] = hand_splits("Your splits")
    draft: tuple[Split, ...] = hand_splits("The split that you are placing")
    finished: bool = flag("Finish it for me")
    example: bool = flag("Show a finished tree, if you have made no split")
    newcomer: int = number("Newcomer", 0, TEST_ROWS, 0)
    kept: int = number("Splits kept", 0, ALL, ALL)
    rows: str = choice("On the map", {"training": "Training rows", "test": "Test rows"}, "test")
    greedy: int = number("Greedy splits", 0, ALL, 1)
    alpha: float = stops("Price of a leaf, α", PRICES, 0.01)
    seed: int = seed()

    def made(self) -> dict[str, str]:
        return {name: self.query()[name] for name in self.lasting} if self.splits else {}

    @property
    def whose(self) -> str:
        return "your" if self.own.splits else "the computer’s"

    @property
    def misfit(self) -> str:
        """A sentence, if the learner's splits were made for another seed's applicants."""
        made, fit = len(self.splits), len(self.own.splits)
        if fit == made:
            return ""
        how = f"your tree fits them only up to split {fit} of {made}"
        if not fit:
            how = "your first split does not fit them"
        return f"A new seed gives new applicants, and {how}. The old seed brings it all back. "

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
