"""Out of bag: a tree never saw about a third of the rows, so they can test it for free."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .bags import count_draws
from .checks import check_target
from .compiled import Array
from .ensemble import Forest
from .estimators import ForestClassifier
from .threads import Progress, batches
from .votes import Votes, as_votes, leaf_values, no_votes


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
    so_far, parts = no_votes(len(X), forest.grove_.values.shape[1]), []
    for trees in batches(forest.grove_.n_trees, 2**17 // so_far.totals.size):
        may_vote = left_out(forest, trees) if oob else np.ones((len(trees), len(X)), bool)
        votes = as_votes(leaf_values(forest.grove_, X, trees), forest.votes_hard)
        votes *= may_vote[..., None]
        votes[0] += so_far.totals
        running = Votes(votes.cumsum(axis=0), so_far.voters + may_vote.cumsum(axis=0))
        so_far, voted = Votes(running.totals[-1], running.voters[-1]), running.voters > 0
        losses = forest.sum_losses(running, targets)
        parts.append((forest.score_losses(losses, targets, voted), losses, voted.sum(axis=1)))
        if progress is not None:
            progress(trees.stop, forest.grove_.n_trees)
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
    jobs, rows = batches(forest.grove_.n_trees, 2**17 // len(X)), np.arange(len(X))
    said = np.vstack([_oob_classes(forest, X, trees) for trees in jobs])
    votes = np.stack([(said == code).sum(axis=0) for code in range(forest.n_classes_)], axis=1)
    voters, for_truth = votes.sum(axis=1), votes[rows, truth]
    if not voters.any():
        raise ValueError("Every tree saw every row, so there are no out-of-bag votes.")

    # A row's margin: its share of votes for the true class, less that for the best wrong one.
    votes[rows, truth] = -1
    rival = votes.argmax(axis=1)
    margins = (for_truth - votes[rows, rival])[voters > 0] / voters[voters > 0]

    # One tree's margin on a row is +1, −1 or 0. This is its standard deviation over the rows.
    asked = (said >= 0).sum(axis=1)
    right, wrong = (
        (said == side).sum(axis=1)[asked > 0] / asked[asked > 0] for side in (truth, rival)
    )
    spread = np.sqrt(right + wrong - (right - wrong) ** 2).mean()

    strength = float(margins.mean())
    correlation = float(margins.var() / spread**2) if spread > 0 else np.nan
    bound = correlation * (1 - strength**2) / strength**2 if strength > 0 else np.inf
    return Margins(strength, correlation, bound, len(margins))


def _oob_classes(forest: Forest, X: Array, trees: range) -> Array:
    """(trees, rows): the class that each tree names, or −1 for a row in its bag."""
    said = leaf_values(forest.grove_, X, trees).argmax(axis=2)
    return np.where(left_out(forest, trees), said, -1).astype(
        np.min_scalar_type(-forest.n_classes_)
    )


def left_out(forest: Forest, trees: range) -> Array:
    """(trees, rows): True where a tree never drew the row."""
    return count_draws(forest.bagging_, trees) == 0


def read_test(forest: Forest, X: Any, y: Any, oob: bool) -> tuple[Array, Array]:
    X = forest.read_rows(X)
    if oob and forest.bagging_.n_draws == 0:
        raise ValueError("Without bootstrap, no row is out of bag.")
    if oob and len(X) != forest.bagging_.n_rows:
        raise ValueError(f"Out-of-bag votes need the {forest.bagging_.n_rows} training rows.")
    return X, forest.read_targets(check_target(y, len(X)))
