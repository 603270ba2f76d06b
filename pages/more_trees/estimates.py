"""The last two steps: OOB error against cross-validation and a test set, then with duplicated rows."""

from typing import NamedTuple

from labs import chance
from labs.more_trees import FOLDS, Estimates, chance_of_twin, dealt_sizes, estimate
from labs.populations import Floats
from pages.more_trees.settings import Settings
from pages.parts import jobs
from pages.parts.draw.formula import equation, fraction, symbol
from pages.parts.draw.marks import jitter
from pages.parts.draw.markup import Markup, h, join, picture
from pages.parts.draw.plot import Axis
from pages.parts.draw.words import against, count, points
from pages.parts.lesson.controls import control
from pages.parts.lesson.guess import Revealed, final
from pages.parts.lesson.steps import WAITING, Scene

GUESSES = {-1: "Too low", 0: "About right", 1: "Too high"}


class Strip(NamedTuple):
    name: str
    remark: str
    kind: str
    errors: Floats


def _run(settings: Settings, copies: int) -> jobs.Progress[Estimates]:
    asked = settings.data, settings.size, copies, settings.seed
    return jobs.shared(estimate, *asked, label="Testing")


def scene(settings: Settings) -> Scene:
    duplicating = settings.step == "copies"
    copies = settings.copies if duplicating else 1
    rows, test_rows = dealt_sizes(settings.data)
    found = _run(settings, copies).result
    sentence = describe(found, copies) if found else WAITING
    shown = strips(found, duplicating, test_rows) if found else []
    controls = [control("copies")] if duplicating else []
    controls += [control("size"), control("data", menu=True)]
    formula = twin_formula(rows, copies) if duplicating else judges(rows, settings.size)
    stage = picture(all_strips(shown, settings.error_axis()), alt=sentence)
    return Scene(stage, join(sentence), formula, controls)


def strips(found: Estimates, duplicating: bool, test_rows: int) -> list[Strip]:
    grouped = Strip("Grouped folds", "copies kept together", "folded", found.grouped)
    return [
        Strip("Out-of-bag", "no extra forest", "oob", found.oob),
        Strip("Cross-validation", f"{FOLDS} extra forests", "folded", found.folds),
        *([grouped] if duplicating else []),
        Strip("Test set", f"{test_rows:,} unseen rows", "test", found.test),
    ]


def all_strips(shown: list[Strip], axis: Axis) -> Markup:
    """The last strip is the yardstick: its mean runs through all of them."""
    yardstick = axis.share(shown[-1].errors.mean()) if shown else 0
    return h.div["estimates"](
        h.div["strips"](draw_strip(strip, axis) for strip in shown),
        h.div["ticks note"](map(h.span, axis.labels().values())),
        h.p["note title"]("error: a dot for each shuffle of the data, a bar for their mean"),
        style=f"--yardstick:{yardstick:.3f}",
    )


def draw_strip(strip: Strip, axis: Axis) -> Markup:
    dots = (
        h.i(style=f"--x:{axis.share(error):.3f};--y:{jitter(shuffle):.2f}")
        for shuffle, error in enumerate(strip.errors)
    )
    mean, each = strip.errors.mean(), ", ".join(f"{error:.1%}" for error in strip.errors)
    return h.div["strip", strip.kind](
        h.p(h.b(strip.name), h.span["note"](strip.remark), h.span["spoken"](each)),
        h.div["track"](dots, h.b(h.span(f"{mean:.1%}"), style=f"--x:{axis.share(mean):.3f}")),
    )


def describe(found: Estimates, copies: int) -> str:
    sentence = (
        f"Over {count(len(found.test), 'shuffle')}, OOB error averages {found.oob.mean():.1%} and "
        f"cross-validation {found.folds.mean():.1%}, where the test set says {found.test.mean():.1%}."
    )
    if copies > 1:
        return (
            f"{sentence} A row that is left out usually has a copy in the bag, so the trees are asked "
            f"what they have already seen. Folds that keep the copies together say "
            f"{found.grouped.mean():.1%}."
        )
    stands = against(chance.verdict(found.oob, found.test), "the test error")
    return (
        f"{sentence} On average, OOB error is {stands}. In one shuffle they are typically "
        f"{points(abs(found.oob - found.test).mean())} apart."
    )


def reveal(settings: Settings) -> Revealed | None:
    if not (found := final(_run(settings, settings.copies))):
        return None
    oob, test = found.oob.mean(), found.test.mean()
    sentence = f"OOB error says {oob:.1%}, and the test rows say {test:.1%}."
    return [GUESSES[chance.compare(found.oob, found.test)]], sentence


def judges(rows: int, trees: int) -> Markup:
    size = symbol(h.i("N"), "The number of training rows.")
    b = symbol(h.i("B"), "The number of trees.")
    return equation(
        symbol(
            "trees that judge a row",
            "Only trees that left a row out may vote on it. So OOB error describes a smaller "
            "forest, and is too high when trees are few.",
        ),
        (b, " (1 − ", fraction(1, size), ")", h.sup(h.i("N"))),
        (f"{trees} (1 − ", fraction(1, f"{rows:,}"), ")", h.sup(f"{rows:,}")),
        h.b(f"{trees * (1 - 1 / rows) ** rows:.1f}"),
    )


def twin_formula(rows: int, copies: int) -> Markup:
    k = symbol(h.i("k"), "How many times each row stands in the table.")
    size = symbol(h.i("N"), "The number of training rows, copies included.")
    total = rows * copies
    saw_a_copy = "The chance that a tree which left a row out saw a copy of it."
    return equation(
        symbol("chance of a copy in the bag", saw_a_copy),
        ("1 − (1 − ", fraction((k, " − 1"), (size, " − 1")), ")", h.sup(h.i("N"))),
        ("1 − (1 − ", fraction(copies - 1, f"{total - 1:,}"), ")", h.sup(f"{total:,}")),
        h.b(f"{chance_of_twin(rows, copies):.1%}"),
    )
