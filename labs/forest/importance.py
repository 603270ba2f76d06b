"""What a forest relies on: over many rows by shuffling a column, or for one row along its paths."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from sklearn.base import is_classifier

from .bags import left_out
from .checks import check_choice, check_count, check_row, check_seed
from .ensemble import Forest
from .fast import sets
from .fast.compiled import Array
from .fast.shuffles import Shuffles, revote
from .fast.threads import Cancel, Progress, batches, cancellable, in_threads
from .fast.walk import find_path
from .oob import read_test
from .settings import count_threads
from .votes import EVERY_TREE, Votes, tally


@dataclass(frozen=True, eq=False)
class Importances:
    importances: Array  # (columns or groups, repeats): how much worse the score became
    importances_mean: Array
    importances_std: Array
    baseline: float  # the score before any shuffle
    shuffles: Array  # (repeats, rows): the row whose value each row was given


def permutation_importance(
    forest: Forest,
    X: Any,
    y: Any,
    n_repeats: int = 5,
    random_state: Any = None,
    *,
    groups: Sequence[Sequence[int]] | None = None,
    oob: bool = False,
    scoring: str | None = None,
    progress: Progress | None = None,
    cancel: Cancel | None = None,
) -> Importances:
    """How much worse the score is with one column shuffled, for each column and each repeat.

    That is the fall in accuracy or R², or with `scoring="brier"` the rise in the Brier score.
    The columns of one of the `groups` are shuffled together. With `oob`, X and y must be the
    training rows, and each is judged only by the trees that left it out.
    """
    X, targets = read_test(forest, X, y, oob)
    check_choice("scoring", scoring, (None, "brier") if is_classifier(forest) else (None,))
    sum_losses = _sum_brier if scoring else forest.sum_losses
    random = np.random.default_rng(check_seed(random_state))
    repeats = range(check_count("n_repeats", n_repeats))
    donors = np.stack([random.permutation(len(X)) for _ in repeats])
    columns, starts = _read_groups(groups, X.shape[1])
    grove, hard = forest.grove_, forest.votes_hard
    trees = batches(grove.n_trees, 2**18 // len(X)) if oob else []
    unseen = [left_out(forest.bagging_, some) for some in trees]

    def in_sets(rows: range) -> tuple[Votes, Votes]:
        uses = np.zeros((len(starts), len(donors), X.shape[1]), np.int64)
        uses[np.arange(1, len(starts)).repeat(np.diff(starts)), :, columns] = np.add(repeats, 1)
        lists = np.vstack([np.arange(rows.start, rows.stop), donors[:, rows.start : rows.stop]])
        totals = sets.count_votes(grove, X, lists, np.vstack([uses[0, 0], *uses[1:]]))
        after = totals[1:].reshape(-1, len(donors), *totals.shape[1:])
        voters = np.full(len(rows), grove.n_trees)
        return Votes(totals[0], voters), Votes(after, voters)

    def by_walking(rows: range) -> tuple[Votes, Votes]:
        some = slice(rows.start, rows.stop)
        may_vote = np.vstack([part[:, some] for part in unseen]) if oob else EVERY_TREE
        before = tally(grove, X[some], hard, may_vote)
        shuffles = Shuffles(X, X[some], donors[:, some].copy(), columns, starts)
        after = Votes(revote(grove, hard, may_vote, shuffles, before.totals), before.voters)
        if is_classifier(forest):  # a tie must stay a tie after votes were taken back and recast
            for totals in before.totals, after.totals:
                totals.round(9, out=totals)
        return before, after

    def judge(rows: range) -> tuple[Array, Array, Array]:
        both = (in_sets if not oob and sets.suits(grove, X, len(rows), hard) else by_walking)(rows)
        losses = [sum_losses(votes, targets[rows.start : rows.stop]) for votes in both]
        return losses[0], losses[1], both[0].voters > 0

    per_row = (len(starts) - 1) * len(donors) * grove.n_outputs
    jobs = batches(len(X), min(2**10, 2**21 // per_row))
    results = in_threads(judge, jobs, count_threads(forest.n_jobs), cancellable(progress, cancel))
    before, after, voted = zip(*results, strict=True)
    scored = np.concatenate(voted)
    forest.warn_of_unscored(targets, scored)
    harm: Any
    if scoring:
        baseline, shuffled = (sum(losses) / (scored.sum() or np.nan) for losses in (before, after))
        harm = shuffled - baseline
    else:
        baseline = forest.score_losses(sum(before), targets, scored)
        harm = baseline - forest.score_losses(sum(after), targets, scored)
    return Importances(harm, harm.mean(axis=1), harm.std(axis=1), float(baseline), donors)


def _sum_brier(votes: Votes, targets: Array) -> Array:
    """The squared error of the probabilities. As in scikit-learn, two classes count it once."""
    shares = votes.means()
    truth = targets[:, None] == np.arange(shares.shape[-1])
    errors = ((shares - truth) ** 2).sum(axis=-1) + (targets < 0)  # an unknown class was given 0
    return np.nansum(errors, axis=-1) / (2 if shares.shape[-1] == 2 else 1)


def _read_groups(groups: Sequence[Sequence[int]] | None, n_features: int) -> tuple[Array, Array]:
    """The columns of all groups end to end, and where each group starts."""
    if groups is None:
        return np.arange(n_features), np.arange(n_features + 1)
    if len(groups) == 0 or any(np.ndim(group) != 1 or len(group) == 0 for group in groups):
        raise ValueError("groups must be a list of lists, each of one or more column numbers.")
    listed = (column for group in groups for column in group)
    columns = [check_count("A column in groups", at, least=0, most=n_features - 1) for at in listed]
    return np.array(columns), np.cumsum([0, *map(len, groups)])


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
        votes = values[at]
        if forest.votes_hard:
            votes = np.eye(votes.shape[1])[votes.argmax(axis=1)]
        return (votes if hasattr(forest, "classes_") else votes[:, 0]) / len(paths)

    moves = answers(children) - answers(parents)
    contributions = np.zeros((len(row), *moves.shape[1:]))
    np.add.at(contributions, nodes["feature"][parents], moves)
    leaves = [path[-1] for path in paths]
    return Explanation(answers(starts[:-1]).sum(axis=0), contributions, answers(leaves).sum(axis=0))
