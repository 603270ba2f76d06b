"""The forest: many trees, each on its own bag, and the mean of their answers."""

from collections.abc import Callable
from numbers import Integral
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils.class_weight import compute_sample_weight

from . import checks
from .bags import Bagging, count_draws
from .compiled import Array
from .grow import grow_trees
from .impurity import ENTROPY, GINI, SQUARED_ERROR
from .layout import LEAF, NODE, Grove, Rules, Training, make_scratch
from .ordering import rank_columns
from .threads import batches, count_threads, in_threads
from .tree import Trees
from .walk import add_votes, find_leaves


class Cancelled(Exception):
    """Raised when `cancel` says stop."""


class Forest(BaseEstimator):
    _criteria: dict[str, int]

    def fit(
        self,
        X: Any,
        y: Any,
        sample_weight: Any = None,
        *,
        progress: Callable[[int, int], object] | None = None,
        cancel: Callable[[], bool] | None = None,
    ) -> Self:
        for name in [name for name in vars(self) if name.endswith("_") and name[0] != "_"]:
            delattr(self, name)
        X = checks.check_table(self, X, fitting=True)
        n_rows, n_features = X.shape
        weights = None if sample_weight is None else checks.check_weights(sample_weight, n_rows)
        targets, n_outputs, weights = self._encode(checks.check_target(y, n_rows), weights)
        criterion = self._criteria[checks.check_choice("criterion", self.criterion, self._criteria)]
        leaf = checks.rows_meant("min_samples_leaf", self.min_samples_leaf, n_rows, 1)
        split = checks.rows_meant("min_samples_split", self.min_samples_split, n_rows, 2)
        rules = Rules(
            criterion,
            criterion == ENTROPY or (criterion == GINI and n_outputs != 2),
            checks.features_per_split(self.max_features, n_features),
            n_rows if self.max_depth is None else checks.check_count("max_depth", self.max_depth),
            max(split, 2 * leaf),
            leaf,
            checks.check_choice("splitter", self.splitter, ("best", "random")) == "random",
            bool(self.bootstrap) and getattr(self, "class_weight", None) == "balanced_subsample",
        )
        bagging = Bagging(checks.check_seed(self.random_state), n_rows, 0)
        if self.bootstrap:
            n_draws = n_rows
            if isinstance(self.max_samples, Integral):
                n_draws = checks.check_count("max_samples", self.max_samples)
            elif self.max_samples is not None:
                total = n_rows if weights is None else weights.sum()
                n_draws = max(1, int(checks.check_share("max_samples", self.max_samples) * total))
            bagging = bagging._replace(n_draws=n_draws)
            if weights is not None:
                running = weights.cumsum()
                bagging, weights = bagging._replace(chances=running / running[-1]), None
        elif self.oob_score or self.max_samples is not None:
            raise ValueError("oob_score and max_samples need bootstrap=True.")
        self.whole_draws_ = weights is None and not rules.balance_bags
        columns = X.T.copy()
        ranks = rank_columns(columns, targets, rules.by_class)
        data = Training(columns, ranks, targets, np.ones(n_rows) if weights is None else weights)
        n_trees = checks.check_count("n_estimators", self.n_estimators)

        def grow(trees: range) -> Grove:
            room = 2 * n_rows * len(trees)
            starts = np.zeros(len(trees) + 1, np.int64)
            grove = Grove(np.empty(room, NODE), np.empty((room, n_outputs)), starts)
            scratch = make_scratch(n_rows, n_features, n_outputs)
            grow_trees(trees.start, bagging, data, rules, scratch, grove)
            return Grove(
                grove.nodes[: starts[-1]].copy(), grove.values[: starts[-1]].copy(), starts
            )

        groves, jobs = [], batches(n_trees, 40_000 // n_rows)
        for trees, grove in zip(
            jobs, in_threads(grow, jobs, count_threads(self.n_jobs)), strict=True
        ):
            groves.append(grove)
            if progress:
                progress(trees.stop, n_trees)
            if cancel and cancel():
                raise Cancelled
        sizes = np.concatenate([[0], *(np.diff(grove.starts) for grove in groves)])
        self.grove_ = (
            groves[0]
            if len(groves) == 1
            else Grove(
                np.concatenate([grove.nodes for grove in groves]),
                np.concatenate([grove.values for grove in groves]),
                sizes.cumsum(),
            )
        )
        self.bagging_, self.max_features_ = bagging, rules.max_features
        if self.oob_score:
            means = self._mean_votes(X, out_of_bag=True)
            scored = ~np.isnan(means[:, 0])
            self.oob_rows_ = int(scored.sum())
            self._keep_oob(means)
            self.oob_score_ = (
                self._score(means[scored], targets[scored]) if self.oob_rows_ else np.nan
            )
        return self

    def _table(self, X: Any) -> Array:
        if "grove_" not in vars(self):
            raise NotFittedError("This forest is not fitted yet. Call fit first.")
        return checks.check_table(self, X)

    def _mean_votes(self, X: Array, out_of_bag: bool = False) -> Array:
        totals, voters = np.zeros((len(X), self.grove_.values.shape[1])), np.zeros(len(X))
        bag = np.empty(len(X) * out_of_bag, np.int32)
        hard = getattr(self, "voting", "soft") == "hard"
        add_votes(self.grove_, X, 0, len(X), hard, self.bagging_, bag, totals, voters)
        voters[voters == 0] = np.nan
        return totals / voters[:, None]

    def apply(self, X: Any) -> Array:
        X = self._table(X)
        leaves = np.empty((len(self.estimators_), len(X)), np.uint32)
        find_leaves(self.grove_, 0, X, leaves)
        return leaves.T

    def predict_trees(self, X: Any) -> Array:
        leaves = self.apply(X).T
        values = self.grove_.values.take(leaves + self.grove_.starts[:-1, None], axis=0)
        return values if hasattr(self, "classes_") else values[..., 0]

    @property
    def estimators_(self) -> Trees:
        return Trees(self)

    @property
    def bags_(self) -> Array:
        return count_draws(self.bagging_, range(len(self.estimators_)))

    @property
    def root_features_(self) -> Array:
        return self.grove_.nodes["feature"][self.grove_.starts[:-1]]

    @property
    def feature_importances_(self) -> Array:
        nodes, _, starts = self.grove_
        tree = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
        mixed, splits = nodes["weight"] * nodes["impurity"], nodes["feature"] != LEAF
        left = (nodes["left"] + starts[tree])[splits]
        gain = np.maximum(mixed[splits] - mixed[left] - mixed[left + 1], 0)
        share = gain / np.maximum(np.bincount(tree[splits], gain)[tree[splits]], 1e-300)
        total = np.bincount(nodes["feature"][splits], share, self.n_features_in_)
        return total / (total.sum() or 1.0)

    def __sklearn_is_fitted__(self) -> bool:
        return "grove_" in vars(self)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class ForestClassifier(ClassifierMixin, Forest):
    _criteria = {"gini": GINI, "entropy": ENTROPY, "log_loss": ENTROPY}

    def __init__(
        self,
        n_estimators: int = 100,
        *,
        criterion: str = "gini",
        splitter: str = "best",
        voting: str = "soft",
        max_features: float | str | None = "sqrt",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        bootstrap: bool = True,
        max_samples: float | None = None,
        class_weight: dict[Any, float] | str | None = None,
        oob_score: bool = False,
        n_jobs: int | None = None,
        random_state: Any = None,
    ) -> None:
        vars(self).update({name: value for name, value in locals().items() if name != "self"})

    def _encode(self, y: Array, weights: Array | None) -> tuple[Array, int, Array | None]:
        checks.check_choice("voting", self.voting, ("soft", "hard"))
        self.classes_, codes = checks.encode_labels(y)
        self.n_classes_ = len(self.classes_)
        rule = self.class_weight
        if rule == "balanced_subsample":
            rule = None if self.bootstrap else "balanced"
        if rule is not None:
            weights = compute_sample_weight(rule, y) * (1 if weights is None else weights)
        return codes.astype(np.float64), self.n_classes_, weights

    def _keep_oob(self, means: Array) -> None:
        self.oob_decision_function_ = means

    def _score(self, means: Array, targets: Array) -> float:
        return float((means.argmax(axis=1) == targets).mean())

    def predict_proba(self, X: Any) -> Array:
        return self._mean_votes(self._table(X))

    def predict(self, X: Any) -> Array:
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]


class ForestRegressor(RegressorMixin, Forest):
    _criteria = {"squared_error": SQUARED_ERROR}

    def __init__(
        self,
        n_estimators: int = 100,
        *,
        criterion: str = "squared_error",
        splitter: str = "best",
        max_features: float | str | None = 1.0,
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        bootstrap: bool = True,
        max_samples: float | None = None,
        oob_score: bool = False,
        n_jobs: int | None = None,
        random_state: Any = None,
    ) -> None:
        vars(self).update({name: value for name, value in locals().items() if name != "self"})

    def _encode(self, y: Array, weights: Array | None) -> tuple[Array, int, Array | None]:
        return checks.check_numbers(y), 1, weights

    def _keep_oob(self, means: Array) -> None:
        self.oob_prediction_ = means[:, 0]

    def _score(self, means: Array, targets: Array) -> float:
        return float(1 - ((means[:, 0] - targets) ** 2).mean() / (targets.var() or np.nan))

    def predict(self, X: Any) -> Array:
        return self._mean_votes(self._table(X))[:, 0]
