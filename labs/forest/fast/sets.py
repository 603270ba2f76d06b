"""Small trees are asked about many rows at once. A set of rows has one bit for each row.

A split parts the set that reaches it, a word of bits at a time. That takes as long for every node,
so it beats walking only while a tree has few of them.
"""

from collections import namedtuple

import numpy as np

from ..layout import LEAF, Grove
from .compiled import Array, bits_below, kernel, step
from .walk import is_split, winner_of

WORD = 32  # rows
BITS = 2 ** np.arange(WORD, dtype=np.uint32)
FEWEST_ROWS, MOST_ROWS, MOST_FEATURES, MOST_NODES = 2**8, 2**15 - 1, 64, 600  # nodes in a tree

# `reach[k]` is the set in the node `waiting[k]`, and `said` has the set that gets each class.
Work = namedtuple("Work", "cuts waiting reach below said")


def suits(grove: Grove, table: Array, n_rows: int, hard: bool) -> bool:
    """Whether sets are the quicker way for some rows of the table, and each vote is a whole one."""
    if n_rows < FEWEST_ROWS or len(table) > MOST_ROWS or grove.n_outputs < 2:
        return False
    nodes = grove.nodes[grove.starts[0] : grove.starts[-1]]
    few_nodes = len(nodes) <= grove.n_trees * min(MOST_NODES, n_rows // 2)
    if not few_nodes or len(table.T) > min(grove.n_trees // 2, MOST_FEATURES):  # each is sorted
        return False
    whole = hard or not nodes["impurity"].any(where=nodes["feature"] == LEAF)
    return whole and not np.isnan(table).any()


def count_votes(grove: Grove, table: Array, lists: Array, uses: Array) -> Array:
    """(versions, rows, classes): the votes on several versions of some rows.

    Each of the `lists` names rows of the table. Version v takes feature f from list uses[v, f].
    """
    ordered = np.full((table.shape[1], len(table) + 1), -np.inf)
    n_rows, n_words = lists.shape[1], -(-lists.shape[1] // WORD)
    places = np.zeros((table.shape[1], len(lists), n_words * WORD), np.int16)
    for feature, column in enumerate(table.T):
        order, place = column.argsort(), np.empty(len(table), np.int16)
        ordered[feature, 1:], place[order] = column[order], np.arange(len(table))
        places[feature, :, :n_rows] = place[lists]
    n_nodes, size = np.diff(grove.starts).max(), len(uses) * n_words
    shapes = n_nodes, n_nodes, (n_nodes // 2 + 1, size), (len(lists), n_words)
    work = Work(*(np.empty(shape, np.uint32) for shape in (*shapes, (grove.n_outputs, size))))
    votes = np.zeros((grove.n_outputs, size, WORD), np.int32)
    _count(grove, ordered, places, uses, work, votes)
    votes[0] = grove.n_trees - votes[1:].sum(axis=0)  # so the first class need not be counted
    return votes.reshape(len(votes), len(uses), -1)[..., :n_rows].astype(float).transpose(1, 2, 0)


@kernel
def _count(
    grove: Grove, ordered: Array, places: Array, uses: Array, work: Work, votes: Array
) -> None:
    cuts, waiting, reach, below, said = work
    for tree in range(len(grove.starts) - 1):
        nodes = grove.nodes[grove.starts[tree] : grove.starts[tree + 1]]
        _count_left(nodes, ordered, cuts)
        top = waiting[0] = 0
        reach[0].fill(2**WORD - 1)
        said.fill(0)
        while top >= 0:
            node, rows = nodes[waiting[top]], reach[top]
            if is_split(node):
                asked, cut = node.feature, cuts[waiting[top]]
                _part(rows, reach[top + 1], places[asked], cut, uses[:, asked], below)
                waiting[top], waiting[top + 1], top = node.left + 1, node.left, top + 1
                continue
            label, top = winner_of(grove.values[grove.starts[tree] + waiting[top]]), top - 1
            for word in range(len(rows) if label else 0):
                said[label, word] |= rows[word]
        for label in range(1, len(said)):
            for word in range(said.shape[1]):
                bits = said[label, word]
                for bit in range(WORD):
                    votes[label, word, bit] += np.uint32(bits & BITS[bit]) != np.uint32(0)


@step
def _count_left(nodes: Array, ordered: Array, cuts: Array) -> None:
    """How many of the table's values are at most each threshold. All nodes search abreast."""
    cuts[: len(nodes)].fill(0)
    span = ordered.shape[1]
    while span > 1:
        half, span = np.uint32(span // 2), span - span // 2
        for at in range(len(nodes)):
            value = ordered[np.uint32(max(nodes[at].feature, 0)), cuts[at] + half]
            cuts[at] += half * np.uint32(value <= nodes[at].threshold)


@step
def _part(rows: Array, left: Array, places: Array, cut: int, uses: Array, below: Array) -> None:
    """Move those of the `rows` whose place in order is below the cut into `left`."""
    n_words = below.shape[1]
    for source in range(len(below)):
        for word in range(n_words):
            below[source, word] = bits_below(places[source], word * WORD, cut)
    for version in range(len(uses)):
        asked, first = below[uses[version]], np.uint64(version * n_words)
        for word in range(np.uint64(n_words)):
            going = left[first + word] = rows[first + word] & asked[word]
            rows[first + word] ^= going
