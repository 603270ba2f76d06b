"""Rescaling a feature changes nothing for a forest."""

import numpy as np

from labs.limits import scale
from labs.limits.scale import CREDITS, INCOMES, NEWCOMERS, SIDE, Answers, rescale
from pages.limits.crowd import crowd
from pages.limits.settings import Settings
from pages.parts import jobs
from pages.parts.draw.formula import equation, symbol
from pages.parts.draw.markup import Markup, h, join, picture
from pages.parts.draw.words import count
from pages.parts.lesson.controls import control
from pages.parts.lesson.steps import WAITING, Scene

EXAMPLE_THRESHOLD = 5.0
KEY = h.p["note"](
    h.span(crowd(["yes"]), "will repay"),
    h.span(crowd(["no"]), "will not"),
    h.span(crowd(["yes changed"]), crowd(["no changed"]), "answer changed"),
)


def scene(settings: Settings) -> Scene:
    found = jobs.shared(rescale, settings.units, settings.seed, label="Retraining").result
    sentence = describe(*found) if found else WAITING
    maps = map(draw_map, ("Forest", "Nearest neighbours"), found or ())
    stage = picture(h.div["rescaled"](maps, KEY), alt=sentence)
    return Scene(stage, join(sentence), formula(settings.units), [control("units")])


def draw_map(name: str, answers: Answers) -> Markup:
    """One model's answers on the first training set."""
    kinds = [
        ("yes" if answer else "no") + (" changed" if changed else "")
        for answer, changed in zip(answers.after[0], answers.changed[0], strict=True)
    ]
    return h.figure(
        h.p["spread"](h.b(name), f"{answers.changed[0].sum()} changed"),
        h.p["note up"](f"income, {INCOMES.min():.0f} to {INCOMES.max():.0f} thousand"),
        crowd(kinds, SIDE),
        h.p["note across"](f"credit, {CREDITS.min():.0f} to {CREDITS.max():.0f}"),
    )


def describe(forest: Answers, neighbours: Answers) -> str:
    why = (
        "A split depends only on the order of the values. A curved scale keeps the order, but shifts "
        "a threshold a little within the gap between two training rows."
        if forest.changed.any()
        else "A split depends only on the order of the values, and the order has not changed."
    )
    return (
        f"Of the {len(NEWCOMERS)} answers on each map, {forest.changed[0].sum()} changed for the forest "
        f"and {neighbours.changed[0].sum()} for nearest neighbours. Over "
        f"{count(len(forest.changed), 'training set')}, the means are "
        f"{forest.changed.sum(axis=1).mean():.1f} and {neighbours.changed.sum(axis=1).mean():.1f}. {why}"
    )


def formula(units: str) -> Markup:
    f = symbol(h.i("f"), "The rewriting. Any rule will do that keeps larger values larger.")
    same = symbol("⇔", "Both questions send exactly the same rows to the left.")
    rewritten = scale.UNITS[units](np.array(EXAMPLE_THRESHOLD))
    before = f"income ≤ {EXAMPLE_THRESHOLD:g} "
    return equation((before, same, " ", f, "(income) ≤ ", h.b(f"{rewritten:,.4g}")))
