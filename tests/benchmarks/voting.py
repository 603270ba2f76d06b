"""Vote against mean on real leaves, on our forest and on scikit-learn's."""

from functools import partial
from unittest.mock import patch

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from labs import voting


class OnScikitLearn(RandomForestClassifier):
    def predict_trees(self, X):
        """Its quickest way to each tree's answers: convert the rows once and skip the checks."""
        X = X.astype(np.float32)
        return np.array([tree.tree_.predict(X) for tree in self.estimators_])


def comparisons():
    ours = partial(voting.compare_rules, 15, 10, 0)
    theirs = patch.object(voting, "ForestClassifier", OnScikitLearn)(ours)
    return {"voting: vote against mean, 20 forests": (ours, theirs)}
