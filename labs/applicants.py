"""The eight loan applicants of the lesson. Rows count from 0; on screen they are #1 to #8."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

_TABLE = np.loadtxt(Path(__file__).parents[1] / "data" / "loans.csv", delimiter=",", skiprows=1)
_TABLE.setflags(write=False)

X = _TABLE[:, 1:-1]
REPAID = _TABLE[:, -1].astype(np.int64)
REPAID.setflags(write=False)
ROWS = range(len(REPAID))


class Feature(NamedTuple):
    key: str
    name: str
    short: str
    decimals: int
    low: float  # the range that axes and sliders cover
    high: float
    step: float

    def show(self, value: float) -> str:
        return f"{value:.{self.decimals}f}"


FEATURES = (
    Feature("credit", "Credit score", "credit", 0, 500, 800, 5),
    Feature("income", "Income", "income", 1, 2.0, 9.0, 0.25),
    Feature("debt", "Debt ratio", "debt ratio", 2, 0.1, 0.7, 0.01),
    Feature("years", "Years at job", "years", 0, 0, 10, 1),
)
COLUMN = {feature.key: column for column, feature in enumerate(FEATURES)}
NEWCOMER = (640, 5.0, 0.20, 3)


def fewest_exceptions(column: int) -> int:
    """How many applicants the best single question about this feature gets wrong."""
    wrong = [np.count_nonzero((X[:, column] > value) != REPAID) for value in X[:, column]]
    return int(min(*wrong, len(ROWS) - max(wrong)))
