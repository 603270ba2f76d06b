"""Sending rows down grown trees."""

import numpy as np

from .compiled import Array, kernel, signed, step
from .layout import LEAF, Grove, Record, Unsigned

ABREAST = 128  # rows that walk down a tree together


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
    """
    for start in range(0, len(rows), ABREAST):
        n_walking = min(ABREAST, len(rows) - start)
        for place in range(n_walking):
            walking[place] = rows[start + place]
        while n_walking:
            for place in range(n_walking):
                row = walking[place]
                node = nodes[at[row]]
                at[row] = child_for(node, X[row, np.uint32(node.feature)])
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


def find_leaves(grove: Grove, X: Array, trees: range) -> Array:
    """(trees, rows): the leaf that each row reaches, counted from its tree's root."""
    leaves = np.empty((len(trees), len(X)), np.uint32)
    rows, walking = np.arange(len(X), dtype=np.uint32), np.empty(ABREAST, np.uint32)
    _find_leaves(grove, trees.start, X, rows, leaves, walking)
    return leaves


@kernel
def _find_leaves(
    grove: Grove, first_tree: int, X: Array, rows: Array, leaves: Array, walking: Array
) -> None:
    for offset in range(len(leaves)):
        nodes = grove.nodes[grove.starts[first_tree + offset] :]
        reach_leaves(nodes, X, rows, leaves[offset], walking)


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
