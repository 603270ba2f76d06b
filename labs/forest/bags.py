"""The bootstrap. A bag is kept as one count per row: how often that row was drawn."""

from typing import NamedTuple

import numpy as np

from .chance import BAG, tree_stream, uniform
from .checks import check_count, check_seed
from .compiled import Array, kernel, step

EVEN_CHANCES = np.empty(0)


class Bagging(NamedTuple):
    """All it takes to draw the bag of any tree."""

    seed: int
    n_rows: int
    n_draws: int  # 0 means no bootstrap: every row once
    chances: Array = EVEN_CHANCES  # for weighted rows, the running total of their chances


def draw_rows(n_rows: int, seed: int, tree: int = 0) -> Array:
    """Draw `n_rows` rows with replacement: the bag of one tree, in the order drawn."""
    bagging = _plain_bagging(n_rows, seed)
    rows = np.empty(n_rows, np.int64)
    _list_draws(bagging, check_count("tree", tree, least=0), rows)
    return rows


def draw_bags(n_rows: int, n_bags: int, seed: int) -> Array:
    """How often each bag drew each row: the `bags_` of a forest with this seed."""
    return count_draws(_plain_bagging(n_rows, seed), range(check_count("n_bags", n_bags, least=0)))


def count_draws(bagging: Bagging, trees: range) -> Array:
    """The bags of some trees, as a (trees, rows) table."""
    fits_16_bits = bagging.n_draws < 2**15 or (
        len(bagging.chances) == 0 and bagging.n_draws <= 100 * bagging.n_rows
    )
    bags = np.empty((len(trees), bagging.n_rows), np.int16 if fits_16_bits else np.int32)
    block_size = max(1, 2**18 // bagging.n_rows)
    for first in range(0, len(trees), block_size):
        block = np.empty(bags[first : first + block_size].shape, np.int32)
        _fill_bags(bagging, trees.start + first, block)
        bags[first : first + block_size] = block
    return bags


@step
def fill_bag(bagging: Bagging, tree: int, bag: Array) -> None:
    stream = tree_stream(bagging.seed, tree, BAG)
    for row in range(len(bag)):
        bag[row] = bagging.n_draws == 0
    for draw in range(bagging.n_draws):
        bag[_pick_row(bagging, uniform(stream, draw))] += 1


@step
def _pick_row(bagging: Bagging, luck: float) -> np.uint32:
    if len(bagging.chances) == 0:
        return np.uint32(luck * bagging.n_rows)
    low, high = 0, bagging.n_rows - 1
    while low < high:
        middle = (low + high) // 2
        if luck < bagging.chances[middle]:
            high = middle
        else:
            low = middle + 1
    return np.uint32(low)


def _plain_bagging(n_rows: int, seed: int) -> Bagging:
    n_rows = check_count("n_rows", n_rows)
    return Bagging(check_seed(seed), n_rows, n_draws=n_rows)


@kernel
def _fill_bags(bagging: Bagging, first_tree: int, bags: Array) -> None:
    for offset in range(len(bags)):
        fill_bag(bagging, first_tree + offset, bags[offset])


@kernel
def _list_draws(bagging: Bagging, tree: int, rows: Array) -> None:
    stream = tree_stream(bagging.seed, tree, BAG)
    for draw in range(len(rows)):
        rows[draw] = _pick_row(bagging, uniform(stream, draw))
