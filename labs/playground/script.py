"""The playground's current experiment as a script that needs only NumPy and scikit-learn."""

import inspect
from collections.abc import Iterator

import numpy as np

from .models import MODELS, Recipe
from .points import MOST_POINTS, TEST_POINTS, Source, training_points


def script(source: Source, recipe: Recipe) -> str:
    """The points are the very same. The trees differ, as scikit-learn has its own random numbers."""
    classes, model = bool(source.shape.classes), MODELS[recipe.model]
    estimator = model.estimator + ("Classifier" if classes else "Regressor")
    error = "zero_one_loss" if classes else "root_mean_squared_error"
    arguments = [
        recipe.model != "tree" and f"n_estimators={recipe.trees}",
        classes and f'criterion="{recipe.criterion}"',
        f"max_features={model.max_features}",
        f"max_depth={recipe.max_depth}",
        f"min_samples_leaf={recipe.min_samples_leaf}",
        f"random_state={source.seed}",
        model.bootstrap and f"oob_score={error}",
    ]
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
        *(f"    {each}," for each in arguments if each),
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


def _data(source: Source) -> Iterator[str]:
    draw, points = source.shape.draw, training_points(source)
    call, seed = draw.__name__, source.seed
    for name, value in inspect.getclosurevars(draw).globals.items():
        if isinstance(value, np.ndarray):
            yield f"{name} = np.array({value.tolist()})"
    yield f"\n{inspect.getsource(draw)}\n"
    yield f"X_test, y_test = {call}({TEST_POINTS}, {source.noise}, default_rng([{seed}, 0]))"
    yield f"X, y = {call}({MOST_POINTS}, {source.noise}, default_rng([{seed}, {1 + source.draw}]))"
    yield f"X, y = X[:{source.points}], y[:{source.points}]"
    if points.erased:
        yield f"removed = {list(points.erased)}"
        yield "X, y = np.delete(X, removed, axis=0), np.delete(y, removed)"
    if points.added.any():
        yield f"X = np.vstack([X, {points.X[points.added].tolist()}])  # the points that you added"
        yield f"y = np.append(y, {points.y[points.added].tolist()})"
