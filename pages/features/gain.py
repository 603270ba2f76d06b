"""The last step: on larger data, does hiding features lower the error?"""

import numpy as np

from labs import chance
from labs.crowd import TREES
from labs.gain import against_bagging
from labs.populations import Floats
from pages.features.scenes import Settings
from pages.parts import jobs
from pages.parts.draw import palette
from pages.parts.draw.markup import prose
from pages.parts.draw.plot import Axis, Series, lines
from pages.parts.draw.words import against, count
from pages.parts.lesson.controls import control
from pages.parts.lesson.guess import Revealed, final
from pages.parts.lesson.steps import WAITING, Scene

SIZES = np.arange(1, TREES, 2)  # odd, so that no vote ties
ACROSS = Axis("trees", 0, SIZES[-1], ticks=(1, 25, 50, 75, SIZES[-1]))
HIGHEST_ERROR = {"many": 0.3, "few": 0.5}
WINNERS = {-1: "The random forest", 0: "About the same", 1: "Bagging"}


def run(settings: Settings) -> jobs.Progress[Floats]:
    asked = settings.data, settings.m, settings.seed
    return jobs.shared(against_bagging, *asked, label="Testing both")


def scene(settings: Settings) -> Scene:
    series, sentence = [], WAITING
    if (found := run(settings).result) is not None:
        bagging, forest = found[..., SIZES - 1]
        series = [
            Series("bagging", SIZES, bagging.mean(axis=0), palette.TREE, stroke="dashed"),
            Series(f"forest, m = {settings.m}", SIZES, forest.mean(axis=0)),
        ]
        sentence = describe(bagging[:, -1], forest[:, -1])
    alt = "The test errors of bagging and of a random forest, as trees are added"
    up = Axis("test error (lower is better)", 0, HIGHEST_ERROR[settings.data], ".0%")
    stage = lines(series, ACROSS, up, alt=alt, height=21)
    return Scene(stage, prose(sentence), controls=[control("m"), control("data")])


def describe(bagging: Floats, forest: Floats) -> str:
    verdict = chance.verdict(forest, bagging)
    stands = against(verdict, f"bagging’s **{bagging.mean():.1%}**")
    why = " Too many splits are offered only useless features." if verdict == 1 else ""
    return (
        f"Over {count(len(forest), 'sample')}, with {SIZES[-1]} trees, the random forest’s test "
        f"error is **{forest.mean():.1%}**. That is {stands}.{why}"
    )


def reveal(settings: Settings) -> Revealed | None:
    if (found := final(run(settings))) is None:
        return None
    bagging, forest = found[..., SIZES[-1] - 1]
    return [WINNERS[chance.compare(forest, bagging)]], (
        f"Bagging gets {bagging.mean():.0%} wrong, and the forest {forest.mean():.0%}. Most splits "
        "are now offered only useless features. So the best m depends on the data."
    )
