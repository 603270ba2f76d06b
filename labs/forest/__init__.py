"""A random forest that is small enough to read. docs/forest.md walks through it."""

from .bags import draw_bags, draw_rows
from .ensemble import Cancelled, Forest, ForestClassifier, ForestRegressor
from .importance import Importances, permutation_importance
from .impurity import Cuts, gini, score_cuts
from .tree import Node, Tree

__all__ = [
    "Cancelled",
    "Cuts",
    "Forest",
    "ForestClassifier",
    "ForestRegressor",
    "Importances",
    "Node",
    "Tree",
    "draw_bags",
    "draw_rows",
    "gini",
    "permutation_importance",
    "score_cuts",
    "warm_up",
]


def warm_up() -> None:
    """Compile every kernel, or load it from the cache."""
    X, y = [[0.0], [1.0], [2.0], [3.0]], [0, 0, 1, 1]
    forest = ForestClassifier(4, oob_score=True, random_state=0).fit(X, y)
    forest.predict_trees(X)
    forest.estimators_[0].node(0)
    score_cuts(y, y)
    draw_rows(4, seed=0)
    draw_bags(4, 1, seed=0)
