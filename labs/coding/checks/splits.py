"""The stages "gini" and "best-split"."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

from .inputs import extremes, groups, tables
from .judging import Answers, compare, is_number
from .running import Code

TIE = 1e-9


def impurity(y: Any) -> float:
    return 1 - sum((count / len(y)) ** 2 for count in Counter(y).values())


def check_gini(code: Code) -> None:
    mistakes: dict[str, Answers] = {
        "This is the chance that two draws are the same. Gini is 1 minus that.": (
            lambda y: [1 - impurity(y)]
        ),
        "This squares the counts. Divide each count by the number of rows first.": (
            lambda y: [1 - (1 - impurity(y)) * len(y) ** 2]
        ),
        "This is always 0. Shares add up to 1, unless you square them first.": lambda y: [0],
    }
    traps = {"This works for two classes only. Add up over every class in y.": lambda y: max(y) > 1}
    cases = [(np.array(labels),) for labels in groups()]
    otherwise = "Gini is 1 minus the sum of the squared class shares."
    compare(code, "gini", cases, lambda y: [impurity(y.tolist())], otherwise, mistakes, traps)


def weighted(left: list[int], right: list[int]) -> float:
    return len(left) * impurity(left) + len(right) * impurity(right)


def split_scores(
    X: np.ndarray,
    y: np.ndarray,
    features: Iterable[int],
    score: Callable[[list[int], list[int]], float] = weighted,
    place: Callable[[float, float], float] = lambda below, above: (below + above) / 2,
) -> dict[tuple[int, float], float]:
    scores = {}
    for feature in map(int, features):
        order = X[:, feature].argsort()
        values, labels = X[order, feature].tolist(), y[order].tolist()
        for left, (below, above) in enumerate(itertools.pairwise(values), 1):
            if below < above:
                scores[feature, place(below, above)] = score(labels[:left], labels[left:])
    return scores


def best_splits(X: np.ndarray, y: np.ndarray, features: Any, **ways: Any) -> list[Any]:
    """A pure group has no right answer: a draft may split it or not."""
    scores = split_scores(X, y, features, **ways)
    lowest = min(scores.values(), default=0)
    best = [split for split in scores if scores[split] < lowest + TIE]
    return (best or [None]) if len(features) and np.ptp(y) else []


def gainful_splits(X: np.ndarray, y: np.ndarray, features: np.ndarray) -> list[Any]:
    lowest = min(split_scores(X, y, features).values(), default=np.inf)
    return [*best_splits(X, y, features), *([None] if lowest > len(y) * impurity(y) - TIE else [])]


def same_split(answer: Any, wanted: Any, X: np.ndarray, *_rest: Any) -> bool:
    """Any threshold will do that sends the same rows left."""
    match answer, wanted:
        case [int() | np.integer() as feature, threshold], [column, at] if feature == column:
            values = X[:, column]
            return is_number(threshold) and np.array_equal(values <= threshold, values <= at)
    return answer is wanted


def check_best_split(code: Code) -> None:
    rng = np.random.default_rng(2)
    sizes = [*sorted([*range(3, 13)] * 4), *range(13, 70, 4), *range(90, 200, 13)]
    cases = [
        (X, y, rng.permutation(X.shape[1])[:count])
        for X, y in tables(7, sizes)
        for count in {X.shape[1], (X.shape[1] + 1) // 2}
    ]
    cases += [(X, y, np.arange(X.shape[1])) for X, y in extremes()]
    mistakes: dict[str, Answers] = {
        "Unweighted Gini: both sides count the same here, so a tiny pure side looks too good. "
        "Weight each side by its number of rows.": (
            partial(best_splits, score=lambda left, right: impurity(left) + impurity(right))
        ),
        "This is the split with the highest score. The lowest is the best.": (
            partial(best_splits, score=lambda left, right: -weighted(left, right))
        ),
        "This splits with < in place of ≤. A row whose value equals the threshold goes left.": (
            partial(best_splits, place=lambda below, above: above)
        ),
        "This searches every column. Search only those in features.": (
            lambda X, y, features: best_splits(X, y, range(X.shape[1]))
        ),
        "This gives up when no split lowers Gini. Split anyway: the next split may then help.": (
            gainful_splits
        ),
    }
    stuck = "No threshold can part these rows, so return None."
    traps = {stuck: lambda *case: best_splits(*case) == [None]}

    def otherwise(answer: Any, X: np.ndarray, *_rest: Any) -> str:
        match answer:
            case [int() | np.integer() as at, float(cut)] if at in np.flatnonzero(X.max(0) <= cut):
                return "This split has an empty side, which sends a tree into endless recursion."
            case None | [int() | np.integer(), _]:
                return "This is not the (feature, threshold) with the lowest weighted Gini."
        return "Return two values and no more: the column’s number as an int, then the threshold."

    compare(code, "best_split", cases, best_splits, otherwise, mistakes, traps, same_split)
