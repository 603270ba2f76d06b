"""What hiding features gains: bagging against a random forest, as trees are added."""

from numpy.random import Generator

from . import populations
from .crowd import ROWS, TREES
from .forest import ForestClassifier, score_curve
from .populations import Floats
from .reporting import Pause, Report, draw_seed, repeat, unreported

SAMPLES, TEST_ROWS = 6, 500
DATA = {"many": populations.twonorm, "few": populations.needle}  # by how many features matter


def against_bagging(data: str, m: int, seed: int, report: Report = unreported) -> Floats:
    """Test errors, as (bagging and the forest, samples, trees so far). Both get the same bags."""

    def measure(random: Generator, _pause: Pause) -> list[Floats]:
        sample, test, luck = (
            DATA[data](ROWS, random),
            DATA[data](TEST_ROWS, random),
            draw_seed(random),
        )
        both = (ForestClassifier(TREES, max_features=each, random_state=luck) for each in (None, m))
        return [score_curve(each.fit(sample.X, sample.y), test.X, test.y).losses for each in both]

    return repeat(measure, lambda runs: runs.swapaxes(0, 1), SAMPLES, seed, report)
