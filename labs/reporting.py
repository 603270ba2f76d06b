"""How a long experiment tells its caller how far it has come."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

R = TypeVar("R")
Pause = Callable[..., None]  # a report with no news: other work gets a turn, or this one stops


class Report(Protocol):
    def __call__(self, done: float, so_far: Any = None) -> None:
        """Take the share done and, if there is one, the result so far. May raise to stop the work."""


def unreported(done: float, so_far: Any = None) -> None:
    """The report of a caller who wants only the final result."""


def repeat(
    measure: Callable[[Generator, Pause], ArrayLike],
    summarise: Callable[[NDArray[np.float64]], R],
    runs: int,
    seed: int,
    report: Report,
) -> R:
    """Measure with fresh randomness each run, and after each report a summary of the runs so far."""
    done: list[ArrayLike] = []
    for run in range(runs):
        done.append(measure(stream(seed, run), lambda *_: report(len(done) / runs)))
        so_far = summarise(np.array(done, float))
        report(len(done) / runs, so_far)
    return so_far


def stream(seed: int, run: int) -> Generator:
    return np.random.default_rng([seed, run])


def draw_seed(random: Generator) -> int:
    return int(random.integers(2**31))
