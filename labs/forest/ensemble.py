"""The forest: draw a bag for each tree, grow the tree on it, and average the trees' answers."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError

from .bags import Bagging, count_draws
from .checks import check_count, check_table, check_target, check_weights
from .fast.compiled import Array
from .fast.ranks import prepare
from .fast.threads import Cancel, Progress, batches, cancellable, in_threads
from .fast.walk import find_leaves
from .grow import grow_trees
from .impurity import TIE
from .layout import Grove, Rules, Training, join_groves
from .settings import count_threads, read_bagging, read_rules
from .tree import Trees
from .votes import Votes, no_votes, tally

BATCH_WORK = 2**18  # trees × rows × columns in a batch: some tens of milliseconds
FEWEST_ROWS, MOST_ROWS = 2**8, 2**15 - 1  # that one thread predicts at a time


@dataclass(eq=False, repr=False)
class Forest(BaseEstimator):
    """What the classifier and the regressor share. They add how to read and judge a target."""

    criteria: ClassVar[Mapping[str, int]]

    n_estimators: int = 100
    _: KW_ONLY
    splitter: str = "best"
    max_depth: int | None = None
    min_samples_split: float = 2
    min_samples_leaf: float = 1
    bootstrap: bool = True
    max_samples: float | None = None
    oob_score: bool = False
    n_jobs: int | None = None
    random_state: Any = None

    def fit(
        self,
        X: Any,
        y: Any,
        sample_weight: Any = None,
        *,
        progress: Progress | None = None,
        cancel: Cancel | None = None,
    ) -> Self:
        """Grow the trees. After each batch, `progress(done, total)` and `cancel()` are called."""
        self._forget()
        X = check_table(self, X, fitting=True)
        weights = None if sample_weight is None else check_weights(sample_weight, len(X))
        targets, n_outputs, weights = self._learn_targets(check_target(y, len(X)), weights)
        rules = read_rules(self, self.criteria, len(X), X.shape[1], n_outputs)
        bagging, weights = read_bagging(self, rules.seed, len(X), weights)
        data = prepare(X, targets, weights, rules, count_threads(self.n_jobs))

        self.grove_, oob_votes = self._grow(bagging, data, rules, cancellable(progress, cancel))
        self.bagging_, self.max_features_ = bagging, rules.max_features
        self.whole_draws_ = not rules.balance_bags and bool((weights == 1).all())
        if self.oob_score:
            self._keep_oob(oob_votes.means())
            voted, losses = oob_votes.voters > 0, self.sum_losses(oob_votes, targets)
            self.warn_of_unscored(targets, voted)
            self.oob_rows_ = int(np.count_nonzero(voted))
            self.oob_score_ = float(self.score_losses(losses, targets, voted))
        return self

    def _grow(
        self, bagging: Bagging, data: Training, rules: Rules, progress: Progress
    ) -> tuple[Grove, Votes]:
        """The trees, and their votes on the rows that they never saw."""
        n_trees, n_rows = check_count("n_estimators", self.n_estimators), len(data.X)
        oob = no_votes(n_rows, rules.n_outputs)

        def grow_batch(trees: range) -> tuple[Grove, Votes | None]:
            bags = count_draws(bagging, trees)
            grove = grow_trees(trees, bags, data, rules)
            if not self.oob_score:
                return grove, None
            return grove, tally(grove, data.X, self.votes_hard, may_vote=bags == 0)

        def groves() -> Iterator[Grove]:
            # The batches do not depend on n_jobs, so even the rounding of the sums does not.
            jobs = batches(n_trees, BATCH_WORK // (n_rows * (rules.max_features + rules.n_outputs)))
            n_threads = count_threads(self.n_jobs)
            for grove, votes in in_threads(grow_batch, jobs, n_threads, progress):
                if votes:
                    oob.totals[:] += votes.totals
                    oob.voters[:] += votes.voters
                yield grove

        return join_groves(groves(), n_trees, rules.n_outputs), oob

    def _mean_votes(self, X: Any) -> Array:
        """(rows, outputs): the forest's answer is the mean of its trees' answers."""
        X = self.read_rows(X)
        if len(X) <= FEWEST_ROWS:
            return tally(self.grove_, X, self.votes_hard).totals / self.grove_.n_trees

        def vote(rows: range) -> Array:
            return tally(self.grove_, X[rows.start : rows.stop], self.votes_hard).totals

        n_threads = count_threads(self.n_jobs)
        jobs = batches(len(X), min(max(len(X) // n_threads + 1, FEWEST_ROWS), MOST_ROWS))
        return np.concatenate(list(in_threads(vote, jobs, n_threads))) / self.grove_.n_trees

    def sum_losses(self, votes: Votes, targets: Array) -> Array:
        """The mistakes, or the squared error, on the rows that have a vote."""
        return np.where(votes.voters > 0, self.losses(votes.means(), targets), 0).sum(axis=-1)

    def warn_of_unscored(self, targets: Array, voted: Array) -> None:
        """Say so if the rows that have an out-of-bag vote cannot stand for the rest."""

    def predict_trees(self, X: Any) -> Array:
        """Each tree's answer: (trees, rows, classes) probabilities or (trees, rows) values."""
        X = self.read_rows(X)
        grove = self.grove_
        values = grove.values.take(grove.starts[:-1, None] + find_leaves(grove, X), axis=0)
        return values if hasattr(self, "classes_") else values[..., 0]

    def apply(self, X: Any) -> Array:
        """(rows, trees): the index of the leaf that each row reaches in each tree."""
        X = self.read_rows(X)
        return find_leaves(self.grove_, X).T.astype(np.int64)

    def decision_path(self, X: Any) -> tuple[csr_matrix, Array]:
        """A (rows, nodes) table of the nodes each row passes, and each tree's first column."""
        leaves, grove = self.apply(X), self.grove_
        splits, _, lefts = grove.splits()
        parents = np.full(len(grove.nodes), -1)
        parents[lefts] = parents[lefts + 1] = splits
        rows, nodes = np.indices(leaves.shape)[0].ravel(), (leaves + grove.starts[:-1]).ravel()
        levels = []
        while len(rows):  # climb from all the leaves to their roots
            levels.append((rows, nodes))
            climbing = parents[nodes] >= 0
            rows, nodes = rows[climbing], parents[nodes[climbing]]
        marks = np.hstack(levels)
        table = csr_matrix((np.ones_like(marks[0]), tuple(marks)), (len(leaves), len(parents)))
        return table, grove.starts.copy()

    def read_rows(self, X: Any) -> Array:
        """X, checked against the training table."""
        self.require_fit()
        return check_table(self, X)

    @cached_property
    def estimators_(self) -> Trees:
        self.require_fit()
        classes = getattr(self, "classes_", None)
        return Trees(self.grove_, self.bagging_, classes, self.whole_draws_, copy(self))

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
        """Each feature's share of a tree's fall in impurity, averaged over the trees."""
        self.require_fit()
        nodes, (splits, trees, lefts) = self.grove_.nodes, self.grove_.splits()
        mixed = nodes["weight"] * nodes["impurity"]
        gains = mixed[splits] - mixed[lefts] - mixed[lefts + 1]
        real = gains > TIE * mixed[splits]
        splits, trees, gains = splits[real], trees[real], gains[real]
        shares = gains / np.bincount(trees, gains)[trees]
        totals = np.bincount(nodes["feature"][splits], shares, minlength=self.n_features_in_)
        return totals / (totals.sum() or 1.0)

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
