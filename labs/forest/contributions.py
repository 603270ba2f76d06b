"""One prediction, broken into what each feature added along its paths."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from .checks import check_row
from .compiled import Array
from .ensemble import Forest
from .votes import as_votes
from .walk import find_path


@dataclass(frozen=True, eq=False)
class Explanation:
    """baseline + contributions.sum(axis=0) is the prediction. A classifier has one per class."""

    baseline: Any  # the mean answer of the roots, before any question
    contributions: Array  # (features, classes), or (features,) in regression
    prediction: Any


def explain(forest: Forest, x: Any) -> Explanation:
    """Each question moves a tree's answer from a node's to its child's. Credit its feature."""
    forest.require_fit()
    row = check_row(forest, x)
    nodes, values, starts = forest.grove_
    paths = [start + find_path(nodes[start:end], row) for start, end in pairwise(starts)]
    parents = np.concatenate([path[:-1] for path in paths])
    children = np.concatenate([path[1:] for path in paths])

    def answers(at: Any) -> Array:
        votes = as_votes(values[at], forest.votes_hard) / len(paths)
        return votes if hasattr(forest, "classes_") else votes[:, 0]

    moves = answers(children) - answers(parents)
    contributions = np.zeros((len(row), *moves.shape[1:]))
    np.add.at(contributions, nodes["feature"][parents], moves)
    leaves = [path[-1] for path in paths]
    return Explanation(answers(starts[:-1]).sum(axis=0), contributions, answers(leaves).sum(axis=0))
