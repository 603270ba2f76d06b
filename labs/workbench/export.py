"""What a learner takes away: every row's prediction, and a scikit-learn script."""

import inspect

import numpy as np
import pandas as pd

from ..tables import loading_code
from ..tables.matrix import as_labels
from ..tables.roles import LOOKS_LIKE_ID, LOOKS_LIKE_TEXT
from .problem import CUTS
from .scoring import Fit, answers_of
from .suspects import names_a_subject

HEADING = '''\
"""A random forest on your table, as the Forest Lab workbench grew it.

Put this script beside the data file, or change PATH below. Then, in that folder:

    pip install "scikit-learn>=1.9" "pandas>=3" python-calamine
    python forest.py

The first part reads and encodes the file. The forest is at the end.
"""

'''
MODELS = """\
import warnings

from scipy.stats import rankdata
from sklearn.dummy import Dummy{kind}
from sklearn.ensemble import RandomForest{kind}
from sklearn.metrics import {metric}
from sklearn.tree import DecisionTree{kind}

# scikit-learn rounds X to seven digits. Where that would merge values, such as times a second
# apart, it gets their order instead, which is what a tree uses.
for column in X.T:
    if (np.diff(np.unique(column).astype("float32")) <= 1e-7).any():
        column[:] = rankdata(column, "dense", nan_policy="omit")

limits = {limits}
forest = RandomForest{kind}(
    n_estimators={n_estimators}, max_features={max_features}, oob_score=True, random_state={seed}, **limits
)
models = {{
    "Baseline": Dummy{kind}(),
    "One tree": DecisionTree{kind}(random_state={seed}, **limits),
    "Forest": forest,
}}
warnings.filterwarnings("ignore", "Some inputs do not have OOB scores")
for name, model in models.items():
    model.fit(X[train], y[train])
    print(f"{{name}}, test {score}: {{model.score(X[test], y[test]):.4f}}")

# A row that is in every bag has no out-of-bag answer. oob_score_ would count it as 0.
bags = sum(np.bincount(bag, minlength=len(train)) > 0 for bag in forest.estimators_samples_)
scored = bags < forest.n_estimators
answers = {answers}
print(f"Forest, out-of-bag {score}: {{{metric}(y[train][scored], answers[scored]):.4f}}")
"""
VOTES = "forest.classes_[forest.oob_decision_function_.argmax(axis=1)]"
CLASSIFIER = {"kind": "Classifier", "score": "accuracy", "metric": "accuracy_score"}
REGRESSOR = {"kind": "Regressor", "score": "R^2", "metric": "r2_score"}


def model_code(fit: Fit) -> str:
    """The end of the script, which holds no text from the file."""
    problem, plan = fit.problem, fit.plan
    names = CLASSIFIER if problem.classify else REGRESSOR
    answers = VOTES if problem.classify else "forest.oob_prediction_"
    settings = plan.arguments(len(problem.encoding.features)) | {"limits": plan.limits()}
    return MODELS.format(seed=problem.seed, answers=answers, **names, **settings)


def script(fit: Fit) -> str:
    """It holds the very function that chose the test rows."""
    problem, column = fit.problem, fit.problem.holdout.column
    cut = CUTS[problem.holdout.kind]
    keys = "pd.Series(table.index)" if column is None else f"table[{column!r}]"
    call = f"{cut.__name__}({keys}, y, {problem.classify}, seed={problem.seed})"
    splitting = f"\n\n{inspect.getsource(cut)}\n\ntrain, test = {call}"
    loading = loading_code(problem.dataset, problem.encoding, splitting=splitting)
    return f"{HEADING}{loading}\n{model_code(fit)}"


def predictions(fit: Fit) -> pd.DataFrame:
    """A line for each row of the table, answered only by trees that never saw that row."""
    problem, dataset = fit.problem, fit.problem.dataset
    frame, target = dataset.table.frame, dataset.target
    train, test = dataset.inputs.index[problem.train], dataset.inputs.index[problem.test]
    unlabelled = frame.index.difference(dataset.inputs.index)
    answers = np.empty((len(frame), problem.size.outputs))
    answers[train], answers[test] = fit.oob_answers, fit.marks["forest"].answers
    if len(unlabelled):
        X = problem.encoding.transform(frame.loc[unlabelled])
        answers[unlabelled] = answers_of(fit.forest, X, problem.size.outputs)
    part = pd.Series("no target", frame.index)
    part[train], part[test] = "training (out-of-bag)", "test"

    ids = [
        name
        for name, role in dataset.roles.items()
        if role.reason in (LOOKS_LIKE_ID, LOOKS_LIKE_TEXT)
        or names_a_subject(name)
        or name == problem.holdout.column
    ]
    columns = [pd.Series(dataset.table.file_rows, name="row in file")]
    columns += [*(dataset.table.written[name] for name in ids), part.rename("set")]
    if not problem.classify:
        truth = frame[target].convert_dtypes()
        return pd.concat([*columns, truth, pd.Series(answers[:, 0], name="predicted")], axis=1)
    winners = pd.Series(np.take(dataset.classes, answers.argmax(axis=1)), name="predicted")
    chances = pd.DataFrame(answers.round(4), columns=[f"chance of {k}" for k in dataset.classes])
    columns += [as_labels(frame[target]), winners.mask(np.isnan(answers[:, 0]))]
    return pd.concat([*columns, chances], axis=1)
