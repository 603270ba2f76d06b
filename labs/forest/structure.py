"""What can be read off the nodes of all trees at once."""

import numpy as np
from scipy.sparse import csr_matrix

from .compiled import Array
from .layout import LEAF, Grove
from .split import TIE


def impurity_importances(grove: Grove, n_features: int) -> Array:
    """Each feature's share of a tree's fall in impurity, averaged over the trees."""
    splits, trees, lefts = _splits(grove)
    mixed = grove.nodes["weight"] * grove.nodes["impurity"]
    gains = mixed[splits] - mixed[lefts] - mixed[lefts + 1]
    real = gains > TIE * mixed[splits]
    splits, trees, gains = splits[real], trees[real], gains[real]
    shares = gains / np.bincount(trees, gains)[trees]
    totals = np.bincount(grove.nodes["feature"][splits], shares, minlength=n_features)
    return totals / (totals.sum() or 1.0)


def path_table(grove: Grove, leaves: Array) -> csr_matrix:
    """Mark every node from each of the (rows, trees) leaves up to its root."""
    splits, _, lefts = _splits(grove)
    parents = np.full(len(grove.nodes), -1)
    parents[lefts] = parents[lefts + 1] = splits
    rows = np.arange(len(leaves)).repeat(grove.n_trees)
    level, levels = np.stack([rows, (leaves + grove.starts[:-1]).ravel()]), []
    while level.size:
        levels.append(level)
        level = np.stack([level[0], parents[level[1]]])
        level = level[:, level[1] >= 0]
    marks = np.hstack(levels)
    return csr_matrix((np.ones(marks.shape[1], int), tuple(marks)), (len(leaves), len(parents)))


def _splits(grove: Grove) -> tuple[Array, Array, Array]:
    """The nodes that ask a question, with the tree and the left child of each."""
    splits = np.flatnonzero(grove.nodes["feature"] != LEAF)
    trees = np.arange(grove.n_trees).repeat(np.diff(grove.starts) // 2)
    return splits, trees, grove.starts[trees] + grove.nodes["left"][splits]
