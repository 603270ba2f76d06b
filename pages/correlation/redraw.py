"""Step 1: what ρ is. Trees of one training set share its quirks."""

from labs.correlation.maps import MAPPED_TREES, SIDE, Atlas, atlas
from labs.correlation.survey import TREES, Measures
from labs.populations import Floats
from pages.correlation.plots import RHO
from pages.correlation.settings import PAGES_OF_MAPS, SHOWN_SETS, Settings, population_controls
from pages.parts import jobs
from pages.parts.draw.chips import mark
from pages.parts.draw.formula import equation, fraction, symbol
from pages.parts.draw.maps import answer_map
from pages.parts.draw.markup import EMPTY, Markup, h, join, picture
from pages.parts.lesson.controls import button
from pages.parts.lesson.steps import WAITING, Scene

STRONGEST_NUMBER = 2  # a regression map has its full colour this far from zero
TREE_KINDS = ["", "", "", *["spare"] * (MAPPED_TREES - 3)]  # a narrow stage hides the spare ones


def scene(settings: Settings) -> Scene:
    asked = settings.population, settings.m, settings.seed
    found = jobs.shared(atlas, *asked, label="Redrawing the data").result
    sentence = describe(found.measures, settings.m) if found else WAITING
    shown = range((settings.maps - 1) * SHOWN_SETS, settings.maps * SHOWN_SETS)
    alt = f"Maps of the trees and forests of training sets {shown.start + 1} to {shown.stop}"
    stage = picture(all_maps(found, shown, settings), alt=f"{alt}, beside the truth. {sentence}")
    others = button("Other training sets", lambda now: {"maps": now.maps % PAGES_OF_MAPS + 1})
    *fields, about = population_controls(settings)
    controls = [*fields, others, about]
    return Scene(stage, join(sentence), formula(found.measures) if found else EMPTY, controls)


def all_maps(found: Atlas | None, shown: range, settings: Settings) -> Markup:
    classes = settings.study.classes
    heads = (h.span[kind](f"Tree {tree + 1}") for tree, kind in enumerate(TREE_KINDS))
    lines = (line_of_maps(found, number, classes) for number in shown)
    sets = found.measures.sets if found else "all"
    forests = h.b["own"](f"{TREES} trees")
    mean = h.p(f"Mean of {sets} forests", square(found.mean if found else None, classes))
    truth = h.p("The truth", square(found.truth if found else None, classes))
    high, low = settings.story.colours
    more = f"Each square maps one model’s answers; faint is in between. {settings.story.sides}"
    return h.div["atlas"](
        h.div["sets"](h.span(), heads, h.span(), forests, lines, aria_hidden=True),
        h.div["aim"](mean, truth, aria_hidden=True),
        h.p["key"](mark(1), f"{high} ", mark(0), f"{low}. ", h.span["not-presented"](more)),
        variance_bar(found.measures if found else None),
    )


def line_of_maps(found: Atlas | None, number: int, classes: bool) -> Markup:
    """One training set: a few of its trees, then their forest."""
    blank = [None] * (MAPPED_TREES + 1)
    *trees, forest = found.sets[number] if found and number < len(found.sets) else blank
    squares = (square(tree, classes, kind) for tree, kind in zip(trees, TREE_KINDS, strict=True))
    name = h.span["set"](f"Set {number + 1}")
    return join(name, squares, h.span["then"]("→"), square(forest, classes, "forest"))


def square(answers: Floats | None, classes: bool, kind: str = "") -> Markup:
    if answers is None:
        return h.i["map", kind]()
    lean = 2 * answers - 1 if classes else answers / STRONGEST_NUMBER
    return h.i["map", kind](answer_map(lean.reshape(SIDE, SIDE)))


def variance_bar(found: Measures | None) -> Markup:
    share = max(found.rho.value, 0) if found else 0
    rho, sigma2 = (f"{found.rho.value:.3f}", f"{found.sigma2.value:.3f}") if found else ("…", "…")
    stays = h.span["shared"](h.b(f"ρ = {rho}"), " from its set: stays")
    return h.div["parts"](
        h.p["caption"](f"Variance of one of these trees, σ² = {sigma2}"),
        h.div["split"](h.i["shared"](style=f"width:{share:.2%}"), h.i["own"]()),
        h.p["spread"](stays, h.span["own"]("its own luck: averages out")),
    )


def describe(found: Measures, m: int) -> str:
    return (
        f"Over {found.sets} training sets at m = {m}, the trees share {found.rho.value:.1%} of "
        f"their variance: ρ = {found.rho.value:.3f}, with a standard error of "
        f"{found.rho.error:.3f}. The gap from the mean forest to the truth is bias. Here bias² is "
        f"{found.bias2.value:.3f}."
    )


def formula(found: Measures) -> Markup:
    between = symbol(
        "between",
        "The variance of a forest’s answer from one training set to the next, less the "
        f"within/{TREES} that its {TREES} trees have not averaged out.",
    )
    within = symbol("within", "The variance among the trees of one training set.")
    shared, own = found.shared.value, found.own.value
    in_words = fraction(between, (between, " + ", within))
    in_numbers = fraction(f"{shared:.4f}", f"{shared:.4f} + {own:.4f}")
    return equation(RHO, in_words, in_numbers, h.b(f"{found.rho.value:.3f}"))
