"""Choosing a node's question: the best cut among m features drawn at random."""

import math
from typing import Any, NamedTuple

import numpy as np

from .chance import uniform
from .compiled import Array, step
from .impurity import ENTROPY, GINI, midpoint, times_log
from .layout import LEAF, Rules, Scratch, Training
from .ordering import group_by_rank, move_missing_first

TIE = 1e-12  # gains closer than this share of the node's impurity are equal


class Cut(NamedTuple):
    gain: float  # the fall in weight × impurity
    feature: int
    below: float  # the values on either side
    above: float
    missing_left: bool


@step
def choose_split(
    node: Any, rows: Array, data: Training, rules: Rules, scratch: Scratch, stream: int
) -> None:
    """Write the best question into `node`. It stays a leaf if no feature can part its rows."""
    perfect = node.weight * node.impurity
    best = Cut(-math.inf, LEAF, 0.0, 0.0, False)
    reset_features(scratch.features)
    drawn = 0
    while drawn < len(scratch.features) and (drawn < rules.max_features or best.feature == LEAF):
        feature = np.int64(draw_feature(scratch.features, drawn, stream))
        drawn += 1
        values = data.columns[feature]
        groups = scratch.groups[: group_by_rank(data.ranks[feature], rows, scratch)]
        n_present = len(groups)
        while n_present > 0 and np.isnan(values[groups[n_present - 1].row]):
            n_present -= 1
        if n_present == 0:
            continue
        first, last, threshold = 0, len(groups) - 1, math.nan
        if rules.random_cuts:
            low, high = values[groups[0].row], values[groups[n_present - 1].row]
            luck = uniform(~stream, drawn)
            threshold = low * (1 - luck) + high * luck
            if not low <= threshold < high:
                threshold = low
            while first + 1 < n_present and values[groups[first + 1].row] <= threshold:
                first += 1
            last = min(first + 1, last)
        for side in range(1 + (n_present < len(groups))):
            if side:
                move_missing_first(groups, n_present)
                first += len(groups) - n_present
                last = min(last + len(groups) - n_present, len(groups) - 1)
            floor, margin = best.gain + TIE * perfect, TIE * perfect
            if rules.by_class:
                gain, place, n_left = _scan_classes(
                    groups,
                    values,
                    first,
                    last,
                    node,
                    len(rows),
                    data,
                    rules,
                    scratch,
                    floor,
                    margin,
                )
            else:
                gain, place, n_left = _scan_sums(
                    groups, first, last, node, len(rows), rules, floor, margin
                )
            if place >= 0:
                below, above = values[groups[place].row], values[groups[place + 1].row]
                if rules.random_cuts and not np.isnan(above):
                    below = above = threshold
                to_left = side == 1 if n_present < len(groups) else 2 * n_left > len(rows)
                best = Cut(gain, feature, below, above, to_left)
        if best.gain >= perfect * (1 - TIE):
            break
    node.feature, node.missing_left = best.feature, best.missing_left
    node.n_offered = max(drawn, rules.max_features)
    if np.isnan(best.above):
        node.threshold = math.inf
    elif best.below == best.above:
        node.threshold = best.below
    else:
        node.threshold = midpoint(best.below, best.above)


@step
def reset_features(features: Array) -> None:
    for feature in range(len(features)):
        features[feature] = feature


@step
def draw_feature(features: Array, drawn: int, stream: int) -> int:
    """One more feature, without replacement: a step of the Fisher–Yates shuffle."""
    pick = drawn + int(uniform(stream, drawn) * (len(features) - drawn))
    features[drawn], features[pick] = features[pick], features[drawn]
    return features[drawn]


@step
def _scan_sums(groups, first, last, node, n_rows, rules, floor, margin):  # type: ignore
    scale = node.weight * (2.0 if rules.criterion == GINI else 1.0)
    weight = excess = 0.0
    n_left, best, best_place, best_left = 0, 0.0, -1, 0
    for place in range(last):
        group = groups[place]
        weight += group.weight
        excess += group.excess
        n_left += group.n_rows
        top, bottom = scale * excess * excess, weight * (node.weight - weight)
        if top > floor * bottom and place >= first:
            if min(n_left, n_rows - n_left) >= rules.min_samples_leaf:
                best, best_place, best_left = top / bottom, place, n_left
                floor = best + margin
    return best, best_place, best_left


@step
def _scan_classes(groups, values, first, last, node, n_rows, data, rules, scratch, floor, margin):  # type: ignore
    entropy = rules.criterion == ENTROPY
    weight = left_terms = right_terms = 0.0
    for label in range(len(scratch.counts)):
        scratch.left_counts[label] = 0
        right_terms += _term(scratch.counts[label], entropy)
    before = _purity(right_terms, node.weight, entropy)
    n_left, best, best_place, best_left = 0, 0.0, -1, 0
    for place in range(last):
        group = groups[place]
        code = np.uint32(data.targets[group.row])
        left = scratch.left_counts[code]
        right = scratch.counts[code] - left
        left_terms += _term(left + group.weight, entropy) - _term(left, entropy)
        right_terms += _term(right - group.weight, entropy) - _term(right, entropy)
        scratch.left_counts[code] += group.weight
        weight += group.weight
        n_left += group.n_rows
        below, above = values[group.row], values[groups[place + 1].row]
        if below == above or np.isnan(below):
            continue
        gain = _purity(left_terms, weight, entropy) - before
        gain += _purity(right_terms, node.weight - weight, entropy)
        if gain > floor and place >= first:
            if min(n_left, n_rows - n_left) >= rules.min_samples_leaf:
                best, best_place, best_left = gain, place, n_left
                floor = best + margin
    return best, best_place, best_left


@step
def _term(count: float, entropy: bool) -> float:
    return times_log(count) if entropy else count * count


@step
def _purity(terms: float, weight: float, entropy: bool) -> float:
    return terms - times_log(weight) if entropy else terms / weight
