"""One change in the playground, up to the surface and the three errors, without the drawing."""

from functools import partial

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from labs.playground.models import Recipe, fit
from labs.playground.points import Source, fresh_points, training_points
from labs.playground.regions import CELLS

TREES = 200


def on_scikit_learn(source):
    points, span = training_points(source), source.shape.across
    forest = RandomForestClassifier(TREES, max_features=1, oob_score=True, random_state=source.seed)
    forest.fit(points.X, points.y)
    middles = span.low + (span.high - span.low) * (np.arange(CELLS) + 0.5) / CELLS
    grid = np.stack(np.meshgrid(middles, middles), axis=-1).reshape(-1, 2)
    test = fresh_points(source.data, source.noise, source.seed)
    return forest.predict_proba(grid), forest.score(points.X, points.y), forest.score(*test)


def comparisons():
    sources = [Source("moons", points, 0.2, seed=0) for points in (200, 500)]
    return {
        f"playground: {TREES} trees on {source.points} points": (
            partial(fit.__wrapped__, source, Recipe("forest", TREES)),
            partial(on_scikit_learn, source),
        )
        for source in sources
    }
