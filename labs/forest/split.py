"""Choosing a node's question: the best cut among m features drawn at random."""

import math
from typing import NamedTuple

from .chance import uniform
from .compiled import Array, signed, step
from .gains import NO_GAIN, Sweep, legal_cuts, score_sweep
from .impurity import midpoint
from .layout import LEAF, Record, Rules, Scratch, Training
from .ordering import line_up
from .screening import line_up_screened, worth_screening

TIE = 1e-10  # gains that differ by less than this share of a perfect gain are equal


class Cut(NamedTuple):
    gain: float
    feature: int
    below: int  # the rows on either side of the cut
    above: int
    threshold: float  # NaN unless it was drawn at random
    missing_left: bool


@step
def choose_split(
    node: Record, rows: Array, stream: int, data: Training, rules: Rules, scratch: Scratch
) -> Cut:
    """The best cut of m random features. If none of them can part the rows, draw more."""
    perfect = node.weight * node.impurity
    best = Cut(NO_GAIN, LEAF, 0, 0, math.nan, False)
    reset_features(scratch.features)
    for drawn in range(len(scratch.features)):
        # The order is random and a tie keeps the earlier one, so tied features win equally often.
        feature = draw_feature(scratch.features, drawn, stream)
        luck = uniform(~stream, drawn) if rules.random_cuts else 0.0
        best = try_feature(best, feature, luck, node, rows, data, rules, scratch)
        node.n_offered = max(drawn + 1, rules.max_features)
        enough = drawn + 1 >= rules.max_features and best.feature != LEAF
        if enough or best.gain >= perfect * (1 - TIE):  # nothing can beat a perfect cut
            break
    return best


@step
def try_feature(
    best: Cut,
    feature: int,
    luck: float,
    node: Record,
    rows: Array,
    data: Training,
    rules: Rules,
    scratch: Scratch,
) -> Cut:
    """This feature's best cut if that beats `best`, or else `best`."""
    if worth_screening(feature, len(rows), data, rules):
        n_groups = line_up_screened(feature, best.gain, node, rows, data, rules, scratch)
    else:
        n_groups = line_up(feature, rows, data, scratch)
    n_present = _count_present(feature, n_groups, data, scratch)
    if n_present == 0:
        return best
    first, end, threshold = 0, n_present, math.nan
    if rules.random_cuts:
        first, threshold = _random_cut(data.X[:, feature], n_present, luck, scratch)
        end = first + 1
    tie, n_missing = TIE * node.weight * node.impurity, n_groups - n_present
    for side in range(2 if n_missing else 1):  # missing values go right, then left
        sweep = Sweep(feature, first, end, n_present, side * n_missing)
        sweep = legal_cuts(sweep, len(rows), rules, scratch)
        gain = score_sweep(sweep, node, data, rules, scratch)
        if gain > best.gain + tie:
            cut = _lowest_cut(sweep, gain - tie, scratch)
            left, right = scratch.lefts[cut], scratch.lefts[cut + 1]
            # With no missing value to learn from, a later one follows most of the rows.
            missing_left = side == 1 if n_missing else 2 * left.n_rows > len(rows)
            best = Cut(gain, feature, signed(left.row), signed(right.row), threshold, missing_left)
    return best


@step
def place_thresholds(nodes: Array, data: Training, scratch: Scratch) -> None:
    """Turn the tree's cuts into thresholds. Fetching all their values in one go hides the wait."""
    cuts, values = scratch.cuts[: len(nodes) // 2], scratch.cut_values
    for split in range(len(cuts)):
        feature = nodes[cuts[split, 0]].feature
        values[split, 0] = data.X[cuts[split, 1], feature]
        values[split, 1] = data.X[cuts[split, 2], feature]
    for split in range(len(cuts)):
        node, below, above = nodes[cuts[split, 0]], values[split, 0], values[split, 1]
        if math.isnan(above):  # only the missing values go right
            node.threshold = math.inf
        elif math.isnan(node.threshold):
            node.threshold = midpoint(below, above)


@step
def reset_features(features: Array) -> None:
    for feature in range(len(features)):
        features[feature] = feature


@step
def draw_feature(features: Array, drawn: int, stream: int) -> int:
    """One more feature, without replacement: a step of the Fisher–Yates shuffle."""
    pick = drawn + int(uniform(stream, drawn) * (len(features) - drawn))
    features[drawn], features[pick] = features[pick], features[drawn]
    return signed(features[drawn])


@step
def _lowest_cut(sweep: Sweep, least_gain: float, scratch: Scratch) -> int:
    """Of the cuts that tie within one feature, the lowest wins."""
    cut = sweep.first
    while scratch.gains[cut] < least_gain:
        cut += 1
    return cut


@step
def _count_present(feature: int, n_groups: int, data: Training, scratch: Scratch) -> int:
    """How many groups come before those of the missing values."""
    missing = data.missing_key[feature]
    if missing < data.n_keys[feature]:
        while n_groups and data.keys[feature, scratch.lefts[n_groups - 1].row] >= missing:
            n_groups -= 1
    return n_groups


@step
def _random_cut(values: Array, n_present: int, luck: float, scratch: Scratch) -> tuple[int, float]:
    """Extra-Trees: a threshold anywhere between the node's lowest and highest value."""
    low, high = values[scratch.lefts[0].row], values[scratch.lefts[n_present - 1].row]
    threshold = low * (1 - luck) + high * luck
    if not low <= threshold < high:
        threshold = low
    cut, end = 0, n_present
    while end - cut > 1:
        middle = (cut + end) // 2
        cut, end = (
            (middle, end) if values[scratch.lefts[middle].row] <= threshold else (cut, middle)
        )
    return cut, threshold
