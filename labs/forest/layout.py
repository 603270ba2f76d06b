"""The arrays that the kernels work on."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from .compiled import Array

Record = Any  # one element of an array of NODE or TALLY; its fields read as attributes
Unsigned = Any  # Numba tests every signed index for being negative, so hot loops avoid them

LEAF = -1  # the feature of a node that asks no question
SPARE = 64  # room at the end of a list for loops that work in whole rounds

NODE = np.dtype(
    [
        ("threshold", np.float64),
        ("feature", np.int32),
        ("left", np.uint32),  # counted from the tree's root; the right child is left + 1
        ("missing_left", np.uint32),
        ("n_offered", np.uint32),
        ("weight", np.float64),  # draws, unless rows are weighted
        ("impurity", np.float64),
    ],
    align=True,
)

# The sums over some rows, and one of those rows to stand for them.
TALLY = np.dtype(
    [("weight", np.float64), ("excess", np.float64), ("n_rows", np.uint32), ("row", np.uint32)],
    align=True,
)

# The sums over a stretch of keys. `swing` adds up |excess|; `bound` limits the gain of a cut in it.
BAND = np.dtype([*TALLY.descr, ("swing", np.float64), ("bound", np.float64)], align=True)
BANDS = 256


class Grove(NamedTuple):
    """Trees laid end to end: tree k owns the nodes from starts[k] up to starts[k + 1]."""

    nodes: Array
    values: Array  # (nodes, classes) class shares, or (nodes, 1) means
    starts: Array

    @property
    def n_trees(self) -> int:
        return len(self.starts) - 1


def make_grove(n_trees: int, n_nodes: int, n_outputs: int) -> Grove:
    starts = np.zeros(n_trees + 1, np.int64)
    return Grove(np.empty(n_nodes, NODE), np.empty((n_nodes, n_outputs)), starts)


def join_groves(groves: Iterable[Grove], n_trees: int, n_outputs: int) -> Grove:
    """Copy each grove as it arrives, so that the forest is never in memory twice."""
    whole, done = make_grove(n_trees, 0, n_outputs), 0
    for grove in groves:
        start = whole.starts[done]
        whole.starts[done : done + len(grove.starts)] = start + grove.starts
        done += grove.n_trees
        end = whole.starts[done]
        if end > len(whole.nodes):
            larger = make_grove(0, int(1.1 * end * n_trees / done), n_outputs)
            _copy_nodes(whole, start, larger, 0)
            whole = larger._replace(starts=whole.starts)
        _copy_nodes(grove, end - start, whole, start)
    whole.nodes.resize(whole.starts[-1], refcheck=False)
    whole.values.resize((whole.starts[-1], n_outputs), refcheck=False)
    return whole


def _copy_nodes(source: Grove, count: int, target: Grove, start: int) -> None:
    target.nodes[start : start + count].view(np.uint8)[:] = source.nodes[:count].view(np.uint8)
    target.values[start : start + count] = source.values[:count]


class Training(NamedTuple):
    X: Array
    targets: Array  # numbers to predict, or class codes
    weights: Array  # what one draw of each row weighs
    ranks: Array  # (features, rows): each value's place among the distinct values of its column
    keys: Array  # what rows are ordered by: the ranks, or ranks of (value, class) if `by_class`
    n_keys: Array  # per feature
    missing_key: Array  # per feature: the keys from here up stand for NaN
    keys_by_row: Array  # for a tall table, the keys again as (rows, features); else empty


class Rules(NamedTuple):
    seed: int
    n_outputs: int
    criterion: int
    by_class: bool  # False where one running sum can score a cut: regression and two-class Gini
    max_features: int
    max_depth: int
    min_samples_split: int
    min_samples_leaf: int
    random_cuts: bool
    balance_bags: bool


class Scratch(NamedTuple):
    """One thread's working space, used again by every node."""

    # For the tree
    row_weights: Array  # per training row: its draws times its weight
    rows: Array  # the distinct rows of the bag; every node owns a stretch of them
    waiting: Array  # nodes still to be grown: (index, start, end, depth)
    cuts: Array  # per split: (index, the row below the cut, the row above it, unused)
    cut_values: Array  # per split: the values of those two rows
    # For the node
    features: Array
    weights: Array  # per row of the node
    excess: Array  # per row of the node: its weight × (its target − the node's mean)
    counts: Array  # per class: its weight in the node
    # For the feature
    lefts: Array  # per cut: the tally of all rows to its left, with the last of them
    gains: Array  # per cut
    left_counts: Array
    # For ordering; the last four are all zero between uses
    keys: Array
    order: Array
    places: Array  # per key: where its row stands in the node
    tallies: Array  # per key
    bands: Array
    seen: Array  # one bit per key
    seen_words: Array  # one bit per word of `seen`


def make_scratch(n_rows: int, n_features: int, n_outputs: int) -> Scratch:
    return Scratch(
        row_weights=np.empty(n_rows),
        rows=np.empty(n_rows, np.uint32),
        waiting=np.empty((n_rows + 1, 4), np.int32),
        cuts=np.empty((n_rows, 4), np.int32),
        cut_values=np.empty((n_rows, 2)),
        features=np.empty(n_features, np.uint32),
        weights=np.empty(n_rows),
        excess=np.empty(n_rows),
        counts=np.empty(n_outputs),
        lefts=np.empty(n_rows, TALLY),
        gains=np.empty(n_rows),
        left_counts=np.empty(n_outputs),
        keys=np.empty(n_rows + SPARE, np.uint32),
        order=np.empty(n_rows + SPARE, np.uint32),
        places=np.empty(n_rows, np.uint32),
        tallies=np.zeros(n_rows, TALLY),
        bands=np.zeros(BANDS, BAND),
        seen=np.zeros(n_rows // 64 + 1, np.uint64),
        seen_words=np.zeros(n_rows // 64**2 + 1, np.uint64),
    )
