"""Putting a node's rows in order of one feature, without sorting them again."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from .compiled import Array, kernel, step
from .layout import Scratch

ONE, SIX, LOW_SIX = np.uint64(1), np.uint64(6), np.uint64(63)


def rank_columns(columns: Array, labels: Array, by_class: bool) -> Array:
    """Number each column's distinct values from 0 up; `by_class` also parts them by label."""
    if by_class:
        by_label = labels.argsort()
        order = by_label[columns[:, by_label].argsort(axis=1, kind="stable")]
    else:
        order = columns.argsort(axis=1)
    ranks = np.empty(columns.shape, np.uint32)
    _number_values(columns, labels, by_class, np.ascontiguousarray(order), ranks)
    return ranks


@kernel
def _number_values(
    columns: Array, labels: Array, by_class: bool, order: Array, ranks: Array
) -> None:
    for feature in range(len(columns)):
        values, rank, previous = columns[feature], 0, order[feature, 0]
        for row in order[feature]:
            differs = values[row] != values[previous] and not np.isnan(values[previous])
            rank += differs or (by_class and labels[row] != labels[previous])
            ranks[feature, row], previous = rank, row


@step
def group_by_rank(ranks: Array, rows: Array, scratch: Scratch) -> Array:
    """The rows as groups of equal rank, lowest first."""
    tallies, seen, seen_words = scratch.tallies, scratch.seen, scratch.seen_words
    for row in rows:
        rank = ranks[row]
        tally = tallies[rank]
        tally.weight += scratch.weights[row]
        tally.excess += scratch.excess[row]
        tally.n_rows += 1
        tally.row = row
        word = rank >> SIX
        seen[word] |= ONE << (rank & LOW_SIX)
        seen_words[word >> SIX] |= ONE << (word & LOW_SIX)
    n_groups = np.uint64(0)
    for block in range(len(seen_words)):
        words, seen_words[block] = seen_words[block], 0
        while words:
            word = (np.uint64(block) << SIX) + trailing_zeros(words)
            words &= words - ONE
            bits, seen[word] = seen[word], 0
            while bits:
                rank = (word << SIX) + trailing_zeros(bits)
                bits &= bits - ONE
                scratch.groups[n_groups] = tallies[rank]
                tally = tallies[rank]
                tally.weight = tally.excess = tally.n_rows = 0
                n_groups += ONE
    return np.int64(n_groups)


@step
def move_missing_first(groups: Array, n_present: int) -> None:
    _reverse(groups[:n_present])
    _reverse(groups)


@step
def _reverse(groups: Array) -> None:
    for place in range(len(groups) // 2):
        one, other = groups[place], groups[len(groups) - 1 - place]
        one.weight, other.weight = other.weight, one.weight
        one.excess, other.excess = other.excess, one.excess
        one.n_rows, other.n_rows = other.n_rows, one.n_rows
        one.row, other.row = other.row, one.row
