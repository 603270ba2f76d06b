"""Every leaf is a box on the map, and a forest's surface is the mean of its trees' boxes."""

from typing import NamedTuple

import numpy as np
from numpy import ndarray

from ..forest import Forest
from ..forest.layout import LEAF
from .shapes import Shape

CELLS = 150  # along each side of a map of two features
CURVE_CELLS = 500  # along the one feature of a regression


class Regions(NamedTuple):
    boxes: ndarray  # (leaves, 4): left, bottom, right and top, from 0 to 1
    values: ndarray  # (leaves, classes) class shares, or (leaves, 1) means
    starts: ndarray  # tree k owns the leaves from starts[k] up to starts[k + 1]

    def of_tree(self, tree: int) -> "Regions":
        first, last = self.starts[tree : tree + 2]
        return Regions(self.boxes[first:last], self.values[first:last], np.array([0, last - first]))


def regions_of(forest: Forest, shape: Shape) -> Regions:
    """Hand each node's box down to its children, one level of all the trees at a time."""
    nodes, values, starts = forest.grove_.nodes, forest.grove_.values, forest.grove_.starts
    feature = nodes["feature"].astype(np.int64)
    first_child = nodes["left"] + np.repeat(starts[:-1], np.diff(starts))
    cut = np.where(
        feature, shape.up.share(nodes["threshold"]), shape.across.share(nodes["threshold"])
    )
    boxes = np.empty((len(nodes), 4))
    level = starts[:-1]
    boxes[level] = (0, 0, 1, 1)
    while len(parents := level[feature[level] != LEAF]):
        left = first_child[parents]
        boxes[left] = boxes[left + 1] = boxes[parents]
        boxes[left, 2 + feature[parents]] = boxes[left + 1, feature[parents]] = cut[parents]
        level = np.concatenate([left, left + 1])
    leaves = np.flatnonzero(feature == LEAF)
    return Regions(
        boxes[leaves], by_class(values[leaves], forest, shape), np.searchsorted(leaves, starts)
    )


def by_class(values: ndarray, forest: Forest, shape: Shape) -> ndarray:
    """A column for each of the shape's classes, also for one that the training points lack."""
    if not shape.classes or values.shape[1] == len(shape.classes):
        return values
    return values @ np.eye(len(shape.classes))[forest.classes_]


def surface(regions: Regions, shape: Shape) -> ndarray:
    """The mean answer at the middle of each cell, as (outputs, rows from the bottom, columns).

    Sending every cell down every tree would take millions of steps. Instead each box marks its four
    corners, with alternating signs, and two running sums fill all the boxes at once.
    """
    columns, rows = (CELLS, CELLS) if shape.classes else (CURVE_CELLS, 1)
    left, bottom, right, top = (regions.boxes * (columns, rows, columns, rows) + 0.5).astype(int).T
    bottom, top = bottom * (columns + 1), top * (columns + 1)
    corners = np.concatenate([bottom + left, top + right, bottom + right, top + left])
    marks = [
        np.bincount(corners, np.concatenate([each, each, -each, -each]), (rows + 1) * (columns + 1))
        for each in regions.values.T
    ]
    totals = np.reshape(marks, (-1, rows + 1, columns + 1)).cumsum(axis=1).cumsum(axis=2)
    # Single precision drops the sums' rounding errors, so a tied vote stays a tie.
    return (totals[:, :-1, :-1] / (len(regions.starts) - 1)).astype(np.float32)
