"""More trees do not cure the bias of shallow ones."""

from dataclasses import replace

import numpy as np

from labs import chance
from labs.limits.bias import TREE_COUNTS, TRUTH, Decomposition, decompose, first_points
from labs.limits.reach import GRID
from pages.limits.reach import X, Y, scatter
from pages.limits.settings import Settings
from pages.parts import jobs
from pages.parts.draw import palette
from pages.parts.draw.formula import equation, symbol
from pages.parts.draw.markup import EMPTY, Markup, h, join
from pages.parts.draw.plot import Axis, Series, lines
from pages.parts.draw.words import count
from pages.parts.lesson.controls import control
from pages.parts.lesson.steps import Scene

TREES = Axis("trees", 1, TREE_COUNTS[-1], log=True, ticks=(1, 10, 100, 1000))
ERROR = Axis("squared error", 0, 4, ticks=(0, 1, 2, 3, 4))
OTHERS_SHOWN = 6
ADVICE = {
    "bias": "bias, which deeper trees lower and more trees do not",
    "own": "the variance that more trees would remove",
    "shared": "the variance that the trees share, which more trees cannot remove",
}


def scene(settings: Settings) -> Scene:
    place = TREE_COUNTS.index(settings.trees)
    found = jobs.shared(decompose, settings.depth, settings.seed, label="Fitting").result
    found = found if found and found.sets >= chance.FEWEST_RUNS else None
    sentence = describe(found, settings) if found else "Too few training sets have finished yet."
    curves = [scatter(*first_points(settings.seed)), *(fits(found, place) if found else [])]
    wave = f"A wave, and its fit by {count(settings.trees, 'tree')} of depth {settings.depth}."
    stage = h.div["columns"](
        lines(curves, X, replace(Y, title=""), alt=wave),
        lines(errors(found, place) if found else [], TREES, ERROR, alt=sentence),
    )
    controls = [control("depth"), control("trees")]
    return Scene(stage, join(sentence), formula(found, place) if found else EMPTY, controls)


def fits(found: Decomposition, place: int) -> list[Series]:
    first, *others = found.predictions[: 1 + OTHERS_SHOWN, place]
    return [
        *(Series("", GRID, other, faint=True) for other in others),
        Series("truth", GRID, TRUTH, palette.INK, stroke="dotted"),
        Series("forest", GRID, first),
    ]


def errors(found: Decomposition, place: int) -> list[Series]:
    bias2, total = found.bias2, found.bias2 + found.variance
    return [
        Series("bias²", TREE_COUNTS, bias2, palette.OTHER, np.zeros_like(bias2), bias2),
        Series("+ variance", TREE_COUNTS, total, palette.FOREST, bias2, total),
        Series("", [TREE_COUNTS[place]], [total[place]], dots=True),
    ]


def describe(found: Decomposition, settings: Settings) -> str:
    bias2, variance = found.bias2, found.variance
    place = TREE_COUNTS.index(settings.trees)
    largest = chance.lowest({name: -part for name, part in found.parts(place).items()})
    lead = "The largest part is" if len(largest) == 1 else "Too close to rank are"
    return (
        f"With {count(settings.trees, 'tree')} of depth {settings.depth}, bias² is {bias2[place]:.2f} "
        f"and variance is {variance[place]:.2f}, over {found.sets} training sets. "
        f"{lead} {'; and '.join(ADVICE[name] for name in largest)}."
    )


def formula(found: Decomposition, place: int) -> Markup:
    bias2, variance = round(found.bias2[place], 2), round(found.variance[place], 2)
    shared = "The squared error of the average curve. Every tree shares it, so averaging keeps it."
    strays = "How far one forest’s curve strays from the average curve, squared."
    error = "The mean squared distance between the forest’s curve and the truth."
    parts = symbol("bias²", shared), " + ", symbol("variance", strays)
    total = h.b(f"{bias2 + variance:.2f}")
    return equation(symbol("squared error", error), parts, f"{bias2:.2f} + {variance:.2f}", total)
