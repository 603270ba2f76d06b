"""Gathering the trees' answers. A row's votes add up to one total for each class, or to one sum."""

from typing import NamedTuple

import numpy as np

from .fast import sets
from .fast.compiled import Array, kernel
from .fast.walk import ABREAST, add_vote, list_rows, reach_leaves
from .layout import Grove

EVERY_TREE = np.empty((0, 0), np.bool_)


class Votes(NamedTuple):
    totals: Array  # (…, rows, outputs)
    voters: Array  # (…, rows): how many trees voted

    def means(self) -> Array:
        """NaN for a row on which no tree voted."""
        return self.totals / np.where(self.voters > 0, self.voters, np.nan)[..., None]


def no_votes(*shape: int) -> Votes:
    return Votes(np.zeros(shape), np.zeros(shape[:-1], np.int64))


def tally(
    grove: Grove, X: Array, hard: bool, may_vote: Array = EVERY_TREE, by_tree: bool = False
) -> Votes:
    """Ask every tree about every row, or only where the (trees, rows) table `may_vote` allows.

    The votes are added up over the trees, unless they are wanted `by_tree`.
    """
    if not (by_tree or may_vote.size) and sets.suits(grove, X, len(X), hard):
        totals = sets.count_votes(grove, X, np.arange(len(X))[None], np.zeros_like(X[:1], np.int64))
        return Votes(totals[0].copy(), np.full(len(X), grove.n_trees))
    votes = no_votes(len(X) * (grove.n_trees if by_tree else 1), grove.n_outputs)
    _tally(grove, X, hard, may_vote, votes, np.empty((3, max(len(X), ABREAST)), np.uint32))
    if by_tree:
        return Votes(*(part.reshape(-1, len(X), *part.shape[1:]) for part in votes))
    return votes


@kernel
def _tally(grove: Grove, X: Array, hard: bool, may_vote: Array, votes: Votes, work: Array) -> None:
    rows, leaves, walking = work[0], work[1], work[2]
    for tree in range(len(grove.starts) - 1):
        nodes, values = grove.nodes[grove.starts[tree] :], grove.values[grove.starts[tree] :]
        first = np.uint64(tree * len(X) % len(votes.voters))  # 0 where the trees share the totals
        n_rows = list_rows(len(X), may_vote, tree, rows)
        reach_leaves(nodes, X, rows[:n_rows], leaves, walking)
        for place in range(n_rows):
            row = rows[place]
            add_vote(votes.totals[first + row], values[leaves[row]], hard, 1.0)
            votes.voters[first + row] += 1
