"""When the answer is a number, each tree is a staircase and the forest is their average."""

from collections import Counter

import numpy as np

from labs.applicants import FEATURES, ROWS, X
from labs.populations import Floats
from labs.voting import INCOME, STAIR_EDGES, YEARS, Estimate, estimate_income
from pages.parts.draw.formula import equation, fraction, symbol
from pages.parts.draw.markup import Markup, h, join, picture, prose, variables
from pages.parts.draw.plot import Axis, Plot, canvas
from pages.parts.draw.words import count
from pages.parts.lesson.controls import control
from pages.parts.lesson.steps import Scene
from pages.voting.rules import TREE_COUNT
from pages.voting.settings import Settings

PLOT = Plot(
    Axis("years at job", STAIR_EDGES[0], STAIR_EDGES[-1], ticks=(0, 2, 4, 6, 8, 10)),
    Axis("income", FEATURES[INCOME].low, FEATURES[INCOME].high, ticks=(2, 4, 6, 8)),
)
APPLICANTS = join(
    PLOT.mark("chip", X[row, YEARS], X[row, INCOME], row + 1, title=f"Applicant {row + 1}")
    for row in ROWS
)


def scene(settings: Settings) -> Scene:
    found = estimate_income(settings.trees, settings.years, settings.seed)
    sentence = _describe(found)
    stage = picture(_staircases(found, settings.years), alt=sentence.striptags())
    return Scene(stage, sentence, _formula(found), [control("trees"), control("years")])


def _describe(found: Estimate) -> Markup:
    trees, low, high = len(found.answers), found.answers.min(), found.answers.max()
    if trees == 1:
        return prose(
            f"This single tree puts the newcomer’s income at **{found.income:.2f}**, the income in the leaf "
            "that they reach. Add trees, and the forest averages their answers."
        )
    said = f"all say {low:.1f}" if high - low < 1e-9 else f"say from {low:.1f} to {high:.1f}"
    return prose(
        f"Asked for the newcomer’s income, the {trees} trees {said}. Numbers are not put to a "
        f"vote: the forest answers with their average, **{found.income:.2f}**."
    )


def _formula(found: Estimate) -> Markup:
    meaning = "Each tree’s answer for the newcomer x, added up."
    answers = symbol(("Σ ", h.i("T"), "(", h.i("x"), ")"), meaning)
    return equation(
        symbol("prediction", "The forest’s answer. It always lies within the trees’ answers."),
        fraction(answers, TREE_COUNT),
        fraction(f"{found.answers.sum():.1f}", len(found.answers)),
        h.b(f"{found.income:.2f}"),
    )


def _stairs(kind: str, heights: Floats) -> Markup:
    starts = np.flatnonzero(np.append(True, heights[1:] != heights[:-1]))
    edges = np.append(STAIR_EDGES[starts], STAIR_EDGES[-1])
    return h.path[kind](d=PLOT.steps(edges.repeat(2)[1:-1], heights[starts].repeat(2)))


def _bar(income: float, share: float) -> Markup:
    return h.i(style=variables(share=share), role="img", aria_label=f"Trees that say {income:.2f}:")


def _staircases(found: Estimate, years: float) -> Markup:
    trees, right = len(found.answers), PLOT.x.high
    tallies = (
        PLOT.mark("beside tally", right, income, _bar(income, times / trees), times)
        for income, times in sorted(Counter(found.answers.round(6).tolist()).items())
    )
    singles = (_stairs("single", heights) for heights in found.stairs)
    plot = PLOT.frame(
        canvas(singles, _stairs("average", found.stairs.mean(axis=0))),
        PLOT.path("guide dashed", [(years, PLOT.y.low), (years, PLOT.y.high)]),
        APPLICANTS,
        PLOT.mark("over", years, PLOT.y.high, "newcomer"),
        PLOT.mark("ring", years, found.income),
        PLOT.mark("level", years, found.income),
        PLOT.mark("beside forest mean", right, found.income, h.b(f"mean {found.income:.2f}")),
        tallies,
    )
    thin = h.span["single"](f"{count(trees, 'tree')}, thin,")
    caption = h.span["caption"](thin, " and ", h.span["forest"]("their average, thick"))
    key = h.span["note"]("bars: how many trees give each answer")
    return h.div["regression"](h.p["spread"](caption, key), plot, style=variables(trees=trees))
