"""Whiteboard problems with fresh numbers. The labs' own code works out each answer."""

import math
import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np

from .. import oob
from ..bootstrap import LIMIT, exact_share_seen
from ..forest import gini, score_cuts
from ..gini import SAME_SCORE, Criterion, Split, splits
from ..small_table import EIGHT, SmallTable
from ..variance import variance_of_average
from ..voting import combine
from .marking import Blank, Rough, stray

LAST_PROBLEM = 99_999
UNWEIGHTED = "That is the plain mean of the two sides. Weight each by its size."
NATS = "That uses the natural logarithm. Bits need log₂."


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


def _weighed(sizes: Sequence[int], impurities: Sequence[Any]) -> Rough:
    """By each side's share, or by its size with one division at the end."""
    pairs, rows = list(zip(sizes, impurities, strict=True)), sum(sizes)
    by_shares = sum(Rough(size / rows) * impurity for size, impurity in pairs)
    return Rough(by_shares, sum(size * impurity for size, impurity in pairs) / rows)


def _score_stray(score: float, sides: Sequence[Sequence[int]]) -> float:
    def impurity(side: Sequence[int]) -> Rough:
        no, yes = (Rough(part / sum(side)) for part in side)
        return Rough(1 - no**2 - yes**2, 2 * (no * yes), 2 * no * yes)

    return stray(score, _weighed([sum(side) for side in sides], [*map(impurity, sides)]))


def _split(targets: Sequence[Sequence[int]], criterion: Criterion) -> Split:
    """Of rows with these targets on the left, and these on the right."""
    side = tuple(float(place) for place, each in enumerate(targets) for _ in each)
    columns = side, tuple(map(float, chain(*targets)))
    table = SmallTable(("side", "target"), columns, "target", criterion != "squared error")
    return splits(0, table, criterion)[0]


def _two_sides(chance: random.Random) -> list[tuple[int, int]]:
    """How many did not repay on each, and how many did."""
    sizes = chance.sample((2, 3, 4, 5, 6, 8, 10), 2)
    repaid = [chance.randint(1, sizes[0] - 1), chance.randint(0, sizes[1])]
    sides = [(size - yes, yes) for size, yes in zip(sizes, repaid, strict=True)]
    chance.shuffle(sides)
    return sides


class GiniOfSplit(Drill):
    name, topic = "Gini of a split", "trees"
    link, see = "gini?feature=debt&cut=3", "Drag a threshold and watch the Gini of each side"

    def __init__(self, chance: random.Random) -> None:
        self.sides = _two_sides(chance)
        cuts = score_cuts([0, 0, 1, 1], [0, 1, 0, 1], np.ravel(self.sides))
        self.score, before = float(cuts.scores[0]), gini(np.sum(self.sides, axis=0))
        slips = {
            UNWEIGHTED: sum(map(gini, self.sides)) / 2,
            "That is the Gini before the split.": before,
            "That is the gain: how far the Gini has fallen.": before - self.score,
            "That is 1 minus the Gini.": 1 - self.score,
        }
        tolerance = _score_stray(self.score, self.sides)
        self.blanks = [Blank("Weighted Gini", self.score, slips, tolerance=tolerance)]


def _rough_entropy(counts: Sequence[int]) -> Any:
    def term(share: float) -> Rough:
        return Rough(*(Rough(-math.log2(each)) * each for each in (share, *Rough(share).ends)))

    return sum(term(part / sum(counts)) for part in counts if part)


class InformationGain(Drill):
    name, topic = "Entropy and information gain", "trees"
    link, see = "table-splits?table=tennis", "Choose entropy, and see the arithmetic of any split"

    def __init__(self, chance: random.Random) -> None:
        self.sides = _two_sides(chance)
        self.split = _split([[0] * no + [1] * yes for no, yes in self.sides], "entropy")
        gain, after = self.split.gain, self.split.score
        self.before, both = gain + after, np.sum(self.sides, axis=0)
        before = _rough_entropy(both)
        routes = _weighed([*map(sum, self.sides)], [*map(_rough_entropy, self.sides)])
        slips = {NATS: self.before * math.log(2), "That is the Gini impurity.": gini(both)}
        gain_slips = {
            UNWEIGHTED: self.before - np.mean([each.impurity for each in self.split.groups]),
            "That is the entropy after the split. The gain is how far it has fallen.": after,
            NATS: gain * math.log(2),
        }
        self.blanks = [
            Blank("Entropy before", self.before, slips, tolerance=stray(self.before, before)),
            Blank("Information gain", gain, gain_slips, tolerance=stray(gain, before - routes)),
        ]


class RegressionSplit(Drill):
    name, topic = "A regression split", "trees"
    link, see = "table-splits?table=rents", "See every split of a table scored by squared error"

    def __init__(self, chance: random.Random) -> None:
        sizes = chance.sample((2, 3, 4, 5), 2)
        while True:
            self.sides = [chance.sample(range(4 + 5 * at, 13 + 5 * at), sizes[at]) for at in (0, 1)]
            if not any(sum(side) % len(side) for side in self.sides):  # whole means
                break
        self.split = _split(self.sides, "squared error")
        score, errors = self.split.score, [each.impurity for each in self.split.groups]
        slips = {
            UNWEIGHTED: sum(errors) / 2,
            "That is the sum of the squares. Divide it by the number of rows.": score * sum(sizes),
            "That is the squared error before the split.": score + self.split.gain,
            "That is its square root.": math.sqrt(score),
        }
        tolerance = stray(score, _weighed(sizes, [*map(Rough, errors)]))
        self.blanks = [
            Blank("The left leaf predicts", self.split.left.says, share=False),
            Blank("Mean squared error", score, slips, share=False, tolerance=tolerance),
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
        tolerance = max(_score_stray(lowest, best), _score_stray(runner_up, second))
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
        tolerance = stray(self.share, Rough(1 - 1 / self.rows) ** self.rows)
        unseen, leeway = self.share * self.trees, 0.5 + tolerance * self.trees
        self.blanks = [
            Blank("Chance that a bag misses it", self.share, slips, tolerance=tolerance),
            Blank("Trees that never see it", unseen, share=False, tolerance=leeway),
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
            "That is only the part that shrinks with B. Add the floor.": self.removable,
            "That forgets the factor 1 − ρ.": self.floor + self.spread / self.trees,
        }
        total, rho, trees = self.spread * unit.total, self.rho, self.trees
        spread, each = Rough(self.spread), Rough(self.spread / trees)
        tolerance = stray(
            total,
            self.floor + each * (1 - rho),
            spread * (rho + Rough(unit.removable)),
            each + Rough((trees - 1) / trees) * self.floor,  # as the derivation has it
            each + each * ((trees - 1) * rho),
            each * (1 + (trees - 1) * rho),
        )
        no_floor = {"Averaging leaves the floor.": 0}
        self.blanks = [
            Blank("Variance of the average", total, slips, share=False, tolerance=tolerance),
            Blank("With endless trees", self.floor, no_floor, share=False),
        ]


class VoteAgainstMean(Drill):
    name, topic = "Vote against mean", "averaging"
    link = "voting?step=rules&voters=5"
    see = "Drag the trees’ probabilities until the two rules disagree"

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
            Blank("Share that vote “repaid”", self.share, {"That is the mean.": self.mean}),
            Blank("Mean probability of “repaid”", self.mean, {"That is the vote.": self.share}),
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
        wrong, out = self.found.votes != EIGHT.y, self.found.bags == 0
        by_all = wrong.mean(axis=0) > 0.5
        of_all = len(self.found.wrong) / len(self.found.verdicts)
        slips = {
            "That counts the applicants whom no tree left out. They are not scored.": of_all,
            "That is the OOB accuracy.": 1 - self.found.error,
            "That scores single votes. Let each applicant’s trees vote first.": wrong[out].mean(),
            "That lets every tree vote. Count only the dashed votes.": by_all.mean(),
        }
        self.blanks = [Blank("OOB error", self.found.error, slips)]


# Learners' progress holds these ids, so they never change.
DRILLS: dict[str, type[Drill]] = {
    "gini": GiniOfSplit,
    "best-split": BestSplit,
    "entropy": InformationGain,
    "regression": RegressionSplit,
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
