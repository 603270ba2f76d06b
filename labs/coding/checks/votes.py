"""The stages "vote" and "oob"."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from .inputs import extremes, groups, random_tree, table, tables
from .judging import Answers, compare, same_class
from .running import Code
from .trees import commonest, walk


def majority(trees: list[Any], x: np.ndarray) -> list[int]:
    return commonest(walk(tree, x)[0] for tree in trees)


def check_vote(code: Code) -> None:
    mistakes: dict[str, Answers] = {
        "This is the number of votes. Return the class that got them.": (
            lambda labels: [max(Counter(labels).values())]
        ),
        "This is the largest label. Return the most common one.": lambda labels: [max(labels)],
        "This averages the labels. Classes are names, not amounts: count each one.": (
            lambda labels: [np.floor(np.mean(labels)), np.ceil(np.mean(labels))]
        ),
    }
    cases = [(kind(labels),) for labels in groups() for kind in (list, np.array)]
    otherwise = "Return the most common class."
    compare(code, "vote", cases, commonest, otherwise, mistakes, same=same_class)

    leaf, split, rng = code.ours["Leaf"], code.ours["Split"], np.random.default_rng(5)
    stumps = ([split(0, 2.0, leaf(label), leaf(0)) for label in labels] for labels in groups())
    forests = [(trees, x) for trees in stumps for x in table(1, 2.5)]
    for X, _ in [*tables(0, [8] * 15), next(extremes())]:
        trees = [random_tree(code, X, 3, rng) for _ in range(3)]
        forests += [(trees, x) for x in X]
    otherwise = "Ask every tree about x, and return the most common answer."
    compare(code, "predict_forest", forests, majority, otherwise, same=same_class)


def oob_errors(
    trees: list[Any],
    bags: list[np.ndarray],
    X: np.ndarray,
    y: np.ndarray,
    judges: Callable[[bool], bool] = lambda in_bag: not in_bag,
    out_of: Callable[[int, int], float] = lambda scored, rows: scored,
) -> list[float]:
    """One for each way that the tied votes can fall."""
    scored = surely_wrong = maybe_wrong = 0
    pairs = [(tree, set(bag.tolist())) for tree, bag in zip(trees, bags, strict=True)]
    for row, (x, label) in enumerate(zip(X, y.tolist(), strict=True)):
        if winners := majority([tree for tree, bag in pairs if judges(row in bag)], x):
            scored += 1
            surely_wrong += label not in winners
            maybe_wrong += winners != [label]
    wrong = range(surely_wrong, maybe_wrong + 1)
    return [each / out_of(scored, len(y)) for each in wrong if scored]


def mean_tree_error(trees: list[Any], bags: list[np.ndarray], *rows: Any) -> list[float]:
    errors = [oob_errors([tree], [bag], *rows) for tree, bag in zip(trees, bags, strict=True)]
    return [np.concatenate(errors).mean()]


def check_oob(code: Code) -> None:
    rng, cases = np.random.default_rng(6), []
    rows = [*tables(5, [*sorted([*range(3, 13)] * 6), 40, 300]), *[next(extremes())] * 14]
    for place, (X, y) in enumerate(rows):
        n_trees = (1, 2, 3, 5, 9, 15, 30 if len(y) < 12 else 200)[place % 7]
        trees = [random_tree(code, X, min(3, len(y) // 3), rng) for _ in range(n_trees)]
        cases.append((trees, list(rng.integers(len(y), size=(n_trees, len(y)))), X, y))
    mistakes: dict[str, Answers] = {
        "Every tree votes here, also those that learned from the row. Ask only the trees whose "
        "bag lacks the row.": partial(oob_errors, judges=lambda in_bag: True),
        "This asks the trees that saw the row. Ask those whose bag lacks it.": (
            partial(oob_errors, judges=lambda in_bag: in_bag)
        ),
        "This is the share of right answers. Return the share of wrong ones.": (
            lambda *case: [1 - error for error in oob_errors(*case)]
        ),
        "This divides by all the rows. Divide by the rows that had a tree to judge them.": (
            partial(oob_errors, out_of=lambda scored, rows: rows)
        ),
        "This is a percentage. Return a share from 0 to 1.": (
            partial(oob_errors, out_of=lambda scored, rows: scored / 100)
        ),
        "This is the mean error of single trees. For each row, let its trees vote first.": (
            mean_tree_error
        ),
    }
    traps = {
        "A row that is in every bag has no tree to judge it. Leave it out.": (
            lambda trees, bags, X, y: set(range(len(y))).intersection(*bags)
        )
    }
    otherwise = (
        "This is not the share of rows that are judged wrong by the trees that never saw them."
    )
    compare(code, "oob_error", cases, oob_errors, otherwise, mistakes, traps)
