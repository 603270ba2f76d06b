"""The forest: draw a bag for each tree, grow the tree on it, and average the trees' answers."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Self

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError

from .bags import Bagging, count_draws
from .checks import check_count, check_table, check_target, check_weights
from .compiled import Array
from .grow import grow_trees
from .layout import Grove, Rules, Training, join_groves
from .ranks import prepare
from .settings import read_bagging, read_rules
from .structure import impurity_importances, path_table
from .threads import Cancel, Progress, batches, count_threads, in_threads
from .tree import Trees
from .votes import Votes, collect_votes, leaf_values, no_votes
from .walk import find_leaves

BATCH_WORK = 2**18  # trees × rows × columns in a batch: some tens of milliseconds
FEWEST_ROWS, MOST_ROWS = 2**8, 2**15  # that one thread predicts at a time


class Forest(BaseEstimator):
    """What the classifier and the regressor share. They add how to read and judge a target."""

    criteria: ClassVar[Mapping[str, int]]

    def fit(
        self,
        X: Any,
        y: Any,
        sample_weight: Any = None,
        *,
        progress: Progress | None = None,
        cancel: Cancel | None = None,
    ) -> Self:
        """Grow the trees. Between batches, `progress(done, total)` and `cancel()` are called."""
        self._forget()
        X = check_table(self, X, fitting=True)
        weights = None if sample_weight is None else check_weights(sample_weight, len(X))
        targets, n_outputs, weights = self._learn_targets(check_target(y, len(X)), weights)
        rules = read_rules(self, self.criteria, len(X), X.shape[1], n_outputs)
        bagging = read_bagging(self, rules.seed, len(X), weights)
        if weights is None or self.bootstrap:  # a bootstrap spends the weights on its draws
            weights = np.ones(len(X))
        data = prepare(X, targets, weights, rules, count_threads(self.n_jobs))

        self.grove_, oob_votes = self._grow(bagging, data, rules, progress, cancel)
        self.bagging_, self.max_features_ = bagging, rules.max_features
        self.whole_draws_ = not rules.balance_bags and bool((weights == 1).all())
        if self.oob_score:
            self._keep_oob(oob_votes.means())
            voted, losses = oob_votes.voters > 0, self.sum_losses(oob_votes, targets)
            self.oob_rows_ = int(np.count_nonzero(voted))
            self.oob_score_ = float(self.score_losses(losses, targets, voted))
        return self

    def _grow(
        self,
        bagging: Bagging,
        data: Training,
        rules: Rules,
        progress: Progress | None,
        cancel: Cancel | None,
    ) -> tuple[Grove, Votes]:
        """The trees, and their votes on the rows that they never saw."""
        n_trees, n_rows = check_count("n_estimators", self.n_estimators), len(data.X)
        oob = no_votes(n_rows, rules.n_outputs)

        def grow_batch(trees: range) -> tuple[Grove, Votes | None]:
            bags = count_draws(bagging, trees)
            grove = grow_trees(trees, bags, data, rules)
            if not self.oob_score:
                return grove, None
            return grove, collect_votes(grove, data.X, self.votes_hard, may_vote=bags == 0)

        def groves() -> Iterator[Grove]:
            # The batches do not depend on n_jobs, so even the rounding of the sums does not.
            jobs = batches(n_trees, BATCH_WORK // (n_rows * (rules.max_features + rules.n_outputs)))
            n_threads = count_threads(self.n_jobs)
            for grove, votes in in_threads(grow_batch, jobs, n_threads, progress, cancel):
                if votes:
                    oob.add(votes)
                yield grove

        return join_groves(groves(), n_trees, rules.n_outputs), oob

    def _mean_votes(self, X: Any) -> Array:
        """(rows, outputs): the forest's answer is the mean of its trees' answers."""
        X = self.read_rows(X)

        def vote(rows: range) -> Array:
            return collect_votes(self.grove_, X[rows.start : rows.stop], self.votes_hard).totals

        n_threads = count_threads(self.n_jobs)
        jobs = batches(len(X), min(max(len(X) // n_threads + 1, FEWEST_ROWS), MOST_ROWS))
        return np.concatenate(list(in_threads(vote, jobs, n_threads))) / self.grove_.n_trees

    def sum_losses(self, votes: Votes, targets: Array) -> Array:
        """The mistakes, or the squared error, on the rows that have a vote."""
        return np.where(votes.voters > 0, self.losses(votes.means(), targets), 0).sum(axis=-1)

    def predict_trees(self, X: Any) -> Array:
        """Each tree's answer: (trees, rows, classes) probabilities or (trees, rows) values."""
        X = self.read_rows(X)
        values = leaf_values(self.grove_, X, range(self.grove_.n_trees))
        return values if hasattr(self, "classes_") else values[..., 0]

    def apply(self, X: Any) -> Array:
        """(rows, trees): the index of the leaf that each row reaches in each tree."""
        X = self.read_rows(X)
        return find_leaves(self.grove_, X, range(self.grove_.n_trees)).T.astype(np.int64)

    def decision_path(self, X: Any) -> tuple[csr_matrix, Array]:
        """A (rows, nodes) table of the nodes each row passes, and each tree's first column."""
        leaves = self.apply(X)
        return path_table(self.grove_, leaves), self.grove_.starts.copy()

    def read_rows(self, X: Any) -> Array:
        """X, checked against the training table."""
        self.require_fit()
        return check_table(self, X)

    @property
    def estimators_(self) -> Trees:
        self.require_fit()
        return Trees(self)

    @property
    def bags_(self) -> Array:
        """(trees, rows): how often each tree drew each row. Drawn again from the seed."""
        self.require_fit()
        return count_draws(self.bagging_, range(self.grove_.n_trees))

    @property
    def root_features_(self) -> Array:
        """The feature of each tree's first question; −1 for a tree that asks none."""
        self.require_fit()
        return self.grove_.nodes["feature"][self.grove_.starts[:-1]]

    @property
    def feature_importances_(self) -> Array:
        self.require_fit()
        return impurity_importances(self.grove_, self.n_features_in_)

    @property
    def votes_hard(self) -> bool:
        return False

    def _forget(self) -> None:
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)

    def require_fit(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit first.")

    def __sklearn_is_fitted__(self) -> bool:
        return "grove_" in vars(self)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
