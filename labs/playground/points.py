"""The training points: a sample of a shape, with the learner's additions and removals."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from .shapes import SHAPES, Shape

SIDE = 1000  # a place on the map is two whole numbers up to this, counted from the bottom left
MOST_POINTS = 500
FEWEST_POINTS = 2
TEST_POINTS = 1000
MOST_EDITS = 100  # they travel in the URL, which must still fit a QR code
ERASE = -1
ERASER_REACH = 45


class Edit(NamedTuple):
    """Add a point of this class here, or `ERASE` the nearest one.

    Erasing names a place and not a row, and takes the nearest point however far it is. So any other
    sample loses as many points, from the same part of the map.
    """

    label: int
    x: int
    y: int


@dataclass(frozen=True)
class Source:
    """All that decides the training points."""

    data: str
    points: int
    noise: float
    seed: int
    draw: int = 0  # another draw is another sample, with the same test points
    edits: tuple[Edit, ...] = ()

    @property
    def shape(self) -> Shape:
        return SHAPES[self.data]


class Points(NamedTuple):
    X: ndarray
    y: ndarray
    places: ndarray  # (rows, 2), on the map
    added: ndarray  # per row: did the learner put it there?
    erased: tuple[int, ...]  # rows of the sample that are gone


def _places(shape: Shape, X: ndarray, y: ndarray) -> ndarray:
    heights = X[:, 1] if shape.classes else y
    return SIDE * np.column_stack([shape.across.share(X[:, 0]), shape.up.share(heights)])


def nearest(places: ndarray, x: int, y: int, reach: float = np.inf) -> int | None:
    distances = np.hypot(*(places - (x, y)).T)
    return int(distances.argmin()) if distances.min() <= reach else None


def features_at(shape: Shape, x: int, y: int) -> list[float]:
    return [span.at(place / SIDE) for span, place in zip(shape.features, (x, y), strict=False)]


@lru_cache(maxsize=64)
def training_points(source: Source) -> Points:
    shape = source.shape
    # Always the full number, so that asking for more points keeps the ones already there.
    random = np.random.default_rng([source.seed, 1 + source.draw])
    X, y = (part[: source.points] for part in shape.draw(MOST_POINTS, source.noise, random))
    rows = np.arange(source.points)  # each point's row in the sample; −1 if it was added
    to_add = sum(edit.label != ERASE for edit in source.edits)
    for edit in source.edits:
        if edit.label != ERASE:
            to_add -= 1
            X = np.vstack([X, features_at(shape, edit.x, edit.y)])
            y = np.append(y, edit.label if shape.classes else shape.up.at(edit.y / SIDE))
            rows = np.append(rows, -1)
        elif len(y) > max(FEWEST_POINTS - to_add, 0):
            stays = np.arange(len(y)) != nearest(_places(shape, X, y), edit.x, edit.y)
            X, y, rows = X[stays], y[stays], rows[stays]
    erased = sorted(set(range(source.points)) - set(rows.tolist()))
    return Points(X, y, _places(shape, X, y), rows < 0, tuple(erased))


def edits_without(source: Source, row: int) -> tuple[Edit, ...]:
    """The edits that leave this point out, and mean the same on any other sample.

    An added point loses its edit. An erasure goes before the additions, so that it never takes one.
    """
    points, edits = training_points(source), list(source.edits)
    x, y = np.rint(points.places[row]).astype(int).tolist()
    if points.added[row]:
        edits.remove(Edit(int(points.y[row]) if source.shape.classes else 0, x, y))
    else:
        erasures = (place for place, edit in enumerate(edits, 1) if edit.label == ERASE)
        edits.insert(max(erasures, default=0), Edit(ERASE, x, y))
    return tuple(edits)


@lru_cache(maxsize=16)
def fresh_points(data: str, noise: float, seed: int) -> tuple[ndarray, ndarray]:
    """The test set. No model trains on it, and no edit touches it."""
    return SHAPES[data].draw(TEST_POINTS, noise, np.random.default_rng([seed, 0]))
