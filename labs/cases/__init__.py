"""Forests that score well out of bag and badly in production, each for a hidden cause."""

from dataclasses import dataclass

from ..reporting import Report, stream, unreported
from .fixes import FIXES, Outcome, outcome
from .tables import cause_of, draw_tables
from .trial import Measures, measure, run_trial


@dataclass(frozen=True)
class Case:
    """All that an investigation can find."""

    cause: str
    opening: Outcome
    training: Measures
    production: Measures
    earlier: float  # accuracy out of bag, before the recent months
    recent: float  # and in them
    fixes: dict[str, Outcome]


def investigate(seed: int, report: Report = unreported) -> Case:
    cause = cause_of(seed)
    first = run_trial(*draw_tables(cause, stream(seed, 1)), seed)
    fixes: dict[str, Outcome] = {}
    for name, fix in FIXES.items():
        fixes[name] = fix(first)
        report(len(fixes) / (len(FIXES) + 1))
    right, recent = first.right_out_of_bag, first.training.recent
    return Case(
        cause,
        outcome(first, first),
        measure(first, first.training, right),
        measure(first, first.production, first.right_in_production),
        right[~recent].mean(),
        right[recent].mean(),
        fixes,
    )
