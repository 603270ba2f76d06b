"""Step 2: what a smaller m buys, and what it costs."""

import math
from collections.abc import Mapping, Sequence

from labs import chance
from labs.correlation.estimate import Estimate
from labs.correlation.studies import Study
from labs.correlation.survey import TREES, Measures, survey
from pages.correlation.plots import VARIANCE, OverM, panel
from pages.correlation.settings import Ranges, Settings, population_controls
from pages.parts import jobs
from pages.parts.draw.formula import equation, symbol
from pages.parts.draw.markup import EMPTY, Markup, h, join, picture, prose
from pages.parts.draw.table import row, table
from pages.parts.draw.words import against, points
from pages.parts.lesson.steps import WAITING, Scene


def run_survey(settings: Settings) -> jobs.Progress[dict[int, Measures]]:
    return jobs.shared(survey, settings.study, settings.seed, label="Trying every m")


def scene(settings: Settings) -> Scene:
    study, found = settings.study, run_survey(settings).result or {}
    sentence = describe(study, found, settings.m) if found else join(WAITING)
    plots = four_plots(OverM(study, settings.m), settings.story.ranges, found)
    stage = picture(plots, alt=f"ρ, σ², bias² and error for each m. {sentence.striptags()}")
    miss = formula(study, found[settings.m]) if found else EMPTY
    below = picture(usual_table(study, found))
    return Scene(stage, sentence, miss, population_controls(settings), below)


def error_name(study: Study) -> str:
    return "test error" if study.classes else "squared error"


def error_text(study: Study, error: float) -> str:
    return format(error, ".1%" if study.classes else ".3f")


def four_plots(over: OverM, ranges: Ranges, found: Mapping[int, Measures]) -> Markup:
    each_m, now = list(found.values()), found.get(over.m)
    rho = line_plot(over, ranges.rho, "rho", [each.rho for each in each_m])
    sigma2 = line_plot(over, ranges.sigma2, "shared", [each.sigma2 for each in each_m])
    stacked = h.b["bias"]("bias²"), " + ", h.b["shared"]("ρσ²"), " on top"
    lasting = f"{now.bias2.value:.3f} + {now.shared.value:.3f}" if now else "…"
    error = error_text(over.study, now.error.value) if now else "…"
    return h.div["trade"](
        panel("ρ: the shared part of σ²", f"{now.rho.value:.3f}" if now else "…", rho),
        panel("σ²: a tree’s variance", f"{now.sigma2.value:.3f}" if now else "…", sigma2),
        panel(stacked, lasting, lasting_plot(over, ranges.lasting, each_m)),
        panel(f"The forest’s {error_name(over.study)}", error, error_plot(over, ranges, each_m)),
    )


def line_plot(over: OverM, top: float, kind: str, found: Sequence[Estimate]) -> Markup:
    plot = over.plot(0, top)
    return over.frame(plot, over.line(plot, kind, found))


def lasting_plot(over: OverM, top: float, each_m: Sequence[Measures]) -> Markup:
    """What no number of trees removes, as stacked bars."""
    plot, bars = over.plot(0, top), []
    for column, each in enumerate(each_m):
        sides, bias2 = (column - 0.28, column + 0.28), each.bias2.value
        bars.append(plot.area("solid bias", sides, 0, bias2))
        bars.append(plot.area("solid shared", sides, bias2, bias2 + each.shared.value))
    return over.frame(plot, bars)


def error_plot(over: OverM, ranges: Ranges, each_m: Sequence[Measures]) -> Markup:
    plot = over.plot(*ranges.error, ".0%" if over.study.classes else ".1f")
    if not each_m:
        return over.frame(plot)
    least = each_m[0].least_error
    best = plot.path("line dashed", [(plot.x.low, least), (plot.x.high, least)])
    label = plot.mark("label under", plot.x.low, least, "best possible")
    return over.frame(plot, over.line(plot, "own", [each.error for each in each_m]), best, label)


def change(before: Estimate, after: Estimate) -> str:
    """With as many decimals as it takes to show a real change."""
    sign, start, end = (after - before).sign, before.value, after.value
    if not sign and not chance.close(start, end):
        return f"goes from {start:.3f} to {end:.3f}, with too few runs to tell"
    if not sign:
        return f"stays about the same, near {end:.3f}"
    decimals = 3
    while round(start, decimals) == round(end, decimals):
        decimals += 1
    return f"{'rises' if sign > 0 else 'falls'} from {start:.{decimals}f} to {end:.{decimals}f}"


def verdict(study: Study, bagging: Measures, forest: Measures) -> str:
    """It gives the size of the gap, because a steady gap can still be too small to see."""
    gap = forest.error - bagging.error
    if not gap.sign:
        close = chance.close(forest.error.value, bagging.error.value)
        return against(0 if close else None, "bagging’s")
    size = points(abs(gap.value)) if study.classes else f"{abs(gap.value):.3f}"
    return f"{size} {'above' if gap.sign > 0 else 'below'} bagging’s"


def describe(study: Study, found: Mapping[int, Measures], m: int) -> Markup:
    bagging, forest = found[study.features], found[m]
    if m == study.features:
        return prose(
            f"At m = {m} no feature is hidden, which is bagging. Its ρ is {bagging.rho.value:.3f}, and "
            f"its {error_name(study)} is {error_text(study, bagging.error.value)}. Lower m to compare."
        )
    return prose(
        f"From bagging down to m = {m}, over {forest.sets} training sets, "
        f"ρ {change(bagging.rho, forest.rho)}; σ² {change(bagging.sigma2, forest.sigma2)}; "
        f"bias² {change(bagging.bias2, forest.bias2)}. The forest’s {error_name(study)} is "
        f"{error_text(study, forest.error.value)}: **{verdict(study, bagging, forest)}**."
    )


def formula(study: Study, found: Measures) -> Markup:
    truth = "true chance of the class" if study.classes else "true value without its noise"
    bias2, shared, own = found.bias2.value, found.shared.value, found.own.value / TREES
    bias = symbol("bias²", f"The squared distance from the mean of all forests to the {truth}.")
    return equation(
        symbol("miss²", f"The mean squared distance from the forest’s answer to the {truth}."),
        (bias, " + ", VARIANCE),
        f"{bias2:.4f} + {shared:.4f} + {own:.4f}",
        h.b(f"{bias2 + shared + own:.4f}"),
    )


def usual_table(study: Study, found: Mapping[int, Measures]) -> Markup:
    p = study.features
    rules = [
        ("⌊√p⌋", "Classes: the textbook (ESL), and scikit-learn’s default", math.isqrt(p), True),
        ("1", "Classes: Breiman’s first choice", 1, True),
        ("⌊log₂p + 1⌋", "Classes: Breiman’s second choice", int(math.log2(p) + 1), True),
        ("⌊p/3⌋", "Regression: ESL, there with a node size of 5", p // 3, False),
        ("p", "Regression: scikit-learn’s default, which is bagging", p, False),
    ]
    rows = []
    for rule, who, m, for_classes in rules:
        applies = m in found and (for_classes == study.classes or m == p)
        error = error_text(study, found[m].error.value) if applies else "–"
        rows.append(row(rule, who, m, error))
    caption = h.p["caption"](f"The usual choices of m, for these p = {p} features")
    head = "Rule", "Used for", "m", error_name(study).capitalize()
    return h.div["usual"](caption, table(head, rows))
