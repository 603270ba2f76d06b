"""Sort each column once. From then on a tree compares small whole numbers, not values."""

import numpy as np

from .compiled import Array, kernel
from .layout import Rules, Training
from .threads import batches, in_threads


def prepare(X: Array, targets: Array, weights: Array, rules: Rules, n_threads: int) -> Training:
    ranks, missing_rank, n_keys = _rank_columns(X.T, n_threads)
    keys = ranks
    if rules.by_class and n_keys.min() < len(X):
        keys, _, n_keys = _rank_columns(ranks * float(rules.n_outputs) + targets, n_threads)
    return Training(X, targets, weights, ranks, missing_rank, keys, n_keys)


def _rank_columns(columns: Array, n_threads: int) -> tuple[Array, Array, Array]:
    """The ranks; and for each column, how many of them stand for numbers, and how many in all."""
    ranks = np.empty(columns.shape, np.uint32)
    n_numbers, n_ranks = np.empty((2, len(columns)), np.int64)

    def rank(features: range) -> None:
        some = slice(features.start, features.stop)
        values = columns[some].copy()
        results = ranks[some], n_numbers[some], n_ranks[some]
        if not _number(values, _rough_order(values), *results):
            _number(values, values.argsort(axis=1), *results)

    list(in_threads(rank, batches(len(columns), 2**15 // columns.shape[1]), n_threads))
    return ranks, n_numbers, n_ranks


def _rough_order(columns: Array) -> Array:
    """Nearly always the argsort, and far faster: sort with the row number in the last bits."""
    bits, low_bits = columns.view(np.int64), 2 ** columns.shape[1].bit_length() - 1
    tagged = bits ^ ((bits >> 63) & (2**63 - 1))  # these integers are in the order of the floats
    tagged &= ~low_bits
    tagged |= np.arange(columns.shape[1])
    tagged.sort(axis=1)
    return tagged & low_bits


@kernel
def _number(columns: Array, order: Array, ranks: Array, n_numbers: Array, n_ranks: Array) -> bool:
    """Give each distinct value the next rank. False if `order` is not rising with NaN last."""
    for feature in range(len(columns)):
        count, previous = 0, -np.inf
        for row in order[feature]:
            value = columns[feature, row]
            if not (value >= previous or np.isnan(value)):
                return False
            count += value > previous
            ranks[feature, row] = count if np.isnan(value) else count - 1
            previous = value
        n_numbers[feature], n_ranks[feature] = count, count + np.isnan(previous)
    return True
