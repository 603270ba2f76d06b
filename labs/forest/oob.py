"""Out of bag: a tree never saw about a third of the rows, so they can test it for free."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .bags import left_out
from .checks import check_target
from .ensemble import Forest
from .estimators import ForestClassifier
from .fast.compiled import Array
from .fast.threads import Progress, batches, in_threads
from .votes import EVERY_TREE, Votes, no_votes, tally


@dataclass(frozen=True, eq=False)
class Curve:
    """Entry k is about the forest of the first k + 1 trees."""

    scores: Array  # accuracy or R²
    losses: Array  # error rate or mean squared error
    rows: Array  # how many rows were scored


def score_curve(
    forest: Forest, X: Any, y: Any, *, oob: bool = False, progress: Progress | None = None
) -> Curve:
    """The score as trees are added. With `oob`, X and y must be the training rows."""
    X, targets = read_test(forest, X, y, oob)
    so_far, parts = no_votes(1, len(X), forest.grove_.n_outputs), []
    for votes in _votes_by_tree(forest, X, forest.votes_hard, oob, progress):
        votes.totals[0] += so_far.totals[-1]
        votes.voters[0] += so_far.voters[-1]
        so_far = Votes(votes.totals.cumsum(axis=0), votes.voters.cumsum(axis=0))
        voted, losses = so_far.voters > 0, forest.sum_losses(so_far, targets)
        parts.append((forest.score_losses(losses, targets, voted), losses, voted.sum(axis=1)))
    forest.warn_of_unscored(targets, voted[-1])
    scores, losses, rows = map(np.concatenate, zip(*parts, strict=True))
    return Curve(scores, losses / np.where(rows > 0, rows, np.nan), rows)


@dataclass(frozen=True)
class Margins:
    """Breiman (2001), Theorem 2.3: error <= correlation · (1 − strength²) / strength²."""

    strength: float  # the mean margin
    correlation: float  # between the trees' margins; NaN if no tree's margin varies
    bound: float  # infinite unless the strength is positive
    rows: int  # how many rows have a vote


def strength_and_correlation(forest: ForestClassifier, X: Any, y: Any) -> Margins:
    """Breiman's estimates from the out-of-bag votes. X and y must be the training rows."""
    X, truth = read_test(forest, X, y, oob=True)
    if getattr(forest, "n_classes_", 0) < 2 or truth.min() < 0:
        raise ValueError("Margins need a classifier of two or more classes, and its own labels.")
    rows, batched = np.arange(len(X)), _votes_by_tree(forest, X, hard=True, oob=True)
    named = (np.where(some.voters, some.totals.argmax(axis=2), -1) for some in batched)
    said = np.vstack([part.astype(np.min_scalar_type(-forest.n_classes_)) for part in named])
    votes = np.stack([(said == code).sum(axis=0) for code in range(forest.n_classes_)], axis=1)
    voters, for_truth = votes.sum(axis=1), votes[rows, truth]
    forest.warn_of_unscored(truth, voters > 0)
    if not voters.any():
        raise ValueError("Every tree saw every row, so there are no out-of-bag votes.")

    # A row's margin: its share of votes for the true class, less that for the best wrong one.
    votes[rows, truth] = -1
    rival = votes.argmax(axis=1)
    margins = (for_truth - votes[rows, rival])[voters > 0] / voters[voters > 0]

    # One tree's margin on a row is +1, −1 or 0. This is its standard deviation over the rows.
    asked = (said >= 0).sum(axis=1)
    judging = asked > 0
    right, wrong = ((said == side).sum(axis=1)[judging] / asked[judging] for side in (truth, rival))
    spread = np.sqrt(right + wrong - (right - wrong) ** 2).mean()

    strength = float(margins.mean())
    correlation = float(margins.var() / spread**2) if spread > 0 else np.nan
    bound = correlation * (1 - strength**2) / strength**2 if strength > 0 else np.inf
    return Margins(strength, correlation, bound, len(margins))


def _votes_by_tree(
    forest: Forest, X: Array, hard: bool, oob: bool, progress: Progress | None = None
) -> Iterator[Votes]:
    """Each tree's own votes, for as many trees at a time as fit into the processor's cache."""

    def ask(trees: range) -> Votes:
        may_vote = left_out(forest.bagging_, trees) if oob else EVERY_TREE
        return tally(forest.grove_.only(trees), X, hard, may_vote, by_tree=True)

    jobs = batches(forest.grove_.n_trees, 2**17 // (len(X) * forest.grove_.n_outputs))
    return in_threads(ask, jobs, 1, progress)


def read_test(forest: Forest, X: Any, y: Any, oob: bool) -> tuple[Array, Array]:
    X = forest.read_rows(X)
    if oob and forest.bagging_.n_draws == 0:
        raise ValueError("Without bootstrap, no row is out of bag.")
    if oob and len(X) != forest.bagging_.n_rows:
        raise ValueError(f"Out-of-bag votes need the {forest.bagging_.n_rows} training rows.")
    return X, forest.read_targets(check_target(y, len(X)))
