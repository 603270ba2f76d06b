"""Putting a node's rows in order of one feature. Most of a fit's time is spent here.

The keys are small whole numbers, so they can be ordered without a sort, and nearly without a branch
that the processor could guess wrong. Which way is fastest depends on the node and the column.
"""

import numpy as np

from ..layout import Training
from .compiled import (
    LANES,
    Array,
    Record,
    Unsigned,
    bits_below,
    count_ones,
    lowest_one,
    signed,
    step,
)
from .scratch import Scratch

FEW = 64  # so few rows that a key and a row's place in the node fit into one int32
LAST_KEY = 2**31 - 1
ONE, SIX, LOW_SIX = np.uint64(1), np.uint64(6), np.uint64(63)  # for dividing by 64


@step
def line_up(feature: int, rows: Array, data: Training, scratch: Scratch) -> int:
    """Fill `scratch.lefts` with a running total for each distinct key.

    Returns how many there are, or 0 where all rows share one key and there is nothing to cut.
    """
    if not fetch_keys(feature, rows, data, scratch):
        return 0
    n_keys = data.n_keys[feature]
    has_ties = n_keys < len(data.X)
    crowded = has_ties and n_keys <= 6 * len(rows)
    if not crowded and len(rows) <= FEW and n_keys < LAST_KEY // FEW:
        return _line_up_few(rows, scratch)
    if not has_ties:
        return _line_up_distinct(rows, n_keys, scratch)
    for place in range(len(rows)):
        tally_row(place, rows, scratch)
    n_found = _list_tallied(n_keys, scratch) if crowded else _list_keys(len(rows), n_keys, scratch)
    add_up_tallies(n_found, scratch)
    return n_found


@step
def fetch_keys(feature: int, rows: Array, data: Training, scratch: Scratch) -> bool:
    """Copy the rows' keys into `scratch.keys`, and say whether any two differ."""
    # Scattered rows are read by row, so that their other features come into the cache with them.
    if 16 * len(rows) < len(data.keys_by_row):
        return _fetch(data.keys_by_row[:, feature], rows, scratch)
    return _fetch(data.keys[feature], rows, scratch)


@step
def _fetch(keys: Array, rows: Array, scratch: Scratch) -> bool:
    first, differences = keys[rows[0]], np.uint64(0)
    for place in range(len(rows)):
        key = scratch.keys[place] = keys[rows[place]]
        differences |= key ^ first
    return bool(differences)


@step
def _line_up_few(rows: Array, scratch: Scratch) -> int:
    """A row's place in line is the number of smaller keys, counted many at a time."""
    keys, order = scratch.keys, scratch.order
    for place in range(len(rows)):
        keys[place] = (keys[place] << SIX) + np.uint64(place)
    for spare in range(LANES):
        keys[np.uint64(len(rows) + spare)] = LAST_KEY
    for place in range(len(rows)):
        smaller = count_ones(bits_below(keys, 0, keys[place]))
        if len(rows) > LANES:
            for start in range(LANES, FEW, LANES):
                smaller += count_ones(bits_below(keys, start, keys[place])) * np.uint64(
                    start < len(rows)
                )
        order[smaller] = keys[place]
    order[len(rows)] = LAST_KEY
    weight, excess, n_found = 0.0, 0.0, np.uint64(0)
    for passed in range(len(rows)):
        place = order[passed] & LOW_SIX
        weight, excess = weight + scratch.weights[place], excess + scratch.excess[place]
        write(scratch.lefts[n_found], weight, excess, passed + 1, rows[place])
        n_found += np.uint64(order[passed] >> SIX != order[passed + 1] >> SIX)
    return signed(n_found)


@step
def _line_up_distinct(rows: Array, n_keys: int, scratch: Scratch) -> int:
    """Where no two rows share a key, the key leads straight back to its row."""
    for place in range(len(rows)):
        scratch.places[scratch.keys[place]] = place
    _list_keys(len(rows), n_keys, scratch)
    weight = excess = 0.0
    for passed in range(len(rows)):
        place = scratch.places[scratch.order[passed]]
        weight, excess = weight + scratch.weights[place], excess + scratch.excess[place]
        write(scratch.lefts[passed], weight, excess, passed + 1, rows[place])
    return len(rows)


@step
def tally_row(place: int, rows: Array, scratch: Scratch) -> None:
    tally = scratch.tallies[scratch.keys[place]]
    weight, excess = tally.weight + scratch.weights[place], tally.excess + scratch.excess[place]
    write(tally, weight, excess, tally.n_rows + 1, rows[place])


@step
def add_up_tallies(n_found: int, scratch: Scratch) -> None:
    weight, excess, n_rows = 0.0, 0.0, 0
    for place in range(n_found):
        tally = scratch.tallies[scratch.order[place]]
        weight, excess, n_rows = weight + tally.weight, excess + tally.excess, n_rows + tally.n_rows
        write(scratch.lefts[place], weight, excess, n_rows, tally.row)
        write(tally, 0.0, 0.0, 0, 0)


@step
def write(tally: Record, weight: float, excess: float, n_rows: int, row: int) -> None:
    tally.weight, tally.excess, tally.n_rows, tally.row = weight, excess, n_rows, row


@step
def _list_tallied(n_keys: int, scratch: Scratch) -> int:
    """Write the node's distinct keys into `scratch.order` by looking at every tally."""
    n_found = np.uint64(0)
    for key in range(n_keys):
        scratch.order[n_found] = key
        n_found += np.uint64(scratch.tallies[key].n_rows > 0)
    return signed(n_found)


@step
def _list_keys(n_rows: int, n_keys: int, scratch: Scratch) -> int:
    """The same list for scattered keys: set one bit for each, then read the bits in order."""
    for place in range(n_rows):
        set_bit(scratch.seen, scratch.keys[place])
    n_found = n_words = np.uint64(0)
    if n_keys // 64 < n_rows:
        for word in range(n_keys // 64 + 1):
            n_found = take_bits(scratch.seen, np.uint64(word), scratch.order, n_found)
        return signed(n_found)
    # Most words are empty: find the others by the same trick, one level up.
    for place in range(n_rows):
        set_bit(scratch.seen_words, scratch.keys[place] >> SIX)
    for word in range(n_keys // 64**2 + 1):
        n_words = take_bits(scratch.seen_words, np.uint64(word), scratch.keys, n_words)
    for place in range(n_words):
        n_found = take_bits(scratch.seen, np.uint64(scratch.keys[place]), scratch.order, n_found)
    return signed(n_found)


@step
def set_bit(words: Array, bit: Unsigned) -> None:
    words[bit >> SIX] |= ONE << (bit & LOW_SIX)


@step
def take_bits(words: Array, word: Unsigned, found: Array, n_found: Unsigned) -> Unsigned:
    """Clear a word and list its bits. Writing four at a time, needed or not, saves branches."""
    bits, words[word] = words[word], 0
    end = n_found + count_ones(bits)
    while True:
        for _ in range(4):
            found[n_found] = (word << SIX) + lowest_one(bits)
            bits &= bits - ONE
            n_found += ONE
        if not bits:
            return end
