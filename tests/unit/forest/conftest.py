import numpy as np
import pytest

from labs.forest import ForestClassifier, ForestRegressor


@pytest.fixture(params=["two classes", "three classes, hard votes", "regression"])
def problem(request):
    """An unfitted forest with impure leaves, and rows with gaps. Column 3 is noise, 4 constant."""
    random = np.random.default_rng(0)
    X = np.column_stack([random.normal(size=(1300, 4)), np.ones(1300)])
    y = X[:, :3] @ [3, 2, 1] + random.normal(size=len(X))
    X[random.random(len(X)) < 0.1, 1] = np.nan
    settings = {"n_estimators": 12, "min_samples_leaf": 4, "oob_score": True, "random_state": 0}
    if request.param == "regression":
        return ForestRegressor(**settings), X, y
    if request.param == "two classes":
        return ForestClassifier(**settings), X, np.where(y > 0, "yes", "no")
    return ForestClassifier(voting="hard", **settings), X, np.digitize(y, [-2, 2])
