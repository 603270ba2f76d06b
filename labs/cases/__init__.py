"""Forests that score well out of bag and badly in production, each for a hidden cause."""

from dataclasses import dataclass

from ..reporting import Report, stream, unreported
from . import diagnostics
from .fixes import FIXES, Outcome, outcome
from .tables import cause_of, draw_tables
from .trial import run_trial


@dataclass(frozen=True)
class Case:
    """All that an investigation can find."""

    cause: str
    opening: Outcome
    labels: diagnostics.Labels
    subjects: diagnostics.Subjects
    columns: diagnostics.Columns
    months: diagnostics.Months
    ranges: diagnostics.Ranges
    growth: diagnostics.Growth
    fixes: dict[str, Outcome]


def investigate(seed: int, report: Report = unreported) -> Case:
    cause = cause_of(seed)
    first = run_trial(*draw_tables(cause, stream(seed, 1)), seed)
    fixes: dict[str, Outcome] = {}
    for name, fix in FIXES.items():
        fixes[name] = fix(first)
        report(len(fixes) / (len(FIXES) + 1))
    return Case(
        cause,
        outcome(first, first),
        diagnostics.by_label(first),
        diagnostics.by_subject(first),
        diagnostics.by_column(first),
        diagnostics.by_month(first),
        diagnostics.by_range(first),
        diagnostics.by_trees(first),
        fixes,
    )
