"""Growing the playground's four models, and scoring them."""

import threading
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy import ndarray

from ..forest import Forest, ForestClassifier, ForestRegressor
from .points import Source, fresh_points, training_points
from .regions import Regions, regions_of, surface
from .shapes import Shape

CACHE_BYTES = 48 * 2**20


class Model(NamedTuple):
    name: str
    estimator: str  # the family that is the same in scikit-learn
    bootstrap: bool
    max_features: int | None  # None offers every feature at every split
    splitter: str = "best"


MODELS = {
    "tree": Model("Single tree", "DecisionTree", bootstrap=False, max_features=None),
    "bagging": Model("Bagging", "RandomForest", bootstrap=True, max_features=None),
    "forest": Model("Forest", "RandomForest", bootstrap=True, max_features=1),
    "extra": Model("Extra-Trees", "ExtraTrees", bootstrap=False, max_features=1, splitter="random"),
}


@dataclass(frozen=True)
class Recipe:
    model: str
    trees: int = 1
    max_depth: int | None = None
    min_samples_leaf: int = 1
    criterion: str = "gini"  # a regression always splits by squared error

    def with_one_tree(self) -> list["Recipe"]:
        """One plain tree under the same limits, then this model if it is something else."""
        tree = replace(self, model="tree", trees=1)
        return [tree] if self.model == "tree" else [tree, self]


class Errors(NamedTuple):
    train: float
    oob: float | None  # None without bags, or if every bag holds every point
    oob_points: int  # how many points some tree never saw
    test: float


class Fit(NamedTuple):
    recipe: Recipe
    forest: Forest
    regions: Regions
    surface: ndarray
    test_answers: ndarray
    test_losses: ndarray
    errors: Errors

    @property
    def model(self) -> Model:
        return MODELS[self.recipe.model]

    @property
    def nbytes(self) -> int:
        arrays = (*self.forest.grove_, self.regions.boxes, self.regions.values, self.surface)
        return sum(array.nbytes for array in arrays)


def losses(shape: Shape, some: ndarray, others: ndarray) -> ndarray:
    """For each point: whether the classes differ, or the squared difference of the numbers."""
    return some != others if shape.classes else (some - others) ** 2


def gap(shape: Shape, some: ndarray, others: ndarray) -> float:
    """The share of classes that differ; for numbers, the root of the mean squared difference."""
    mean = float(losses(shape, some, others).mean())
    return mean if shape.classes else mean**0.5


@cached(LRUCache(CACHE_BYTES, lambda found: found.nbytes), lock=threading.Lock())
def fit(source: Source, recipe: Recipe) -> Fit:
    shape, model, points = source.shape, MODELS[recipe.model], training_points(source)
    forest = (ForestClassifier if shape.classes else ForestRegressor)(
        recipe.trees,
        criterion=recipe.criterion if shape.classes else "squared_error",
        bootstrap=model.bootstrap,
        oob_score=model.bootstrap,
        max_features=model.max_features,
        splitter=model.splitter,
        max_depth=recipe.max_depth,
        min_samples_leaf=recipe.min_samples_leaf,
        random_state=source.seed,
    ).fit(points.X, points.y)
    X_test, y_test = fresh_points(source.data, source.noise, source.seed)
    answers = forest.predict(X_test)
    oob_points = forest.oob_rows_ if model.bootstrap else 0
    errors = Errors(
        train=gap(shape, forest.predict(points.X), points.y),
        oob=_oob_error(forest, shape, points.y) if oob_points else None,
        oob_points=oob_points,
        test=gap(shape, answers, y_test),
    )
    regions = regions_of(forest, shape)
    return Fit(
        recipe,
        forest,
        regions,
        surface(regions, shape),
        answers,
        losses(shape, answers, y_test),
        errors,
    )


def _oob_error(forest: Any, shape: Shape, y: ndarray) -> float:
    if shape.classes:
        return 1 - forest.oob_score_
    scored = ~np.isnan(forest.oob_prediction_)
    return gap(shape, forest.oob_prediction_[scored], y[scored])
