"""Every cut of every feature on the eight applicants, and the best of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from labs.applicants import FEATURES, REPAID, ROWS, X
from labs.forest import gini, score_cuts

SAME_SCORE = 1e-9


@dataclass(frozen=True)
class Group:
    rows: tuple[int, ...]
    repaid: int
    not_repaid: int
    gini: float


@dataclass(frozen=True)
class Split:
    column: int
    threshold: float
    left: Group
    right: Group
    score: float


def group(rows: Sequence[int]) -> Group:
    repaid = int(REPAID[list(rows)].sum())
    not_repaid = len(rows) - repaid
    return Group(tuple(rows), repaid, not_repaid, gini([not_repaid, repaid]))


@cache
def splits(column: int) -> tuple[Split, ...]:
    """The splits of one feature, from the lowest threshold to the highest."""
    values = X[:, column]
    rows = sorted(ROWS, key=values.__getitem__)
    cuts = score_cuts(values, REPAID)
    return tuple(
        Split(
            column,
            float(threshold),
            left=group([row for row in rows if values[row] <= threshold]),
            right=group([row for row in rows if values[row] > threshold]),
            score=float(score),
        )
        for threshold, score in zip(cuts.thresholds, cuts.scores, strict=True)
    )


def best(among: Sequence[Split]) -> list[Split]:
    """The splits with the lowest score: more than one if they tie."""
    lowest = min(split.score for split in among)
    return [split for split in among if split.score - lowest < SAME_SCORE]


def best_of_all() -> list[Split]:
    return best([split for column in range(len(FEATURES)) for split in splits(column)])
