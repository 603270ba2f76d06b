"""The random forest of labs/plain_forest.py, complete and fast. docs/forest.md explains it."""

from .bags import draw_bags, draw_rows
from .ensemble import Forest
from .estimators import ForestClassifier, ForestRegressor
from .fast.threads import Cancelled
from .importance import Explanation, Importances, explain, permutation_importance
from .impurity import Cuts, gini, score_cuts
from .oob import Curve, Margins, score_curve, strength_and_correlation
from .tree import Node, Tree

__all__ = [
    "Cancelled",
    "Curve",
    "Cuts",
    "Explanation",
    "Forest",
    "ForestClassifier",
    "ForestRegressor",
    "Importances",
    "Margins",
    "Node",
    "Tree",
    "draw_bags",
    "draw_rows",
    "explain",
    "gini",
    "permutation_importance",
    "score_curve",
    "score_cuts",
    "strength_and_correlation",
    "warm_up",
]


def warm_up() -> None:
    """Compile every kernel, or load it from the cache. Those of the first labs come first."""
    X, y = [[0.0], [1.0], [2.0], [3.0]], [0, 0, 1, 1]
    score_cuts(y, y)
    draw_rows(len(y), seed=0)
    forest = ForestClassifier(4, oob_score=True, random_state=0).fit(X, y)
    forest.predict_trees(X)
    tree = forest.estimators_[0]
    tree.node(tree.path(X[0])[-1])
    permutation_importance(forest, X, y, n_repeats=1, random_state=0)
    forest.predict(X * 100)  # enough rows to be asked in sets
