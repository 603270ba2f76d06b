"""Whiteboard problems with fresh numbers. The labs' own code works out each answer."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import numpy as np

from .. import oob
from ..bootstrap import LIMIT, exact_share_seen
from ..forest import gini, score_cuts
from ..gini import SAME_SCORE
from ..variance import variance_of_average
from ..voting import combine
from .marking import Blank, Rounding, stray

LAST_PROBLEM = 99_999
UNWEIGHTED = "That is the plain mean of the two sides. Weight each by its size."


class Drill(ABC):
    name: str
    topic: str
    link: str
    see: str  # what the link shows
    blanks: Sequence[Blank]

    @abstractmethod
    def __init__(self, chance: random.Random) -> None: ...

    def solved_by(self, texts: Sequence[str]) -> bool:
        return len(texts) == len(self.blanks) and all(map(Blank.accepts, self.blanks, texts))


def _by_squares(side: Sequence[int], near: Rounding, far: Rounding) -> float:
    return 1 - sum(far(far(part / sum(side)) ** 2) for part in side)


def _by_product(side: Sequence[int], near: Rounding, _far: Rounding) -> float:
    return 2 * near(near(side[0] / sum(side)) * near(side[1] / sum(side)))


def _score_stray(sides: Sequence[Sequence[int]]) -> float:
    rows = sum(map(sum, sides))

    def score(impurity: Callable[..., float], near: Rounding, far: Rounding) -> float:
        parts = (near(sum(side) / rows) * near(impurity(side, near, far)) for side in sides)
        return near(sum(map(near, parts)))

    return stray(partial(score, _by_squares), partial(score, _by_product))


class GiniOfSplit(Drill):
    name, topic = "Gini of a split", "trees"
    link, see = "gini?feature=debt&cut=3", "Drag a threshold and watch the Gini of each side"

    def __init__(self, chance: random.Random) -> None:
        sizes = chance.sample((2, 3, 4, 5, 6, 8, 10), 2)
        repaid = [chance.randint(1, sizes[0] - 1), chance.randint(0, sizes[1])]
        self.sides = [(size - yes, yes) for size, yes in zip(sizes, repaid, strict=True)]
        chance.shuffle(self.sides)
        self.ginis = [gini(side) for side in self.sides]
        cuts = score_cuts([0, 0, 1, 1], [0, 1, 0, 1], np.ravel(self.sides))
        self.score = float(cuts.scores[0])
        slips = {
            UNWEIGHTED: sum(self.ginis) / 2,
            "That is the Gini before the split.": gini(np.sum(self.sides, axis=0)),
        }
        self.blanks = [
            Blank("Weighted Gini", self.score, slips, tolerance=_score_stray(self.sides))
        ]


class BestSplit(Drill):
    name, topic = "The best split", "trees"
    link, see = "gini?feature=debt&cut=5&best=1", "See every cut scored, and the best one marked"
    ROWS = 6

    def __init__(self, chance: random.Random) -> None:
        self.values = sorted(chance.sample(range(520, 800, 20), self.ROWS))
        while True:
            self.labels = [chance.randint(0, 1) for _ in self.values]
            self.cuts = score_cuts(self.values, self.labels)
            lowest, runner_up = np.sort(self.cuts.scores)[:2]
            # One winner, and no clean cut that the eye would find without any working.
            if lowest > 0 and runner_up - lowest > SAME_SCORE:
                break
        self.best = int(self.cuts.scores.argmin())
        edge = {"The right place, but a threshold is the midpoint.": self.values[self.best]}
        best, second = (
            (self.cuts.left_counts[cut], self.cuts.right_counts[cut])
            for cut in self.cuts.scores.argsort()[:2]
        )
        slips = {
            UNWEIGHTED: sum(map(gini, best)) / 2,
            "That is the score of the second best cut.": float(runner_up),
        }
        tolerance = max(_score_stray(best), _score_stray(second))
        self.blanks = [
            Blank("Best threshold", float(self.cuts.thresholds[self.best]), edge, share=False),
            Blank("Its weighted Gini", float(lowest), slips, tolerance=tolerance),
        ]


class LeftOut(Drill):
    name, topic = "The left-out share", "bootstrap"
    link, see = "bootstrap?step=many", "Draw 1,000 bags and count who is in them"

    def __init__(self, chance: random.Random) -> None:
        self.rows, self.trees = chance.randint(2, 12), chance.randrange(100, 1001, 50)
        self.share = 1 - float(exact_share_seen(self.rows))
        slips = {
            "That is the share that the bag does see.": 1 - self.share,
            "That is the limit, 1/e. So few rows fall short of it.": 1 - LIMIT,
            "That is the chance of being missed by one draw.": 1 - 1 / self.rows,
        }
        tolerance = stray(lambda near, _: near(near(1 - 1 / self.rows) ** self.rows))
        self.blanks = [
            Blank("Chance that a bag misses it", self.share, slips, tolerance=tolerance),
            Blank(
                "Trees that never see it",
                self.share * self.trees,
                share=False,
                tolerance=0.5 + tolerance * self.trees,
            ),
        ]


class VarianceOfAverage(Drill):
    name, topic = "Variance of an average", "averaging"
    link, see = "variance?rho=0.3&trees=500", "See the floor that more trees cannot lower"

    def __init__(self, chance: random.Random) -> None:
        self.rho = chance.choice((0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6))
        self.trees = chance.choice((2, 4, 5, 8, 10, 20, 25))
        self.spread = chance.choice((1, 2, 3, 4, 5, 8, 10))  # σ²
        unit = variance_of_average(self.rho, self.trees)
        self.floor, self.removable = self.spread * unit.floor, self.spread * unit.removable
        slips = {
            "That is σ²/B, which holds only for uncorrelated trees.": self.spread / self.trees,
            "That is the floor alone. Add the part that shrinks with B.": self.floor,
        }
        tolerance = stray(
            lambda near, _: near(near(unit.removable) * self.spread),
            lambda near, _: near(near(self.spread / self.trees) * (1 - self.rho)),
        )
        total = self.spread * unit.total
        self.blanks = [
            Blank("Variance of the average", total, slips, share=False, tolerance=tolerance),
            Blank(
                "With endless trees", self.floor, {"Averaging leaves the floor.": 0}, share=False
            ),
        ]


class VoteAgainstMean(Drill):
    name, topic = "Vote against mean", "averaging"
    link, see = (
        "voting?step=rules&voters=5",
        "Drag the trees’ probabilities until the two rules disagree",
    )

    def __init__(self, chance: random.Random) -> None:
        should_agree = chance.random() < 0.4
        twentieths = [step / 20 for step in range(1, 20) if step != 10]
        while True:
            self.chances = chance.choices(twentieths, k=5)
            both = combine(self.chances)
            self.votes, self.mean, self.agree = int(both.yes), float(both.mean), not both.disagree
            self.share = self.votes / both.trees
            if self.agree == should_agree and abs(self.mean - 0.5) > SAME_SCORE:
                break
        self.blanks = [
            Blank("Share of trees that vote yes", self.share, {"That is the mean.": self.mean}),
            Blank("Mean probability of yes", self.mean, {"That is the vote.": self.share}),
        ]


class OobError(Drill):
    name, topic = "OOB error from a grid", "oob"
    link, see = "oob?step=all&trees=5", "Walk through the out-of-bag votes, row by row"
    TREES = 5

    def __init__(self, chance: random.Random) -> None:
        while True:
            self.found = oob.walk_through(self.TREES, chance.randrange(2**31))
            if self.found.error is not None:
                break
        of_all = len(self.found.wrong) / len(self.found.verdicts)
        slips = {
            "That counts the applicants whom no tree left out. They are not scored.": of_all,
            "That is the OOB accuracy.": 1 - self.found.error,
        }
        self.blanks = [Blank("OOB error", self.found.error, slips)]


# Learners' progress holds these ids, so they never change.
DRILLS: dict[str, type[Drill]] = {
    "gini": GiniOfSplit,
    "best-split": BestSplit,
    "left-out": LeftOut,
    "variance": VarianceOfAverage,
    "vote": VoteAgainstMean,
    "oob": OobError,
}


@lru_cache(maxsize=512)
def pose(kind: str, problem: int) -> Drill:
    """Progress holds problem numbers, so a number must give the same problem in every release."""
    return DRILLS[kind](random.Random(f"{kind} {problem}"))


def fair_problem(kind: str, problem: int) -> int:
    """This number, or the next whose problem tells every usual mistake from the answer."""
    while not all(blank.fair for blank in pose(kind, problem).blanks):
        problem = problem % LAST_PROBLEM + 1
    return problem
