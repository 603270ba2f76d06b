"""The playground's current experiment as a script that needs only NumPy and scikit-learn."""

import inspect

import numpy as np

from .models import MODELS, Recipe
from .points import MOST_POINTS, TEST_POINTS, Source, training_points


def script(source: Source, recipe: Recipe) -> str:
    """The points are the very same. The trees differ, as scikit-learn has its own random numbers."""
    classes, model = bool(source.shape.classes), MODELS[recipe.model]
    estimator = model.estimator + ("Classifier" if classes else "Regressor")
    error = "zero_one_loss" if classes else "root_mean_squared_error"
    arguments: dict[str, object] = {
        "max_features": model.max_features,
        "max_depth": recipe.max_depth,
        "min_samples_leaf": recipe.min_samples_leaf,
        "random_state": source.seed,
    }
    if classes:
        arguments = {"criterion": f'"{recipe.criterion}"'} | arguments
    if recipe.model != "tree":
        arguments = {"n_estimators": recipe.trees} | arguments
    if model.bootstrap:
        arguments["oob_score"] = error
    lines = [
        "import numpy as np",
        "from numpy import ndarray",
        "from numpy.random import Generator, default_rng",
        f"from sklearn.{'tree' if recipe.model == 'tree' else 'ensemble'} import {estimator}",
        f"from sklearn.metrics import {error}",
        "",
        *_data(source),
        "",
        "# The same points as on the page, but scikit-learn's own random trees.",
        f"model = {estimator}(",
        *(f"    {name}={value}," for name, value in arguments.items()),
        ").fit(X, y)",
        f'print("train error", {error}(y, model.predict(X)))',
        f'print("test error", {error}(y_test, model.predict(X_test)))',
    ]
    if model.bootstrap:
        lines += [
            "# With very few trees, beware: scikit-learn answers 0 for a point that every tree saw.",
            'print("OOB error", model.oob_score_)',
        ]
    return "\n".join(lines)


def _data(source: Source) -> list[str]:
    draw, points = source.shape.draw, training_points(source)
    call, seed = draw.__name__, source.seed
    lines = [
        f"{name} = np.array({value.tolist()})"
        for name, value in inspect.getclosurevars(draw).globals.items()
        if isinstance(value, np.ndarray)
    ]
    lines += [
        "",
        inspect.getsource(draw),
        "",
        f"X_test, y_test = {call}({TEST_POINTS}, {source.noise}, default_rng([{seed}, 0]))",
        f"X, y = {call}({MOST_POINTS}, {source.noise}, default_rng([{seed}, {1 + source.draw}]))",
        f"X, y = X[:{source.points}], y[:{source.points}]",
    ]
    if points.erased:
        lines += [
            f"removed = {list(points.erased)}",
            "X, y = np.delete(X, removed, axis=0), np.delete(y, removed)",
        ]
    if points.added.any():
        lines += [
            f"X = np.vstack([X, {points.X[points.added].tolist()}])  # the points that you added",
            f"y = np.append(y, {points.y[points.added].tolist()})",
        ]
    return lines
