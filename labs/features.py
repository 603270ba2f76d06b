"""Which feature do trees ask about first? Counted in a forest, and worked out over every bag."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, combinations_with_replacement

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .applicants import FEATURES, REPAID, ROWS, X
from .forest import Forest, Node, Tree, score_cuts
from .gini import SAME_SCORE
from .shown import Tabular
from .small_table import EIGHT, SmallTable

COLUMNS = range(len(FEATURES))
NO_SPLIT = len(FEATURES)  # stands in for a feature when a bag holds one class only
Counts = tuple[int, ...]  # how often each applicant was drawn


@dataclass(frozen=True, repr=False)
class Census(Tabular):
    table: SmallTable
    forest: Forest
    first: list[int]  # each tree's first feature; one past the last if it has no split

    @property
    def counts(self) -> Counter[int]:
        return Counter(self.first)

    @cached_property
    def trees(self) -> list[Tree]:
        return list(self.forest.estimators_)

    def frame(self) -> pd.DataFrame:
        names, counts = (*self.table.features, "(no split)"), self.counts
        shown = [at for at in range(len(names)) if counts[at] or at < len(names) - 1]
        index = pd.Index([names[at] for at in shown], name="first split")
        return pd.DataFrame({"trees": [counts[at] for at in shown]}, index)


def census(trees: int, bootstrap: bool, m: int, seed: int, table: SmallTable = EIGHT) -> Census:
    forest = table.forest(trees, m, seed, bootstrap)
    roots = forest.root_features_.tolist()
    return Census(table, forest, [len(table.features) if root < 0 else root for root in roots])


def mean_questions(found: Census) -> float:
    return float(np.mean([tree.node_count // 2 for tree in found.trees]))


# The rest works through every bag, which can be done for the eight applicants only.


@cache
def best_scores(counts: Counts) -> tuple[float, ...]:
    """Each feature's lowest Gini score on these draws. Infinite where it has no cut."""
    draws = np.array(counts)
    cuts = (score_cuts(X[:, column], REPAID, draws) for column in COLUMNS)
    return tuple(min(each.scores.tolist(), default=math.inf) for each in cuts)


def winners(counts: Counts, offered: tuple[int, ...]) -> list[int]:
    """The offered features that share the lowest score."""
    scores = best_scores(counts)
    lowest = min(scores[column] for column in offered)
    return [column for column in offered if scores[column] - lowest < SAME_SCORE]


def by_tie(found: Census) -> list[bool]:
    """For each tree: whether another offered feature scored just as well as its first."""
    return list(map(_won_by_tie, found.trees, map(tuple, found.forest.bags_.tolist()), found.first))


def second_best(found: Census) -> int:
    """How many first splits a hidden feature would have beaten."""
    scores = map(best_scores, map(tuple, found.forest.bags_.tolist()))
    firsts = zip(scores, found.first, strict=True)
    return sum(first != NO_SPLIT and each[first] - min(each) > SAME_SCORE for each, first in firsts)


def _won_by_tie(tree: Tree, bag: Counts, first: int) -> bool:
    if first == NO_SPLIT:
        return False
    scores = best_scores(bag)
    equals = {column for column in COLUMNS if abs(scores[column] - scores[first]) < SAME_SCORE}
    # Most winners have no equal, which saves asking the tree what it was offered.
    return len(equals) > 1 and len(equals.intersection(tree.root.offered)) > 1


@cache
def every_bag() -> dict[Counts, float]:
    """Each distinct bag of the eight, with its probability."""
    size = len(ROWS)
    bags = (tuple(map(draws.count, ROWS)) for draws in combinations_with_replacement(ROWS, size))
    orders = {bag: math.factorial(size) / math.prod(map(math.factorial, bag)) for bag in bags}
    return {bag: count / size**size for bag, count in orders.items()}


@cache
def exact_shares(bootstrap: bool, m: int) -> NDArray[np.float64]:
    """The chance of each first feature, then of no split, over every bag and every offer of m."""
    bags = every_bag() if bootstrap else {(1,) * len(ROWS): 1.0}
    chance = np.array(list(bags.values()))
    repaid = np.array(list(bags)) @ REPAID
    mixed = (repaid > 0) & (repaid < len(ROWS))
    scores = np.array([best_scores(bag) for bag in bags])[mixed]
    offers = [list(offer) for offer in combinations(COLUMNS, m)]
    shares = np.zeros(len(FEATURES) + 1)
    for offer in offers:
        wins = scores[:, offer] - scores[:, offer].min(axis=1, keepdims=True) < SAME_SCORE
        shares[offer] += chance[mixed] @ (wins / wins.sum(axis=1, keepdims=True)) / len(offers)
    shares[NO_SPLIT] = chance[~mixed].sum()
    return shares


@dataclass(frozen=True)
class Contest:
    """What one node had to choose from."""

    node: Node
    counts: Counts
    scores: tuple[float, ...]
    winners: list[int]


def contests(tree: Tree) -> list[Contest]:
    """The tree's questions, from the top down."""
    paths = [set(tree.path(X[row])) for row in ROWS]
    found = []
    waiting = [tree.root]
    for node in waiting:
        if not node.is_leaf:
            counts = tuple(int(tree.bag[row]) * (node.index in paths[row]) for row in ROWS)
            found.append(Contest(node, counts, best_scores(counts), winners(counts, node.offered)))
            waiting += [tree.node(node.left), tree.node(node.right)]
    return found
