"""Step 4: Breiman's bound, by hand and as measured."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from labs.correlation.bound import TREES, Pair, error_bound, pairs, strength_needed
from pages.correlation.plots import panel
from pages.correlation.settings import WEAKEST, Settings, population_controls
from pages.parts import jobs
from pages.parts.draw.formula import equation, fraction, slot, symbol
from pages.parts.draw.markup import Markup, h, join, picture, sets
from pages.parts.draw.plot import Axis, Plot
from pages.parts.draw.table import cell, row, table
from pages.parts.lesson.controls import control
from pages.parts.lesson.steps import Scene

TICKS = (0, 0.5, 1)
PLANE = Plot(Axis("strength, s", 0, 1, ticks=TICKS), Axis("", 0, 1, ticks=TICKS))
CONTOURS = {1: 0.92, 0.5: 0.76, 0.25: 0.6, 0.1: 0.44}  # a bound, and the height of its label
STAND_IN = "twonorm"  # for a population without classes


def run_pairs(settings: Settings) -> Mapping[int, Pair]:
    run = jobs.shared(pairs, settings.study, settings.seed, label="Counting out-of-bag votes")
    return run.result or {}


def scene(settings: Settings) -> Scene:
    measured = settings if settings.study.classes else settings.changed(population=STAND_IN)
    found = run_pairs(measured)
    sentence = describe_sliders(settings.strength, settings.rho_bar)
    if measured is not settings:
        chosen, shown = settings.story.name, measured.story.name
        sentence += f" {chosen} has no votes to count, so {shown} is shown in its place."
    sentence += describe(found) if found else ""
    alt = f"Breiman’s bound over strength and correlation. {sentence}"
    stage = picture(plane_and_table(found, settings, measured.story.name), alt=alt, script=True)
    controls = population_controls(settings, with_m=False)
    return Scene(stage, join(sentence), formula(settings), controls)


def percent(bound: float) -> str:
    return f"{100 * bound:,.0f}%" if np.isfinite(bound) else "none"


def chosen_bound(settings: Settings) -> Markup:
    """script.js refills it during a drag."""
    return slot("bound", percent(error_bound(settings.strength, settings.rho_bar)))


def plane_and_table(found: Mapping[int, Pair], settings: Settings, name: str) -> Markup:
    handle = PLANE.mark("handle", settings.strength, settings.rho_bar)
    plane = PLANE.frame(contours(), trail(found) if found else None, handle)
    listing = table(("m", "s", "ρ̄", "bound", "error"), map(pair_row, found, found.values()))
    caption = h.p["caption oob"](f"Measured on {name}")
    beside = h.div(control("strength"), control("rho_bar"), caption, listing)
    promise = ("✛ error ≤ ", chosen_bound(settings))
    return h.div["bound"](panel("↑ correlation, ρ̄", promise, plane), beside)


@cache
def contours() -> Markup:
    heights, marks = np.linspace(0, 1, 40) ** 2, []
    for bound, height in CONTOURS.items():
        curve = [(strength_needed(bound, each), each) for each in heights]
        marks += [
            PLANE.path("area promise", [*curve, (1, 1), (1, 0)]),
            PLANE.mark("label contour", strength_needed(bound, height), height, percent(bound)),
        ]
    return join(marks, PLANE.mark("label under", 0.02, 0.98, "above 100%:", h.br(), "no promise"))


def trail(found: Mapping[int, Pair]) -> Markup:
    """The measured pairs from m = 1 to bagging, over a faint dot for each training set."""
    points = {m: (pair.strength.value, pair.correlation.value) for m, pair in found.items()}
    runs = np.hstack([(pair.strength.by_set, pair.correlation.by_set) for pair in found.values()])
    return join(
        PLANE.dots("faint oob", *runs),
        PLANE.path("line oob", points.values()),
        (PLANE.mark("dot oob", *point) for point in points.values()),
        (PLANE.mark("label over oob", *points[m], f"m = {m}") for m in (1, max(points))),
    )


def pair_row(m: int, pair: Pair) -> Markup:
    strength, correlation = pair.strength.value, pair.correlation.value
    moves = sets(strength=f"{max(strength, WEAKEST):.2f}", rho_bar=f"{correlation:.2f}")
    name, error = h.button(m, aria_label=f"Move to m = {m}"), f"{pair.error.value:.1%}"
    figures = f"{strength:.2f}", f"{correlation:.2f}", percent(pair.bound)
    return row(name, *figures, cell(error, kind="own"), **moves)


def describe_sliders(strength: float, rho_bar: float) -> str:
    bound = error_bound(strength, rho_bar)
    promise = "nothing" if bound >= 1 else f"a forest’s error of at most {percent(bound)}"
    return f"At s = {strength:.2f} and ρ̄ = {rho_bar:.2f} the bound promises {promise}."


def describe(found: Mapping[int, Pair]) -> str:
    m = min(found, key=lambda each: found[each].bound)
    held = sum(pair.error.value <= pair.bound for pair in found.values())
    empty = sum(pair.bound >= 1 for pair in found.values())
    if empty == len(found):
        verdict = "it is above 100% for every m, so here it says nothing"
    else:
        share = "all" if held == len(found) else f"{held} of the"
        verdict = f"it holds for {share} {len(found)} values of m"
        verdict += f", though for {empty} it is above 100% and says nothing" if empty else ""
    return (
        f" Measured on {len(found[m].error.by_set)} training sets with {TREES} trees, {verdict}. "
        f"It is lowest at m = {m}: {percent(found[m].bound)}, where the forest’s test error is "
        f"{found[m].error.value:.1%}."
    )


def formula(settings: Settings) -> Markup:
    rho = symbol(
        h.i("ρ̄"),
        "Rho bar: how much two trees are right and wrong on the same rows. It is not the ρ of the "
        "variance formula.",
    )
    s = symbol(h.i("s"), "Strength: the mean margin, here estimated from out-of-bag votes.")
    strength = slot("strength", f"{settings.strength:.2f}")
    rho_bar = slot("rho_bar", f"{settings.rho_bar:.2f}")
    wrong = "The share of new rows that a forest of endlessly many trees gets wrong."
    return equation(
        (symbol("error", wrong), " ≤ ", fraction((rho, "(1 − ", s, "²)"), (s, "²"))),
        fraction((rho_bar, " × (1 − ", strength, "²)"), (strength, "²")),
        h.b(chosen_bound(settings)),
    )
