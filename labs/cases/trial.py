"""One forest, judged out of bag and in production."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..forest import ForestClassifier
from .tables import Table

TREES = 40


@dataclass(frozen=True)
class Trial:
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
    return Trial(
        training,
        production,
        seed,
        forest,
        votes.argmax(axis=1) == training.y,
        forest.predict(production.X) == production.y,
    )
