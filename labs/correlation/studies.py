"""The four populations of the lab, and the forests grown on their training sets."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import populations
from ..forest import ForestClassifier, ForestRegressor
from ..populations import Floats, Population, Sample

TEST_ROWS = 600
_TEST, _TRAINING = range(2)  # separate streams of one seed


@dataclass(frozen=True)
class Study:
    population: Population
    rows: int  # in each training set
    ms: tuple[int, ...]  # the last offers every feature, which is bagging
    classes: bool = True

    @property
    def features(self) -> int:
        return self.ms[-1]

    def test_rows(self, seed: int) -> Sample:
        return self.population(TEST_ROWS, np.random.default_rng([seed, _TEST]))

    def training_set(self, seed: int, number: int) -> tuple[Sample, int]:
        """One of endlessly many training sets, and a seed for the forests grown on it."""
        random = np.random.default_rng([seed, _TRAINING, number])
        return self.population(self.rows, random), int(random.integers(2**31))

    def grow(self, training: Sample, trees: int, m: int, seed: int) -> Any:
        kind = ForestClassifier if self.classes else ForestRegressor
        return kind(trees, max_features=m, random_state=seed).fit(training.X, training.y)

    def answers(self, forest: Any, X: Floats) -> Floats:
        """Trees by rows: the predicted number, or the predicted chance of class 1."""
        answers = forest.predict_trees(X)
        return answers[..., 1] if self.classes else answers

    def errors(self, predicted: Floats, test: Sample) -> Floats:
        """Each row's error, averaged over the labels that it might have had."""
        if self.classes:
            return np.where(predicted > 0.5, 1 - test.truth, test.truth)
        return (predicted - test.truth) ** 2 + np.mean((test.y - test.truth) ** 2)


STUDIES = {
    "applicants": Study(populations.applicants, 200, (1, 2, 3, 4)),
    "twonorm": Study(populations.twonorm, 300, (1, 2, 4, 5, 10, 20)),
    "needle": Study(populations.needle, 200, (1, 2, 5, 10, 20, 30)),
    "esl": Study(populations.esl_regression, 100, (1, 3, 7, 16, 25, 50), classes=False),
}
