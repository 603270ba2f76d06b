"""Our forest and scikit-learn's behind one face, so that an experiment is written once."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from labs.datasets import Dataset
from labs.forest import ForestClassifier

ROWS_BETWEEN_PAUSES = 20_000  # trees times training rows: about 50 ms of scikit-learn's work


@dataclass(frozen=True)
class Ours:
    pause: Callable[[float], None]  # takes the share of a forest grown, and may stop the work

    def tree(self, data: Dataset, **options: Any) -> Any:
        plain_tree = ForestClassifier(1, bootstrap=False, max_features=None, **options)
        return plain_tree.fit(data.X_train, data.y_train)

    def forest(self, data: Dataset, trees: int, **options: Any) -> Any:
        return ForestClassifier(trees, **options).fit(
            data.X_train, data.y_train, progress=lambda grown, total: self.pause(grown / total)
        )


@dataclass(frozen=True)
class ScikitLearn:
    pause: Callable[[float], None]

    def tree(self, data: Dataset, **options: Any) -> Any:
        return DecisionTreeClassifier(**options).fit(data.X_train, data.y_train)

    def forest(self, data: Dataset, trees: int, oob_score: bool = False, **options: Any) -> Any:
        """Grow it a few trees at a time. A warm start gives the very trees that one fit would."""
        forest = RandomForestClassifier(warm_start=True, **options)
        batch = max(1, ROWS_BETWEEN_PAUSES // len(data.y_train))
        for grown in (*range(batch, trees, batch), trees):
            forest.set_params(n_estimators=grown, oob_score=oob_score and grown == trees)
            forest.fit(data.X_train, data.y_train)
            self.pause(grown / trees)
        return forest


Library = Ours | ScikitLearn
