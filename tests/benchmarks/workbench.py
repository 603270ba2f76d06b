"""A part of King County's grid search. Set KING_COUNTY_CSV to the file's path."""

import os
from dataclasses import asdict
from pathlib import Path

from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import GridSearchCV

from labs.tables import prepare, read_table
from labs.workbench import tuning
from labs.workbench.examples import EXAMPLES
from labs.workbench.plan import Plan
from labs.workbench.problem import split

GRID = {"features": ["sqrt", "all"], "depth": [0, 5]}


def comparisons(trees=10):
    if not (path := os.environ.get("KING_COUNTY_CSV")):
        return {}
    table = read_table(Path(path).read_bytes(), "houses.csv")
    problem = split(prepare(table, **asdict(EXAMPLES["king-county"].question)), seed=0)
    X, y = problem.X_train, problem.y_train
    plans = tuning.candidates(Plan(trees, "sqrt"), GRID, X.shape[1])
    grid = [{name: [value] for name, value in plan.arguments(X.shape[1]).items()} for plan in plans]
    theirs = GridSearchCV(
        RandomForestRegressor(random_state=0), grid, cv=problem.folds(), refit=False
    )
    return {
        f"King County grid search: {len(plans)} settings, 5 folds, {trees} trees": (
            lambda: tuning.search(problem, plans, "folds"),
            lambda: theirs.fit(X, y),
        )
    }
