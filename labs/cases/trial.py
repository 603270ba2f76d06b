"""One forest, judged out of bag and in production."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..forest import ForestClassifier
from .tables import Table

TREES = 40


class Trial(NamedTuple):
    training: Table
    production: Table
    seed: int
    forest: ForestClassifier
    right_out_of_bag: NDArray[np.bool_]
    right_in_production: NDArray[np.bool_]


def run_trial(
    training: Table, production: Table, seed: int, trees: int = TREES, **settings: Any
) -> Trial:
    forest = ForestClassifier(trees, oob_score=True, random_state=seed, **settings)
    votes = forest.fit(training.X, training.y).oob_decision_function_
    right_out_of_bag = votes.argmax(axis=1) == training.y
    right_in_production = forest.predict(production.X) == production.y
    return Trial(training, production, seed, forest, right_out_of_bag, right_in_production)
