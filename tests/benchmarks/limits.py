"""The experiments of the lab on a forest's limits, on our forest and on scikit-learn's."""

from functools import partial
from unittest.mock import patch

from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier, RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier

from labs.limits import bias, rare, rivals


def pair(module, work, sets, **swapped):
    def run(**changes):
        with patch.multiple(module, SETS=sets, **changes):
            return work()

    return run, partial(run, **swapped)


def comparisons():
    # Both boosters are scikit-learn's on either side, and take most of the time of the rivals.
    methods = rivals.METHODS | {
        "tree": DecisionTreeClassifier,
        "bagging": partial(RandomForestClassifier, rivals.TREES, max_features=None),
        "forest": partial(RandomForestClassifier, rivals.TREES),
        "extra": partial(ExtraTreesClassifier, rivals.TREES),
    }
    return {
        "bias and variance": pair(
            bias, partial(bias.decompose, 4, 0), 2, ForestRegressor=RandomForestRegressor
        ),
        "rare class": pair(
            rare, partial(rare.score_risks, 5, False, 0), 5, ForestClassifier=RandomForestClassifier
        ),
        "six rivals, boosting included": pair(
            rivals, partial(rivals.race, "twonorm", "noise", 0), 1, METHODS=methods
        ),
    }
