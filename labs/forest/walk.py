"""Sending rows down grown trees."""

from typing import Any

import numpy as np

from .bags import Bagging, fill_bag
from .compiled import Array, kernel, step
from .layout import LEAF, Grove


@step
def goes_right(node: Any, value: float) -> bool:
    return (value > node.threshold) | (np.isnan(value) & (not node.missing_left))


@step
def find_leaf(nodes: Array, row: Array) -> int:
    index = np.uint64(0)
    while nodes[index].feature != LEAF:
        node = nodes[index]
        index = node.left + np.uint64(goes_right(node, row[np.uint32(node.feature)]))
    return index  # type: ignore[return-value]


@kernel
def find_leaves(grove: Grove, first_tree: int, X: Array, leaves: Array) -> None:
    for offset in range(len(leaves)):
        nodes = grove.nodes[grove.starts[first_tree + offset] :]
        for row in range(len(X)):
            leaves[offset, row] = find_leaf(nodes, X[row])


@kernel
def add_votes(
    grove: Grove,
    X: Array,
    first: int,
    last: int,
    hard: bool,
    bagging: Bagging,
    bag: Array,
    totals: Array,
    voters: Array,
) -> None:
    for tree in range(len(grove.starts) - 1):
        nodes, values = grove.nodes[grove.starts[tree] :], grove.values[grove.starts[tree] :]
        if len(bag):
            fill_bag(bagging, tree, bag)
        for row in range(first, last):
            if len(bag) and bag[row]:
                continue
            value = values[find_leaf(nodes, X[row])]
            voters[row] += 1
            winner = 0
            for label in range(len(value)):
                if not hard:
                    totals[row, label] += value[label]
                elif value[label] > value[winner]:
                    winner = label
            if hard:
                totals[row, winner] += 1
