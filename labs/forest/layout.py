"""The arrays that the kernels work on."""

from typing import NamedTuple

import numpy as np

from .compiled import Array

LEAF = -1  # the feature of a node that asks no question

NODE = np.dtype(
    [
        ("threshold", np.float64),
        ("feature", np.int32),
        ("left", np.uint32),  # counted from the tree's root; the right child is left + 1
        ("missing_left", np.bool_),
        ("n_offered", np.uint32),
        ("weight", np.float64),  # draws, unless rows are weighted
        ("impurity", np.float64),
    ],
    align=True,
)

# The rows of a node that share one rank in a feature. No cut can part them.
GROUP = np.dtype(
    [("weight", np.float64), ("excess", np.float64), ("n_rows", np.uint32), ("row", np.uint32)],
    align=True,
)


class Grove(NamedTuple):
    """Trees laid end to end: tree k owns the nodes from starts[k] up to starts[k + 1]."""

    nodes: Array
    values: Array  # (nodes, classes) class shares, or (nodes, 1) means
    starts: Array


class Training(NamedTuple):
    columns: Array  # (features, rows)
    ranks: Array  # (features, rows): each value's place in its column; missing values come last
    targets: Array  # numbers to predict, or class codes
    weights: Array  # what one draw of each row weighs


class Rules(NamedTuple):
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

    bag: Array
    weights: Array  # per row: its draws times its weight
    excess: Array  # per row: its weight times (its target − the node's mean)
    rows: Array  # the distinct rows of the bag; every node owns a stretch of them
    waiting: Array  # nodes still to be grown: (index, start, end, depth)
    features: Array
    counts: Array  # per class: its weight in the node
    left_counts: Array
    groups: Array
    tallies: Array  # per rank: a group being added up; all zero between uses
    seen: Array  # one bit per rank
    seen_words: Array  # one bit per word of `seen`


def make_scratch(n_rows: int, n_features: int, n_outputs: int) -> Scratch:
    return Scratch(
        bag=np.empty(n_rows, np.int32),
        weights=np.empty(n_rows),
        excess=np.empty(n_rows),
        rows=np.empty(n_rows, np.uint32),
        waiting=np.empty((n_rows + 1, 4), np.int64),
        features=np.empty(n_features, np.uint32),
        counts=np.empty(n_outputs),
        left_counts=np.empty(n_outputs),
        groups=np.empty(n_rows, GROUP),
        tallies=np.zeros(n_rows, GROUP),
        seen=np.zeros(n_rows // 64 + 1, np.uint64),
        seen_words=np.zeros(n_rows // 64**2 + 1, np.uint64),
    )
