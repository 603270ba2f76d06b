"""Growing a tree (CART): split the rows, then split each side, until nothing is left to split."""

from .chance import node_stream
from .compiled import Array, kernel, step
from .layout import LEAF, Grove, Rules, Scratch, Training, make_grove, make_scratch
from .rows import make_leaf, partition, unpack_bag
from .split import choose_split, place_thresholds


def grow_trees(trees: range, bags: Array, data: Training, rules: Rules) -> Grove:
    """One tree on each bag."""
    n_rows, n_features = data.X.shape
    most_nodes = 2 * min(n_rows, 2 ** min(rules.max_depth, 31))
    grove = make_grove(len(trees), len(trees) * most_nodes, rules.n_outputs)
    scratch = make_scratch(n_rows, n_features, rules.n_outputs)
    _fill_grove(grove, trees.start, bags, data, rules, scratch)
    return grove


@kernel
def _fill_grove(
    grove: Grove, first_tree: int, bags: Array, data: Training, rules: Rules, scratch: Scratch
) -> None:
    for offset in range(len(bags)):
        start = grove.starts[offset]
        nodes, values = grove.nodes[start:], grove.values[start:]
        n_nodes = grow_tree(first_tree + offset, bags[offset], nodes, values, data, rules, scratch)
        grove.starts[offset + 1] = start + n_nodes


@step
def grow_tree(
    tree: int,
    bag: Array,
    nodes: Array,
    values: Array,
    data: Training,
    rules: Rules,
    scratch: Scratch,
) -> int:
    """Write one tree into `nodes` and `values`, and return its number of nodes."""
    waiting, n_waiting, n_nodes = scratch.waiting, 1, 1
    _put(waiting[0], 0, 0, unpack_bag(bag, data, rules, scratch), 0)
    while n_waiting:
        n_waiting -= 1
        index, start, end, depth = _get(waiting[n_waiting])
        node, rows = nodes[index], scratch.rows[start:end]

        # A node stays a leaf if it is pure, too deep or too small.
        make_leaf(node, values[index], rows, data, rules, scratch)
        if node.impurity <= 0 or depth >= rules.max_depth or len(rows) < rules.min_samples_split:
            continue

        # Otherwise it asks the best question that m random features allow.
        cut = choose_split(node, rows, node_stream(rules.seed, tree, index), data, rules, scratch)
        if cut.feature == LEAF:
            continue
        middle = start + partition(rows, cut, data, scratch)
        node.feature, node.threshold = cut.feature, cut.threshold
        node.missing_left, node.left = cut.missing_left, n_nodes
        _put(scratch.cuts[n_nodes // 2], index, cut.below, cut.above, 0)

        # Its two children wait for their turn.
        _put(waiting[n_waiting], n_nodes + 1, middle, end, depth + 1)
        _put(waiting[n_waiting + 1], n_nodes, start, middle, depth + 1)
        n_waiting, n_nodes = n_waiting + 2, n_nodes + 2
    place_thresholds(nodes[:n_nodes], data, scratch)
    return n_nodes


@step
def _put(task: Array, index: int, start: int, end: int, depth: int) -> None:
    task[0], task[1], task[2], task[3] = index, start, end, depth


@step
def _get(task: Array) -> tuple[int, int, int, int]:
    return task[0], task[1], task[2], task[3]
