"""The two measures side by side: on honest columns, with a random ID, and with near-copies."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from labs import chance
from labs.applicants import FEATURES
from labs.importance import (
    CREDIT,
    EXTRA,
    TRUE_RANKING,
    Design,
    Hidden,
    Measured,
    compare,
    hide_credit,
    ranking,
)
from labs.populations import APPLICANT_EFFECTS, Floats
from pages.importance import shuffle
from pages.importance.bars import (
    GROWING,
    IMPURITY,
    PERMUTATION,
    Panel,
    Row,
    hundredths,
    panels,
    waiting,
)
from pages.importance.settings import Settings
from pages.parts import jobs
from pages.parts.draw.formula import equation, fraction, symbol
from pages.parts.draw.markup import Markup, h, prose
from pages.parts.draw.plot import Axis
from pages.parts.draw.words import count, listed, points
from pages.parts.lesson.controls import control
from pages.parts.lesson.steps import Scene

T = TypeVar("T")
NAMES = [feature.short for feature in FEATURES]
REAL = [
    Row(feature.short, f"true effect {abs(effect):.1f}")
    for feature, effect in zip(FEATURES, APPLICANT_EFFECTS, strict=True)
]
# Room for the larger falls on training rows, so that the axis stays put when the rows change.
ANY_ROWS = replace(PERMUTATION, low=-0.04, high=0.42, ticks=(0, 0.2, 0.4))
WHERE = {"new": "on test rows", "oob": "on out-of-bag rows", "training": "on the training rows"}


def _tables(found: Sequence[Measured]) -> tuple[Floats, Floats]:
    """Impurity and permutation importances, each with a row for every training set."""
    impurity = np.array([each.impurity for each in found])
    return impurity, np.array([each.permutation for each in found])


def _panels(found: Sequence[Measured], falls: Axis = ANY_ROWS) -> list[Panel]:
    impurity, permutation = _tables(found)
    return [
        Panel("Impurity importance", IMPURITY, impurity),
        Panel("Permutation importance", falls, permutation),
    ]


def _formulas(found: Sequence[Measured], column: int, name: str) -> Markup:
    share, fall = (float(table[:, column].mean()) for table in _tables(found))
    removed = symbol(
        f"Gini removed by {name}",
        "Each split’s fall in Gini impurity, weighted by the training rows that reach it.",
    )
    impurity = equation(
        symbol(f"impurity({name})", "Worked out in each tree as it grows, then averaged."),
        fraction(removed, symbol("all Gini removed", "The same, summed over every feature.")),
        h.b(f"{share:.1%}"),
    )
    accuracy = float(np.mean([each.accuracy for each in found]))
    return impurity + shuffle.formula(name, accuracy, fall)


def finished(run: jobs.Progress[T]) -> T | None:
    return run.result if run.finished else None


def _run(design: Design, settings: Settings) -> jobs.Progress[list[Measured]]:
    return jobs.shared(compare, design, settings.scored, settings.seed, label=GROWING)


def run_honest(settings: Settings) -> jobs.Progress[list[Measured]]:
    return _run(Design(rows=settings.rows), settings)


def honest(settings: Settings) -> Scene:
    controls, found = [control("rows"), control("scored")], run_honest(settings).result
    if found is None:
        return waiting(controls)
    sentence = describe_rankings(found)
    stage = panels(REAL, _panels(found), sentence)
    return Scene(stage, sentence, _formulas(found, CREDIT, "credit"), controls)


def order(table: Floats, names: Sequence[str] = NAMES) -> str:
    """The columns from the most important down: `credit, then income and years (about the same)`."""
    ranked = ranking(table.mean(axis=0))
    levels = [[ranked[0]]]
    for column in ranked[1:]:
        if chance.compare(table[:, levels[-1][0]], table[:, column]):
            levels.append([])
        levels[-1].append(column)
    return ", then ".join(
        listed(names[column] for column in level) + " (about the same)" * (len(level) > 1)
        for level in levels
    )


def describe_rankings(found: Sequence[Measured]) -> Markup:
    first, second = map(order, _tables(found))
    truth = ", then ".join(NAMES[column] for column in TRUE_RANKING)
    if first != second:
        return prose(f"By impurity: {first}. By permutation: {second}.")
    return prose(f"Both measures rank {first}.{' That is the true order.' * (first == truth)}")


def run_id(settings: Settings) -> jobs.Progress[list[Measured]]:
    return _run(Design(ids=settings.ids, leaf=settings.leaf), settings)


def random_id(settings: Settings) -> Scene:
    controls = [control("ids"), control("leaf"), control("scored")]
    found = run_id(settings).result
    if found is None:
        return waiting(controls)
    sentence = describe_id(found, settings.scored)
    stage = panels([*REAL, Row("random ID", "pure noise", "added")], _panels(found), sentence)
    return Scene(stage, sentence, _formulas(found, EXTRA, "ID"), controls)


def describe_id(found: Sequence[Measured], scored: str) -> Markup:
    impurity, permutation = _tables(found)
    weakest, falls = TRUE_RANKING[-1], permutation[:, EXTRA]
    against = ("about the same as", "more than", "less than")[
        chance.compare(impurity[:, EXTRA], impurity[:, weakest])
    ]
    cost = f"**{points(falls.mean())}**" if chance.compare(falls) else "**about nothing**"
    return prose(
        f"The ID is pure noise, yet it takes **{impurity[:, EXTRA].mean():.1%}** of the impurity "
        f"importance. That is {against} {NAMES[weakest]}, which does matter. Shuffling the ID "
        f"{WHERE[scored]} costs {cost}."
    )


def run_copies(settings: Settings) -> jobs.Progress[list[Hidden]]:
    design = Design(copies=settings.copies, likeness=settings.likeness)
    return jobs.shared(hide_credit, design, settings.seed, label=GROWING)


def names_with_copies(copies: int) -> list[str]:
    return [*NAMES, *(f"copy {number + 1}" for number in range(copies))]


def near_copies(settings: Settings) -> Scene:
    controls = [control("copies"), control("likeness"), control("together")]
    runs = run_copies(settings).result
    if runs is None:
        return waiting(controls)
    alone, found = [each.alone for each in runs], [each.beside for each in runs]
    sentence = describe_copies(runs, settings)
    names = names_with_copies(settings.copies)
    rows = [Row(name, look="added" * (column >= EXTRA)) for column, name in enumerate(names)]
    family, marked = "credit + " + ("copy" if settings.copies == 1 else "copies"), [CREDIT]
    if settings.together:
        marked.append(len(rows))
        rows.append(Row(family, look="group"))
    both = [
        replace(panel, references=dict.fromkeys(marked, table[:, CREDIT].mean()))
        for panel, table in zip(_panels(found, PERMUTATION), _tables(alone), strict=True)
    ]
    formulas = _formulas(found, marked[-1], family if settings.together else "credit")
    return Scene(panels(rows, both, sentence, "credit with no copy"), sentence, formulas, controls)


def describe_copies(runs: Sequence[Hidden], settings: Settings) -> Markup:
    whole = np.array([each.alone.permutation[CREDIT] for each in runs])
    falls = np.array([each.beside.permutation for each in runs])
    regrown = np.array([each.regrown for each in runs])
    change = ("about the same", "more", "less")[chance.compare(falls[:, CREDIT], whole)]
    together = f" Shuffled together they cost **{hundredths(falls[:, -1].mean())}**."
    needed = (
        "has about the same accuracy, so credit is not needed here",
        f"loses **{points(regrown.mean())}**",
        f"even gains **{points(-regrown.mean())}**",
    )[chance.compare(regrown)]
    return prose(
        f"With no copy, shuffling credit costs {points(whole.mean())}. Beside "
        f"{count(settings.copies, 'copy', 'copies')} it costs {change}, "
        f"**{hundredths(falls[:, CREDIT].mean())}**.{together * settings.together} "
        f"A new forest, grown without credit, {needed}."
    )
