"""The two measures side by side: on honest columns, with a random ID, and with near-copies."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from labs import chance, importance
from labs.applicants import FEATURES
from labs.importance import CREDIT, EXTRA, TRUE_RANKING, Design, Hidden, Measured, ranking
from labs.populations import APPLICANT_EFFECTS, Floats
from pages.importance import shuffle
from pages.importance.bars import GROWING, IMPURITY, PERMUTATION, Panel, Row, hundredths, panels
from pages.importance.settings import Settings
from pages.parts import jobs
from pages.parts.draw.formula import equation, fraction, symbol
from pages.parts.draw.markup import Markup, h, prose
from pages.parts.draw.plot import Axis
from pages.parts.draw.words import against, count, listed, points
from pages.parts.lesson.controls import control
from pages.parts.lesson.steps import Scene, waiting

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
    first = Panel("Impurity importance", IMPURITY, impurity)
    return [first, Panel("Permutation importance", falls, permutation)]


def _formulas(found: Sequence[Measured], column: int, name: str) -> Markup:
    share, fall = (float(table[:, column].mean()) for table in _tables(found))
    gini = "Each split’s fall in Gini impurity, weighted by the training rows that reach it."
    removed = symbol(f"Gini removed by {name}", gini)
    whole = symbol("all Gini removed", "The same, summed over every feature.")
    own = symbol(f"impurity({name})", "Worked out in each tree as it grows, then averaged.")
    impurity = equation(own, fraction(removed, whole), h.b(f"{share:.1%}"))
    accuracy = float(np.mean([each.accuracy for each in found]))
    return impurity + shuffle.formula(name, accuracy, fall)


def _run(design: Design, settings: Settings) -> jobs.Progress[list[Measured]]:
    return jobs.shared(importance.compare, design, settings.scored, settings.seed, label=GROWING)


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
    """The columns from the most important down: `credit, then income and years (too close to rank)`."""
    ranked = ranking(table.mean(axis=0))
    levels = [[ranked[0]]]
    for column in ranked[1:]:
        if chance.verdict(table[:, levels[-1][0]], table[:, column]):
            levels.append([])
        levels[-1].append(column)
    return ", then ".join(
        listed(names[column] for column in level) + (" (too close to rank)" if level[1:] else "")
        for level in levels
    )


def describe_rankings(found: Sequence[Measured]) -> Markup:
    if len(found) < chance.FEWEST_RUNS:
        return prose("There are too few runs to tell the order.")
    first, second = map(order, _tables(found))
    truth = ", then ".join(NAMES[column] for column in TRUE_RANKING)
    if first != second:
        return prose(f"By impurity: {first}. By permutation: {second}.")
    correct = " That is the true order." if first == truth else ""
    return prose(f"Both measures rank {first}.{correct}")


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
    verdict = chance.verdict(impurity[:, EXTRA], impurity[:, weakest])
    stands = against(verdict, f"that of {NAMES[weakest]}")
    cost = "about nothing" if chance.close(falls.mean(), 0) else points(falls.mean())
    return prose(
        f"The ID is pure noise, yet it takes **{impurity[:, EXTRA].mean():.1%}** of the impurity "
        f"importance. That is {stands}, which does matter. Shuffling the ID "
        f"{WHERE[scored]} costs **{cost}**."
    )


def run_copies(settings: Settings) -> jobs.Progress[list[Hidden]]:
    design = Design(copies=settings.copies, likeness=settings.likeness)
    return jobs.shared(importance.hide_credit, design, settings.seed, label=GROWING)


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
    rows = [Row(name, look="added" if column >= EXTRA else "") for column, name in enumerate(names)]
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
    verdict = chance.verdict(falls[:, CREDIT], whole)
    stands = against(verdict, f"the {hundredths(whole.mean())} with no copy")
    together = f" Shuffled together they cost **{points(falls[:, -1].mean())}**."
    needed = {
        0: "has about the same accuracy, so credit is not needed here",
        1: f"loses **{points(regrown.mean())}**",
        -1: f"even gains **{points(-regrown.mean())}**",
        None: "has had too few runs to tell",
    }[chance.verdict(regrown)]
    return prose(
        f"Beside {count(settings.copies, 'copy', 'copies')}, shuffling credit costs "
        f"**{points(falls[:, CREDIT].mean())}**, {stands}.{together if settings.together else ''} "
        f"A new forest, grown without credit, {needed}."
    )
