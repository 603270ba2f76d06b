"""Growing a tree: draw a bag, then split nodes until they are pure or too small."""

from typing import Any

import numpy as np

from .bags import Bagging, fill_bag
from .chance import FEATURES, branch, tree_stream
from .compiled import Array, kernel, step
from .impurity import ENTROPY, SQUARED_ERROR, entropy_of, gini_of
from .layout import LEAF, Grove, Rules, Scratch, Training
from .split import choose_split
from .walk import goes_right


@kernel
def grow_trees(
    first_tree: int, bagging: Bagging, data: Training, rules: Rules, scratch: Scratch, grove: Grove
) -> None:
    """Fill the grove with trees, each grown on its own bag."""
    for offset in range(len(grove.starts) - 1):
        tree, start = first_tree + offset, grove.starts[offset]
        fill_bag(bagging, tree, scratch.bag)
        rows = scratch.rows[: _weigh_rows(data, rules, scratch)]
        stream = tree_stream(bagging.seed, tree, FEATURES)
        nodes, values = grove.nodes[start:], grove.values[start:]
        n_nodes = grow_tree(rows, data, rules, scratch, stream, nodes, values)
        grove.starts[offset + 1] = start + n_nodes


@step
def grow_tree(
    bag_rows: Array,
    data: Training,
    rules: Rules,
    scratch: Scratch,
    stream: int,
    nodes: Array,
    values: Array,
) -> int:
    """CART. Writes the tree into `nodes` and `values`, and returns its number of nodes."""
    waiting, n_waiting, n_nodes = scratch.waiting, 1, 1
    _put(waiting[0], 0, 0, len(bag_rows), 0)
    while n_waiting:
        n_waiting -= 1
        task = waiting[n_waiting]
        index, start, end, depth = task[0], task[1], task[2], task[3]
        node, rows = nodes[index], bag_rows[start:end]
        _summarise(node, values[index], rows, data, rules, scratch)
        if node.impurity <= 0 or depth >= rules.max_depth or len(rows) < rules.min_samples_split:
            continue
        choose_split(node, rows, data, rules, scratch, branch(stream, index))
        if node.feature == LEAF:
            continue
        middle = start + _partition(rows, data.columns[node.feature], node)
        node.left = n_nodes
        _put(waiting[n_waiting], n_nodes + 1, middle, end, depth + 1)
        _put(waiting[n_waiting + 1], n_nodes, start, middle, depth + 1)
        n_waiting, n_nodes = n_waiting + 2, n_nodes + 2
    return n_nodes


@step
def _put(task: Array, index: int, start: int, end: int, depth: int) -> None:
    task[0], task[1], task[2], task[3] = index, start, end, depth


@step
def _weigh_rows(data: Training, rules: Rules, scratch: Scratch) -> int:
    n_rows = 0
    for row in range(len(scratch.bag)):
        scratch.weights[row] = scratch.bag[row] * data.weights[row]
        scratch.rows[n_rows] = row
        n_rows += scratch.weights[row] > 0
    rows = scratch.rows[:n_rows]
    if rules.balance_bags:
        total = _count_classes(rows, data, scratch)
        n_classes = 0
        for count in scratch.counts:
            n_classes += count > 0
        for row in rows:
            scratch.weights[row] *= total / n_classes / scratch.counts[int(data.targets[row])]
    return n_rows


@step
def _count_classes(rows: Array, data: Training, scratch: Scratch) -> float:
    total = 0.0
    for label in range(len(scratch.counts)):
        scratch.counts[label] = 0
    for row in rows:
        scratch.counts[np.uint32(data.targets[row])] += scratch.weights[row]
        total += scratch.weights[row]
    return total


@step
def _summarise(
    node: Any, value: Array, rows: Array, data: Training, rules: Rules, scratch: Scratch
) -> None:
    node.feature, node.left, node.n_offered = LEAF, 0, 0
    node.threshold, node.missing_left = 0.0, False
    if rules.by_class:
        node.weight = _count_classes(rows, data, scratch)
        for label in range(len(value)):
            value[label] = scratch.counts[label] / node.weight
        entropy = rules.criterion == ENTROPY
        node.impurity = entropy_of(scratch.counts) if entropy else gini_of(scratch.counts)
        if value[np.uint32(data.targets[rows[0]])] == 1:
            node.impurity = 0.0
        return
    origin = data.targets[rows[0]] if rules.criterion == SQUARED_ERROR else 0.0
    weight = total = squares = 0.0
    for row in rows:
        weight += scratch.weights[row]
        total += scratch.weights[row] * (data.targets[row] - origin)
    shift = total / weight
    for row in rows:
        deviation = data.targets[row] - origin - shift
        scratch.excess[row] = scratch.weights[row] * deviation
        squares += scratch.excess[row] * deviation
    node.weight = weight
    if rules.criterion == SQUARED_ERROR:
        value[0], node.impurity = origin + shift, squares / weight
    else:
        value[0], value[1] = (weight - total) / weight, shift
        scratch.counts[0], scratch.counts[1] = weight - total, total
        node.impurity = gini_of(scratch.counts)


@step
def _partition(rows: Array, values: Array, node: Any) -> int:
    n_left = np.uint64(0)
    for place in range(len(rows)):
        row = rows[place]
        rows[place], rows[n_left] = rows[n_left], row
        n_left += np.uint64(not goes_right(node, values[row]))
    return np.int64(n_left)  # type: ignore[return-value]
