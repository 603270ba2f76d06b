"""What each tree says about one place on the map."""

from typing import NamedTuple

import numpy as np
from numpy import ndarray

from .models import Fit
from .points import Source, features_at, nearest, training_points
from .regions import by_class

SNAP = 15  # a place this near a training point means that point


class Spot(NamedTuple):
    features: list[float]
    place: tuple[float, float]
    row: int | None  # the training point that stands here


class Poll(NamedTuple):
    says: ndarray  # per tree: its class, or its number
    mean: ndarray  # the mean of the trees' class shares, or of their numbers
    unseen: ndarray  # per tree: is this a training point that its bag lacks?

    @property
    def leaders(self) -> list[int]:
        """The classes with the highest mean share. A tie goes to the first."""
        return np.flatnonzero(self.mean == self.mean.max()).tolist()


def spot_at(source: Source, x: int, y: int) -> Spot:
    points = training_points(source)
    row = nearest(points.places, x, y, SNAP)
    if row is None:
        return Spot(features_at(source.shape, x, y), (x, y), None)
    return Spot(points.X[row].tolist(), tuple(points.places[row].tolist()), row)


def poll(source: Source, found: Fit, spot: Spot) -> Poll:
    forest, shape = found.forest, source.shape
    answers = forest.predict_trees([spot.features]).reshape(found.recipe.trees, -1)
    answers = by_class(answers, forest, shape)
    return Poll(
        says=answers.argmax(axis=1) if shape.classes else answers[:, 0],
        mean=answers.mean(axis=0),
        unseen=np.zeros(len(answers), bool) if spot.row is None else forest.bags_[:, spot.row] == 0,
    )
