"""Step 2: the test errors of both, sample by sample."""

from functools import lru_cache

import numpy as np

from labs import chance, crowd
from labs.crowd import TESTED_SAMPLES, Errors
from pages.crowd.settings import Settings
from pages.parts import jobs
from pages.parts.draw import palette
from pages.parts.draw.markup import Markup, prose
from pages.parts.draw.plot import Axis, Series, lines
from pages.parts.draw.words import count
from pages.parts.lesson.controls import control
from pages.parts.lesson.guess import final
from pages.parts.lesson.steps import WAITING, Scene

SAMPLE = Axis("sample", 0, TESTED_SAMPLES + 1, ticks=(1, 10, 20, 30))
ERROR = Axis("test error (lower is better)", 0.15, 0.55, ".0%", ticks=(0.2, 0.3, 0.4, 0.5))
ENOUGH = ("Five are enough", "It takes more than five")
VERDICTS = {
    1: "The forest does better",
    -1: "The single tree does better",
    0: "They do about the same",
    None: "There are too few runs to tell",
}


def run(settings: Settings) -> jobs.Progress[Errors]:
    asked = settings.rows, settings.trees, settings.seed
    return jobs.shared(crowd.errors, *asked, label="Testing both")


def scene(settings: Settings) -> Scene:
    found = run(settings).result
    sentence = prose(describe(found, settings.trees) if found else WAITING)
    return Scene(_chart(found), sentence, controls=[control("trees"), control("rows")])


def _mean(name: str, errors: np.ndarray, colour: str, stroke: str) -> Series:
    ends, mean = [SAMPLE.low, SAMPLE.high], errors.mean()
    return Series(f"{name} {mean:.0%}", ends, [mean, mean], colour, stroke=stroke)


@lru_cache(maxsize=32)
def _chart(found: Errors | None) -> Markup:
    series = []
    if found:
        numbers = np.arange(len(found.tree)) + 1
        series = [
            _mean("best possible", found.best, palette.MUTED, "dotted"),
            _mean("single tree", found.tree, palette.TREE, "dashed"),
            _mean("forest", found.forest, palette.FOREST, "solid"),
            Series("", numbers, found.tree, palette.TREE, stroke="none", dots=True, spoken="tree"),
            Series("", numbers, found.forest, stroke="none", dots=True, spoken="forest"),
        ]
    alt = "The test error of a single tree and of a forest on each sample, with their averages"
    return lines(series, SAMPLE, ERROR, alt=alt, height=21)


def describe(found: Errors, trees: int) -> str:
    verdict, wins = chance.verdict(found.tree, found.forest), int((found.forest < found.tree).sum())
    alone = " A forest of one tree has no vote, so no mistakes cancel." if trees == 1 else ""
    return (
        f"{VERDICTS[verdict]}: on average the single tree’s error is **{found.tree.mean():.1%}**, and "
        f"that of a forest of {count(trees, 'tree')} is **{found.forest.mean():.1%}**. The forest "
        f"wins on {wins} of {count(len(found.tree), 'sample')}.{alone}"
    )


def answer(settings: Settings) -> str | None:
    return describe(found, settings.trees) if (found := final(run(settings))) else None


def reveal(settings: Settings) -> tuple[list[str], str] | None:
    if not (found := final(run(settings))):
        return None
    return [ENOUGH[chance.verdict(found.tree, found.forest) != 1]], (
        f"With five trees the forest’s error is {found.forest.mean():.0%}, and the single tree’s is "
        f"{found.tree.mean():.0%}. The first few trees bring the largest gain."
    )
