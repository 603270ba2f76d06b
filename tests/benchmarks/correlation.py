"""The correlation lab's survey, on our forest and on scikit-learn's."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from labs.correlation.studies import STUDIES, Study
from labs.correlation.survey import survey

SETS = 8


@dataclass(frozen=True)
class OnScikitLearn(Study):
    def grow(self, training, trees, m, seed):
        kind = RandomForestClassifier if self.classes else RandomForestRegressor
        return kind(trees, max_features=m, random_state=seed).fit(training.X, training.y)

    def answers(self, forest, X):
        """Its quickest way to each tree's answers: convert the rows once and skip the checks."""
        X = X.astype(np.float32)
        return np.array([tree.tree_.predict(X)[:, -1] for tree in forest.estimators_])


def comparisons():
    return {
        f"correlation: {name}, every m": (
            partial(survey, study, 0, SETS),
            partial(survey, OnScikitLearn(**vars(study)), 0, SETS),
        )
        for name, study in STUDIES.items()
    }
