"""One prediction, split into what each feature added along the applicant's paths."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from labs.forest import ForestClassifier, explain
from labs.importance.study import Design, grow, on_fresh_data
from labs.populations import Floats
from labs.reporting import Report, unreported

DESIGN = Design(leaf=10)  # leaves large enough to give steady probabilities


@dataclass(frozen=True)
class Account:
    """Probabilities of "repaid" from the first forest, with every forest's steps to compare."""

    start: float
    end: float
    steps: Floats  # (forests, features)


def grow_forests(seed: int, report: Report = unreported) -> list[ForestClassifier]:
    return on_fresh_data(lambda each: grow(DESIGN, each).forest, seed, report)


def account_for(newcomer: Sequence[float], forests: Sequence[ForestClassifier]) -> Account:
    found = [explain(forest, newcomer) for forest in forests]
    steps = np.array([each.contributions[:, 1] for each in found])
    return Account(float(found[0].baseline[1]), float(found[0].prediction[1]), steps)
