"""What a learner takes away: every row's prediction, and a scikit-learn script."""

import csv
import re

import numpy as np
import pandas as pd

from labs.tables import loading_code
from labs.tables.matrix import as_labels
from labs.tables.roles import LOOKS_LIKE_ID
from labs.workbench.scoring import Fit, answers_of

FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
NUMBER = re.compile(r"[-+]?\d+(\.\d+)?([eE][-+]?\d+)?")

HEADING = '''\
"""A random forest on your table, as the Forest Lab workbench grew it.

Put this script beside the data file, or change PATH below. Then, in that folder:

    pip install "scikit-learn>=1.9" "pandas>=3" python-calamine
    python forest.py

The first part reads and encodes the file. The forest is at the end.
"""

'''
MODELS = """\
from sklearn.dummy import Dummy{kind}
from sklearn.ensemble import RandomForest{kind}
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTree{kind}

X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size={test_rows}, stratify={stratify}, random_state={seed}
)
limits = {limits}
forest = RandomForest{kind}(
    n_estimators={n_estimators}, max_features={max_features}, oob_score=True, random_state={seed}, **limits
)
models = {{
    "Baseline": Dummy{kind}(),
    "One tree": DecisionTree{kind}(random_state={seed}, **limits),
    "Forest": forest,
}}
for name, model in models.items():
    model.fit(X_train, y_train)
    print(f"{{name}}, test {score}: {{model.score(X_test, y_test):.4f}}")
print(f"Forest, out-of-bag {score}: {{forest.oob_score_:.4f}}")
"""


def model_code(fit: Fit) -> str:
    """The end of the script, which holds no text from the file."""
    problem = fit.problem
    return MODELS.format(
        test_rows=len(problem.test),
        stratify="y" if problem.classify else None,
        seed=problem.seed,
        limits=fit.plan.limits(),
        kind="Classifier" if problem.classify else "Regressor",
        score="accuracy" if problem.classify else "R^2",
        **fit.plan.arguments(len(problem.encoding.features)),
    )


def script(fit: Fit) -> str:
    loading = loading_code(fit.problem.dataset, fit.problem.encoding)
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
        answers[unlabelled] = answers_of(
            fit.forest, problem.encoding.transform(frame.loc[unlabelled])
        )
    part = pd.Series("no target", frame.index)
    part[train], part[test] = "training (out-of-bag)", "test"

    ids = [name for name, role in dataset.roles.items() if role.reason == LOOKS_LIKE_ID]
    columns = [pd.Series(dataset.table.file_rows, name="row in file")]
    columns += [*(frame[name] for name in ids), part.rename("set")]
    if not problem.classify:
        return pd.concat(
            [*columns, frame[target], pd.Series(answers[:, 0], name="predicted")], axis=1
        )
    winners = pd.Series(np.take(dataset.classes, answers.argmax(axis=1)), name="predicted")
    chances = pd.DataFrame(answers.round(4), columns=[f"chance of {k}" for k in dataset.classes])
    columns += [as_labels(frame[target]), winners.mask(np.isnan(answers[:, 0]))]
    return pd.concat([*columns, chances], axis=1)


def _defused(cell: object) -> object:
    """A leading apostrophe makes a spreadsheet take the cell as text."""
    risky = isinstance(cell, str) and FORMULA.match(cell) and not NUMBER.fullmatch(cell)
    return f"'{cell}" if risky else cell


def as_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that Excel looks for, and with no cell that it would run."""
    safe = frame.set_axis(range(frame.shape[1]), axis=1)
    for place in safe.select_dtypes(exclude="number"):
        safe[place] = safe[place].map(_defused)
    names = [str(_defused(name)) for name in frame.columns]
    return safe.to_csv(index=False, header=names, quoting=csv.QUOTE_NONNUMERIC).encode("utf-8-sig")
