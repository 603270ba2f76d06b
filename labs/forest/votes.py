"""Gathering the trees' answers. A row's votes add up to one total for each class, or to one sum."""

from typing import NamedTuple

import numpy as np

from .compiled import Array, kernel, signed, step
from .layout import Grove
from .walk import ABREAST, find_leaves, reach_leaves

EVERY_TREE = np.empty((0, 0), np.bool_)


class Votes(NamedTuple):
    totals: Array  # (rows, outputs)
    voters: Array  # (rows,): how many trees voted

    def add(self, more: "Votes") -> None:
        self.totals[:] += more.totals
        self.voters[:] += more.voters

    def means(self) -> Array:
        """NaN for a row on which no tree voted."""
        return self.totals / np.where(self.voters > 0, self.voters, np.nan)[..., None]


def no_votes(n_rows: int, n_outputs: int) -> Votes:
    return Votes(np.zeros((n_rows, n_outputs)), np.zeros(n_rows, np.int64))


def collect_votes(grove: Grove, X: Array, hard: bool, may_vote: Array = EVERY_TREE) -> Votes:
    """Ask every tree about every row, or only where the (trees, rows) table `may_vote` allows."""
    votes = no_votes(len(X), grove.values.shape[1])
    _collect(grove, X, hard, may_vote, votes, np.empty((3, max(len(X), ABREAST)), np.uint32))
    return votes


@kernel
def _collect(
    grove: Grove, X: Array, hard: bool, may_vote: Array, votes: Votes, work: Array
) -> None:
    rows, leaves, walking = work[0], work[1], work[2]
    for tree in range(len(grove.starts) - 1):
        nodes, values = grove.nodes[grove.starts[tree] :], grove.values[grove.starts[tree] :]
        n_rows = list_rows(len(X), may_vote, tree, rows)
        reach_leaves(nodes, X, rows[:n_rows], leaves, walking)
        for place in range(n_rows):
            row = rows[place]
            add_vote(votes.totals[row], values[leaves[row]], hard, 1.0)
            votes.voters[row] += 1


@step
def list_rows(n_rows: int, may_vote: Array, tree: int, rows: Array) -> int:
    """Write the rows on which this tree may vote into `rows`, and return how many."""
    n_listed = np.uint64(0)
    for row in range(n_rows):
        rows[n_listed] = row
        n_listed += np.uint64(len(may_vote) == 0 or may_vote[tree, row])
    return signed(n_listed)


@step
def add_vote(total: Array, value: Array, hard: bool, times: float) -> None:
    """A soft vote adds the leaf's class shares or mean; a hard one adds 1 to its largest class."""
    if hard:
        winner = 0
        for label in range(len(value)):
            winner = label if value[label] > value[winner] else winner
        total[winner] += times
    elif len(value) == 1:
        total[0] += times * value[0]
    else:
        for label in range(len(value)):
            total[label] += times * value[label]


def leaf_values(grove: Grove, X: Array, trees: range) -> Array:
    """(trees, rows, outputs): each tree's own answer."""
    roots = grove.starts[trees.start : trees.stop, None]
    return grove.values.take(roots + find_leaves(grove, X, trees), axis=0)


def as_votes(values: Array, hard: bool) -> Array:
    """What `add_vote` would add for each of these values."""
    return (
        1.0 * (values.argmax(axis=-1)[..., None] == np.arange(values.shape[-1])) if hard else values
    )
