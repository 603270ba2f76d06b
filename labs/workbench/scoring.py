"""Grow a baseline, one tree and a forest, and score them on rows that they never saw.

Answers are always a table with a line for each row: its chance of each class, or its one number.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn import metrics
from sklearn.dummy import DummyClassifier, DummyRegressor

from .. import chance
from ..reporting import Report, unreported
from .plan import Plan, check_memory, estimator
from .problem import Problem

ROWS_AT_ONCE = 4_000


@dataclass(frozen=True, eq=False, repr=False)
class Marks:
    """One model's answers on some rows, beside the truth."""

    answers: np.ndarray
    truth: np.ndarray
    predicted: np.ndarray
    losses: np.ndarray  # each row's squared error, or 1 for a wrong class
    score: float  # accuracy or R²
    second: float | None  # AUC, if two classes are present, or the mean absolute error


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    problem: Problem
    plan: Plan
    forest: Any
    marks: dict[str, Marks]  # "baseline", "tree", "forest" and, if rows were left out, "oob"
    oob_answers: np.ndarray  # NaN for a row that is in every bag
    impurity: dict[str, float]  # each column's impurity importance, the largest first


def answers_of(model: Any, X: np.ndarray | None, outputs: int) -> np.ndarray:
    """With no X, out-of-bag. A class that only the test rows have gets no chance."""
    if not hasattr(model, "classes_"):
        return (model.oob_prediction_ if X is None else model.predict(X))[:, None]
    chances = model.oob_decision_function_ if X is None else model.predict_proba(X)
    return chances if chances.shape[1] == outputs else chances @ np.eye(outputs)[model.classes_]


def mark(answers: np.ndarray, truth: np.ndarray) -> Marks:
    if answers.shape[1] == 1:
        predicted = answers[:, 0]
        misses = predicted - truth
        score = float(metrics.r2_score(truth, predicted))
        return Marks(answers, truth, predicted, misses**2, score, float(np.abs(misses).mean()))
    predicted, present = answers.argmax(axis=1), np.unique(truth)
    wrong = (predicted != truth).astype(float)
    auc = None
    if len(present) > 1:
        # With two classes, each one's curve mirrors the other's.
        each = present[1:] if answers.shape[1] == 2 else present
        auc = float(np.mean([metrics.roc_auc_score(truth == k, answers[:, k]) for k in each]))
    return Marks(answers, truth, predicted, wrong, float(1 - wrong.mean()), auc)


def grow(problem: Problem, plan: Plan, report: Report = unreported) -> Fit:
    plan = plan.spelled_out(problem.classify)
    check_memory(problem.size, plan)
    X, y, classify, seed = problem.X_train, problem.y_train, problem.classify, problem.seed
    report(0.02)
    baseline = (DummyClassifier() if classify else DummyRegressor()).fit(X, y)
    plain = {"n_estimators": 1, "bootstrap": False, "max_features": None, **plan.limits()}
    tree = estimator(classify, **plain, random_state=seed).fit(X, y)
    forest = estimator(classify, **plan.arguments(X.shape[1]), oob_score=True, random_state=seed)
    forest.fit(X, y, progress=lambda done, total: report(0.05 + 0.85 * done / total))

    marks, outputs = {}, problem.size.outputs
    for name, model in {"baseline": baseline, "tree": tree, "forest": forest}.items():
        parts = []
        for start in range(0, len(problem.test), ROWS_AT_ONCE):
            report(0.95)
            parts.append(answers_of(model, problem.X_test[start : start + ROWS_AT_ONCE], outputs))
        marks[name] = mark(np.vstack(parts), problem.y_test)
    oob = answers_of(forest, None, outputs)
    if (scored := ~np.isnan(oob[:, 0])).sum() > 1:
        marks["oob"] = mark(oob[scored], y[scored])
    impurity = problem.by_column(forest.feature_importances_)
    ranked = dict(sorted(impurity.items(), key=lambda item: -item[1]))
    return Fit(problem, plan, forest, marks, oob, ranked)


def clearly_differ(one: Marks, other: Marks, blocks: np.ndarray | None = None) -> bool:
    """Whether the gap is more than the luck of these test rows, or of these blocks of them."""
    gaps = (one.losses - other.losses) / (max(one.losses.max(), other.losses.max()) or 1)
    return bool(chance.compare(gaps if blocks is None else np.bincount(blocks, gaps)))


def confusion(marks: Marks) -> np.ndarray:
    """Counts with a line for each true class and a column for each predicted one."""
    classes = np.arange(marks.answers.shape[1])
    return metrics.confusion_matrix(marks.truth, marks.predicted, labels=classes)


def roc(marks: Marks, label: int) -> tuple[np.ndarray, np.ndarray]:
    """False and true positive rates for one class against the rest."""
    false, true, _ = metrics.roc_curve(marks.truth == label, marks.answers[:, label])
    kept = np.unique(np.linspace(0, len(false) - 1, 400).round().astype(int))
    return false[kept], true[kept]
