"""The first step: error as trees are added."""

import numpy as np

from labs.chance import beyond_chance
from labs.more_trees import DATA, Growth, grow
from labs.reporting import Report, unreported
from pages.more_trees.settings import TREE_COUNTS, Settings
from pages.parts import jobs
from pages.parts.draw import palette
from pages.parts.draw.formula import equation, fraction, symbol
from pages.parts.draw.markup import Markup, h, join
from pages.parts.draw.plot import Axis, Series, lines
from pages.parts.draw.words import count, points, span
from pages.parts.lesson.controls import control
from pages.parts.lesson.guess import Revealed, final
from pages.parts.lesson.steps import WAITING, Scene, aside

RISES, LEVELS, VANISHES = GUESSES = ("It climbs again", "It levels off", "It falls to zero")


def scene(settings: Settings) -> Scene:
    data = DATA[settings.data]()
    asked = settings.data, settings.trees, settings.leaf, settings.seed
    found = jobs.shared(grow, *asked, label="Growing").result
    sentence = describe(found, len(data.y_test)) if found else WAITING
    curves = series(found, settings.trees) if found else []
    stage = lines(curves, tree_axis(settings.trees), settings.error_axis(), alt=sentence)
    note = aside(f"{len(data.y_train):,} training rows and {len(data.y_test):,} test rows.")
    controls = [control("trees"), control("data", menu=True), control("leaf"), note]
    return Scene(stage, join(sentence), formula(settings.trees), controls)


def tree_axis(trees: int) -> Axis:
    """It ends where the lines do, because their labels stand at its end."""
    last = max(trees, 2)
    rounds = (1, 10, 100) if last >= 100 else TREE_COUNTS
    return Axis("trees", 1, last, log=True, ticks=(*(n for n in rounds if n < last), last))


def series(found: Growth, trees: int) -> list[Series]:
    counts = np.unique(np.geomspace(1, found.trees, 90).round().astype(int))

    def mean(name: str, errors: np.ndarray, colour: str, stroke: str = "solid") -> Series:
        means = errors.mean(axis=0)[counts - 1]
        label = f"{name} {means[-1]:.1%}"
        return Series(label, counts, means, colour, stroke=stroke, dots=found.trees == 1)

    tree = found.one_tree.mean()
    return [
        *(Series("", counts, errors[counts - 1], faint=True) for errors in found.test),
        Series(f"single tree {tree:.1%}", [1, tree_axis(trees).high], [tree] * 2, palette.TREE),
        mean("training", found.train, palette.MUTED, "dotted"),
        mean("OOB", found.oob, palette.OOB, "dashed"),
        mean("test", found.test, palette.FOREST),
    ]


def describe(found: Growth, test_rows: int) -> str:
    last, means = found.test[:, -1], found.test.mean(axis=0)
    ends, seeds = (f"{last.min():.1%}", f"{last.max():.1%}"), count(len(last), "seed")
    spread = span(*ends, seeds) if len(last) > 1 else f"with {seeds}"
    sentence = (
        f"With {count(found.trees, 'tree')} the test error is {last.mean():.1%} ({spread}), "
        f"against {found.one_tree.mean():.1%} for a single tree on all the rows. "
        f"OOB error is {found.oob[:, -1].mean():.1%} and training error {found.train[:, -1].mean():.1%}."
    )
    above = means[-1] - means.min()
    if above < 0.0005:
        return sentence + (" No smaller forest did better." if found.trees > 1 else "")
    return (
        f"{sentence} Error need not fall at every step: the luckiest stop, at "
        f"{count(int(means.argmin()) + 1, 'tree')}, was {points(above)} lower, or "
        f"{above * test_rows:.1f} of the {test_rows:,} test rows."
    )


def formula(trees: int) -> Markup:
    wobble = symbol(
        "wobble",
        "The standard deviation, from seed to seed, of the forest’s probability for one row. "
        "More trees only shrink it, so the answer settles.",
    )
    b = symbol(h.i("B"), "The number of trees. Each is grown without regard to the others.")
    half = symbol("0.5", "The most that one tree’s answer, between 0 and 1, can wobble.")
    limit = wobble, " ≤ ", fraction(half, ("√", b))
    return equation(limit, fraction(0.5, f"√{trees:,}"), h.b(f"{0.5 / trees**0.5:.3f}"))


def first_seed(settings: Settings, report: Report = unreported) -> Growth:
    return grow(settings.data, settings.trees, settings.leaf, settings.seed, report, seeds=1)


def reveal(settings: Settings) -> Revealed | None:
    found = final(jobs.shared(first_seed, settings, label="Checking your guess"))
    return judge(found, len(DATA[settings.data]().y_test)) if found else None


def judge(found: Growth, test_rows: int) -> Revealed:
    errors, tenth = found.test[0], found.trees // 10
    before, after = errors[tenth - 1], errors[-1]
    standard_error = (before * (1 - before) / test_rows) ** 0.5
    climbs = beyond_chance(after - before, standard_error) > 0
    return [RISES if climbs else LEVELS if after else VANISHES], (
        f"The first seed’s forest has a test error of {before:.1%} with {tenth:,} trees, and {after:.1%} "
        f"with {found.trees:,}."
    )
