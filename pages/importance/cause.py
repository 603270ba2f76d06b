"""A feature can matter to the forest and change nothing in the world."""

import numpy as np

from labs import chance
from labs.applicants import FEATURES
from labs.importance import EXTRA, RAISES, intervene
from labs.populations import Floats
from pages.importance.bars import GROWING, PERMUTATION, Panel, Row, hundredths, panels
from pages.importance.settings import Settings
from pages.parts import jobs
from pages.parts.draw.markup import Markup, prose
from pages.parts.draw.plot import Axis
from pages.parts.draw.words import points
from pages.parts.lesson.controls import control
from pages.parts.lesson.steps import Scene, waiting

NAMES = [*(feature.short for feature in FEATURES), "gift vouchers"]
ROWS = [
    Row(name, f"raised by {step:g}", "added" if column == EXTRA else "")
    for column, (name, step) in enumerate(zip(NAMES, RAISES, strict=True))
]
CHANGE = Axis("forest’s forecast, in points", -0.22, 0.32, ticks=(-0.2, 0, 0.2))


def scene(settings: Settings) -> Scene:
    controls = [control("tracking")]
    found = jobs.shared(intervene, settings.tracking, settings.seed, label=GROWING).result
    if found is None:
        return waiting(controls)
    importance = np.array([each.importance for each in found])
    expected = np.array([each.expected for each in found])
    real = np.mean([each.real for each in found], axis=0)
    sentence = _describe(importance[:, EXTRA], expected[:, EXTRA], real[EXTRA])
    both = [
        Panel("Permutation importance", PERMUTATION, importance),
        Panel("Raise it: how many more repay?", CHANGE, expected, dict(enumerate(real))),
    ]
    stage = panels(ROWS, both, sentence, "what really happens")
    return Scene(stage, sentence, controls=controls)


def _describe(importance: Floats, expected: Floats, real: float) -> Markup:
    lesson = {
        0: "That is about the same. Let the vouchers track risk more closely.",
        None: "There are too few runs to tell those apart.",
    }.get(
        chance.verdict(expected, real), "A forest finds what predicts, not what makes people repay."
    )
    return prose(
        f"Shuffling the vouchers costs {points(importance.mean())}. "
        f"Give everyone {RAISES[EXTRA]:g} more, and the forest expects the share who repay to move "
        f"by **{points(expected.mean(), plus=True)}**. It really moves by **{hundredths(real)}**. {lesson}"
    )
