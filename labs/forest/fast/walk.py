"""Sending rows down grown trees, and adding up what the leaves say."""

import numpy as np

from ..layout import LEAF, Grove
from .compiled import Array, Record, Unsigned, kernel, signed, step

ABREAST, STRIDE = 128, 3  # rows that walk together, and their steps before those that arrived leave


@step
def is_split(node: Record) -> bool:
    return node.feature != LEAF


@step
def child_for(node: Record, value: float) -> Unsigned:
    """Left if value <= threshold; a missing value goes the way the node learned."""
    goes_right = value > node.threshold
    if np.isnan(value):
        goes_right = not node.missing_left
    return node.left + np.uint64(goes_right)


@step
def descend(nodes: Array, X: Array, rows: Array, at: Array, walking: Array) -> None:
    """Move each row from the split at[row] down to its leaf.

    All take one step before any takes the next, so the processor can work on several at once.
    A row in a leaf stays there: a leaf's "children" are nodes 0 and 1, and it never moves back.
    """
    for start in range(0, len(rows), ABREAST):
        n_walking = min(ABREAST, len(rows) - start)
        for place in range(n_walking):
            walking[place] = rows[start + place]
        while n_walking:
            for _ in range(STRIDE):
                for place in range(n_walking):
                    row = walking[place]
                    node = nodes[at[row]]
                    at[row] = max(at[row], child_for(node, X[row, np.uint32(max(node.feature, 0))]))
            n_still = np.uint64(0)
            for place in range(n_walking):
                row = walking[n_still] = walking[place]
                n_still += np.uint64(is_split(nodes[at[row]]))
            n_walking = signed(n_still)


@step
def reach_leaves(nodes: Array, X: Array, rows: Array, leaves: Array, walking: Array) -> None:
    for place in range(len(rows)):
        leaves[rows[place]] = 0
    if is_split(nodes[0]):
        descend(nodes, X, rows, leaves, walking)


@step
def list_rows(n_rows: int, may_vote: Array, tree: int, rows: Array) -> int:
    """Write the rows on which this tree may vote into `rows`, and return how many."""
    n_listed = np.uint64(0)
    for row in range(n_rows):
        rows[n_listed] = row
        n_listed += np.uint64(len(may_vote) == 0 or may_vote[tree, row])
    return signed(n_listed)


@step
def winner_of(value: Array) -> int:
    winner = 0
    for label in range(len(value)):
        winner = label if value[label] > value[winner] else winner
    return winner


@step
def add_vote(total: Array, value: Array, hard: bool, times: float) -> None:
    """A soft vote adds the leaf's class shares or mean; a hard one adds 1 to its largest class."""
    if hard:
        total[winner_of(value)] += times
    elif len(value) == 1:
        total[0] += times * value[0]
    else:
        for label in range(len(value)):
            total[label] += times * value[label]


def find_leaves(grove: Grove, X: Array) -> Array:
    """(trees, rows): the leaf that each row reaches, counted from its tree's root."""
    leaves = np.empty((grove.n_trees, len(X)), np.uint32)
    rows, walking = np.arange(len(X), dtype=np.uint32), np.empty(ABREAST, np.uint32)
    _find_leaves(grove, X, rows, leaves, walking)
    return leaves


@kernel
def _find_leaves(grove: Grove, X: Array, rows: Array, leaves: Array, walking: Array) -> None:
    for tree in range(len(leaves)):
        reach_leaves(grove.nodes[grove.starts[tree] :], X, rows, leaves[tree], walking)


def find_path(nodes: Array, row: Array) -> Array:
    """The nodes that one row passes, from the root of one tree to its leaf."""
    path = np.empty(len(nodes), np.int64)
    return path[: _trace(nodes, row, path)]


@kernel
def _trace(nodes: Array, row: Array, path: Array) -> int:
    depth = path[0] = 0
    while is_split(nodes[path[depth]]):
        node = nodes[path[depth]]
        depth += 1
        path[depth] = child_for(node, row[node.feature])
    return depth + 1
