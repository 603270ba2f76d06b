"""Step 3: the variance formula makes a prediction, and fresh training sets test it."""

import numpy as np

from labs.correlation.survey import SIZES, Trial, trial
from pages.correlation.plots import VARIANCE, measured, panel
from pages.correlation.settings import Ranges, Settings, population_controls
from pages.parts import jobs
from pages.parts.draw.formula import equation, fraction, symbol
from pages.parts.draw.markup import EMPTY, Markup, h, join, picture
from pages.parts.draw.plot import Axis, Plot
from pages.parts.draw.table import spoken_table
from pages.parts.lesson.controls import control
from pages.parts.lesson.steps import WAITING, Scene


def scene(settings: Settings) -> Scene:
    asked, trees = (settings.study, settings.m, settings.seed), settings.trees
    found = jobs.shared(trial, *asked, label="Testing the formula").result
    sentence = describe(found, trees) if found else WAITING
    alt = f"Predicted and measured variance as trees are added. {sentence}"
    stage = picture(prediction(settings.story.ranges, found, trees), alt=alt)
    controls = [control("trees"), *population_controls(settings)]
    return Scene(stage, join(sentence), formula(found, trees) if found else EMPTY, controls)


def prediction(ranges: Ranges, found: Trial | None, trees: int) -> Markup:
    low, high = ranges.least_variance, 1.5 * ranges.sigma2
    ticks = tuple(tick for tick in (0.001, 0.01, 0.1, 1) if low <= tick <= high)
    across = Axis("trees, B", 0.85, 1.3 * SIZES[-1], log=True, ticks=SIZES)
    plot = Plot(across, Axis("", low, high, log=True, ticks=ticks))
    marks = found and (predicted(plot, found), fresh(plot, found, trees), readout(found, trees))
    title = "A forest’s variance over training sets, on log scales"
    return h.div["prediction"](panel(title, "", plot.frame(marks)))


def predicted(plot: Plot, found: Trial) -> Markup:
    """The formula's curve, its floor, and the line that independent trees would follow."""
    sizes = np.geomspace(1, plot.x.high, 40).tolist()
    sigma2, floor = found.first.sigma2.value, found.first.shared.value
    leaves_plot = min(sigma2 / plot.y.low, plot.x.high)
    return join(
        plot.area("shared", (plot.x.low, plot.x.high), plot.y.low, max(floor, plot.y.low)),
        plot.mark("label under shared", plot.x.low, floor, f"floor ρσ² = {floor:.4f}"),
        plot.path("line dashed", [(1, sigma2), (leaves_plot, sigma2 / leaves_plot)]),
        plot.mark("label before", leaves_plot / 2, 1.5 * sigma2 / leaves_plot, "if ρ were 0"),
        measured(plot, "own", sizes, [found.first.variance(size) for size in sizes]),
    )


def fresh(plot: Plot, found: Trial, trees: int) -> Markup:
    whiskers = ([(size, each.low), (size, each.high)] for size, each in found.fresh.items())
    dots = (
        plot.mark("dot rho chosen" if size == trees else "dot rho", size, each.value)
        for size, each in found.fresh.items()
    )
    compared = ((size, found.first.variance(size), each) for size, each in found.fresh.items())
    rows = ((size, f"{said.value:.4f}", f"{seen.value:.4f}") for size, said, seen in compared)
    told = spoken_table("Variance", ["Trees", "Predicted", "Measured"], rows)
    return join(plot.path("line whisker", *whiskers), dots, told)


def readout(found: Trial, trees: int) -> Markup:
    return h.p["readout"](
        h.span(f"At B = {trees}"),
        h.span(),
        h.span["own"](f"— predicted from {found.first.sets} sets"),
        h.b["own"](f"{found.first.variance(trees).value:.4f}"),
        h.span(f"● measured on {found.first.sets} others"),
        h.b(f"{found.fresh[trees].value:.4f}"),
    )


def describe(found: Trial, trees: int) -> str:
    first, given = found.first, found.fresh[trees].value
    return (
        f"For B = {trees} the formula predicts {first.variance(trees).value:.4f}, from {first.sets} "
        f"training sets. Another {first.sets} give {given:.4f}. With ρ = 0 it would predict "
        f"{first.sigma2.value / trees:.4f}. Prediction and measurement are within luck of each other at "
        f"{sum(map(found.agrees, SIZES))} of the {len(SIZES)} sizes."
    )


def formula(found: Trial, trees: int) -> Markup:
    rho, sigma2 = f"{found.first.rho.value:.4f}", f"{found.first.sigma2.value:.4f}"
    return equation(
        symbol("variance", "How far a forest’s answer moves when the training set is drawn again."),
        VARIANCE,
        (f"{rho} × {sigma2} + ", fraction(f"(1 − {rho}) × {sigma2}", trees)),
        h.b(f"{found.first.variance(trees).value:.4f}"),
    )
