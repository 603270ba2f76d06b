"""The gain of a cut: the node's weight × impurity, less the same for its two children.

Cut k of a lined-up feature has the groups 0 to k on its left. Each gain follows from running sums,
so it costs the same however many rows or classes there are.
"""

import math
from typing import NamedTuple

import numpy as np

from .compiled import step
from .impurity import ENTROPY, GINI, times_log
from .layout import Record, Rules, Scratch, Training

NO_GAIN = -math.inf  # the gain of a cut that cannot be made
SLIVER = 1e-15  # rounding must not leave the right child with less than this share of the weight


class Sweep(NamedTuple):
    """The cuts of one feature that are to be scored."""

    feature: int
    first: int
    end: int
    n_present: int  # the groups from here on hold the missing values
    n_joining: int  # how many of those join the left side: none or all


@step
def legal_cuts(sweep: Sweep, n_rows: int, rules: Rules, scratch: Scratch) -> Sweep:
    """Drop the cuts that would leave a child with too few rows."""
    lefts, first, end, least = scratch.lefts, sweep.first, sweep.end, rules.min_samples_leaf
    joining = n_rows - lefts[sweep.n_present - 1].n_rows if sweep.n_joining else 0
    while first < end and joining + lefts[first].n_rows < least:
        first += 1
    while first < end and joining + lefts[end - 1].n_rows > n_rows - least:
        end -= 1
    return Sweep(sweep.feature, first, end, sweep.n_present, sweep.n_joining)


@step
def score_sweep(
    sweep: Sweep, node: Record, data: Training, rules: Rules, scratch: Scratch
) -> float:
    """Write each cut's gain into `scratch.gains`, and return the highest."""
    if rules.by_class:
        return _gains_from_counts(sweep, node.weight, data, rules.criterion == ENTROPY, scratch)
    return _gains_from_sums(sweep, node.weight, rules, scratch)


@step
def gain_from_sums(excess: float, left: float, whole: float, rules: Rules) -> float:
    """The fall in squared error: the left side's excess² · (1 / left weight + 1 / right weight).

    It serves for two classes too, whose Gini is twice the variance of their codes, 0 and 1.
    """
    factor = 2.0 if rules.criterion == GINI else 1.0
    return factor * whole * excess * excess / (left * max(whole - left, SLIVER * whole))


@step
def _gains_from_sums(sweep: Sweep, whole: float, rules: Rules, scratch: Scratch) -> float:
    joined_weight = joined_excess = 0.0
    if sweep.n_joining:
        present = scratch.lefts[sweep.n_present - 1]
        joined_weight, joined_excess = max(whole - present.weight, 0.0), -present.excess
    best = NO_GAIN
    for cut in range(np.uint64(sweep.first), np.uint64(sweep.end)):
        left = scratch.lefts[cut].weight + joined_weight
        excess = scratch.lefts[cut].excess + joined_excess
        gain = scratch.gains[cut] = gain_from_sums(excess, left, whole, rules)
        best = max(best, gain)
    return best


@step
def _gains_from_counts(
    sweep: Sweep, whole: float, data: Training, entropy: bool, scratch: Scratch
) -> float:
    """Each group holds one class, so moving it left changes one term of each side's sum."""
    lefts, ranks = scratch.lefts, data.ranks[sweep.feature]
    left = left_terms = right_terms = 0.0
    for label in range(len(scratch.counts)):
        scratch.left_counts[label] = 0
        right_terms += _term(scratch.counts[label], entropy)
    before, best = _purity(right_terms, whole, entropy), NO_GAIN
    for cut in range(-sweep.n_joining, sweep.end):  # below 0, the missing values move over
        group = cut if cut >= 0 else sweep.n_present - 1 - cut
        moved = lefts[group].weight - (lefts[group - 1].weight if group else 0.0)
        code = np.uint32(data.targets[lefts[group].row])
        on_left = scratch.left_counts[code]
        on_right = scratch.counts[code] - on_left
        left_terms += _term(on_left + moved, entropy) - _term(on_left, entropy)
        right_terms += _term(on_right - moved, entropy) - _term(on_right, entropy)
        scratch.left_counts[code], left = on_left + moved, left + moved
        if cut >= sweep.first:
            gain = NO_GAIN
            if ranks[lefts[cut].row] != ranks[lefts[cut + 1].row]:
                right = max(whole - left, SLIVER * whole)
                gain = _purity(left_terms, left, entropy) + _purity(right_terms, right, entropy)
            scratch.gains[cut] = gain - before
            best = max(best, gain - before)
    return best


@step
def _term(count: float, entropy: bool) -> float:
    return times_log(count) if entropy else count * count


@step
def _purity(terms: float, weight: float, entropy: bool) -> float:
    """−weight × impurity, but for a part that is the same before and after any cut."""
    return terms - times_log(weight) if entropy else min(terms / weight, weight)
