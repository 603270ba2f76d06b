"""Step 1: how far real forests' predictions spread over fresh samples, as trees are added."""

from functools import lru_cache

from labs import chance, crowd
from labs.crowd import ASKED_SAMPLES, SIZES, Spread
from pages.parts import jobs
from pages.parts.draw.markup import EMPTY, Markup, h, picture, prose
from pages.parts.draw.plot import Axis, Plot
from pages.parts.draw.table import spoken_table
from pages.parts.draw.words import count
from pages.parts.lesson.controls import control
from pages.parts.lesson.steps import WAITING, Scene
from pages.variance.drawing import UNMARKED, clouds, strip
from pages.variance.settings import Settings

MOST = SIZES[-1]
GUESSES = ("It stays the same", "It falls, then stops", "It falls toward 0")
CURVE = Plot(
    Axis("trees, B", 1, MOST, log=True, ticks=(1, 3, 10, 30, 100)),
    Axis("", 0, 0.27, ticks=(0, 0.1, 0.2)),
)
PREDICTION = Axis("trees that say “repaid”", -0.04, 1.04, ".0%", ticks=(0, 0.5, 1))
UNTITLED = Axis("", PREDICTION.low, PREDICTION.high)


def run(settings: Settings) -> Spread | None:
    """The step opens on a few trees, and the others grow only for a learner who asks for more."""
    trees = Settings.size if settings.size <= Settings.size else MOST
    return jobs.shared(crowd.spread, settings.seed, trees, label="Growing the forests").result


def scene(settings: Settings) -> Scene:
    found = run(settings)
    sentence = describe(found, settings.size) if found else WAITING
    return Scene(_picture(found, settings.size), prose(sentence), controls=[control("size")])


def _cloud(found: Spread | None, kind: str, caption: str, trees: int, axis: Axis) -> Markup:
    plot = Plot(axis, UNMARKED)
    if not found:
        return strip(kind, caption, "…", plot.frame())
    marks = (
        plot.mark("dot", prediction, (number + 0.5) / ASKED_SAMPLES)
        for number, prediction in enumerate(found.averages(trees))
    )
    return strip(kind, caption, f"{found.variance(trees):.3f}", plot.frame(marks))


def _curve(found: Spread | None, size: int) -> Markup:
    """Only as far as the learner has gone, so that it does not give its end away."""
    marks, told = [], EMPTY
    if found:
        sizes = [each for each in SIZES if each <= size]
        variances = [found.variance(each) for each in sizes]
        marks = [
            CURVE.path("line", zip(sizes, variances, strict=True)),
            CURVE.dots("large", sizes, variances),
            CURVE.mark("point", size, variances[-1]),
        ]
        head = ["Trees", "Variance", "Lowest prediction", "Highest"]
        told = spoken_table("The dots", head, (_told(found, each) for each in sizes))
    return h.section["curve"](h.p["caption"]("Variance of the average"), CURVE.frame(marks), told)


def _told(found: Spread, trees: int) -> tuple[int, str, str, str]:
    averages = found.averages(trees)
    return trees, f"{found.variance(trees):.3f}", f"{averages.min():.0%}", f"{averages.max():.0%}"


@lru_cache(maxsize=64)
def _picture(found: Spread | None, size: int) -> Markup:
    single = _cloud(found, "single", "One of the forest’s trees", 1, UNTITLED)
    average = _cloud(found, "average", f"Average of {count(size, 'tree')}", size, PREDICTION)
    strips = clouds("Each dot: one sample’s prediction", single, average)
    alt = f"Predictions from {ASKED_SAMPLES} samples, and their variance as trees are added"
    return picture(h.div["variance"](strips, _curve(found, size)), alt=alt)


def describe(found: Spread, size: int) -> str:
    one, now = found.variance(1), found.variance(size)
    if size == 1:
        yes = int(found.averages(1).sum())
        return (
            f"One of the forest’s trees says “repaid” on {yes} samples and “not repaid” on "
            f"{ASKED_SAMPLES - yes}, about the same person. Its variance is **{one:.3f}**."
        )
    measured = f"The average of {size} trees has variance **{now:.3f}**, against {one:.3f} for one."
    if size == MOST:
        measured += (
            f" Even endless trees would leave about {found.floors().mean():.3f}, because "
            "all the trees of a forest learn from the same sample."
        )
    return measured


def reveal(settings: Settings) -> tuple[list[str], str] | None:
    if not (found := run(settings)):
        return None
    falls = chance.compare(found.strays(1), found.strays(MOST)) > 0
    stops = chance.compare(found.floors()) > 0
    right = GUESSES[0 if not falls else 1 if stops else 2]
    readings = (f"{found.variance(size):.3f}" for size in (1, 50, MOST))
    return [right], "It is {} with one tree, {} with 50, and {} with {}.".format(*readings, MOST)
