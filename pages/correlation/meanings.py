"""Step 5: three different things that all get called the correlation between trees."""

from collections.abc import Mapping, Sequence

from labs.correlation.bound import Pair
from labs.correlation.estimate import Estimate
from labs.correlation.survey import Measures
from pages.correlation.bound import run_pairs
from pages.correlation.plots import OverM, panel
from pages.correlation.settings import Settings, population_controls
from pages.correlation.trade import run_survey
from pages.parts.draw.markup import Markup, h, join, picture
from pages.parts.draw.words import listed
from pages.parts.lesson.steps import WAITING, Scene

# By its class in the style sheet: a meaning's name, and what it measures.
MEANINGS = {
    "shared": (
        "Agreement",
        "One forest, many rows. Do two trees’ answers rise and fall together? They should, as "
        "both follow the signal.",
    ),
    "oob": (
        "Breiman’s ρ̄",
        "One forest, many rows. Are two trees right and wrong on the same rows? It is the one "
        "in the bound, and needs classes.",
    ),
    "rho": (
        "ρ",
        "One row, many training sets. Do two trees swing together? Only this one belongs in "
        "the variance formula.",
    ),
}


def scene(settings: Settings) -> Scene:
    found = run_survey(settings).result or {}
    pairs = run_pairs(settings) if settings.study.classes else {}
    by_m = {
        "shared": [each.agreement for each in found.values()],
        "oob": [pair.correlation for pair in pairs.values()],
        "rho": [each.rho for each in found.values()],
    }
    sentence = describe(found[settings.m], pairs.get(settings.m), settings.m) if found else WAITING
    drawn = three_lines(OverM(settings.study, settings.m), by_m)
    stage = picture(drawn, alt=f"Three kinds of correlation for each m. {sentence}")
    return Scene(stage, join(sentence), controls=population_controls(settings))


def three_lines(over: OverM, by_m: Mapping[str, Sequence[Estimate]]) -> Markup:
    plot, column = over.plot(0, 0.5), over.study.ms.index(over.m)
    lines, notes = [], []
    for kind, found in by_m.items():
        name, about = MEANINGS[kind]
        value = h.b(f"{found[column].value:.3f}" if found else "–")
        notes.append(h.div[kind](h.p["spread"](h.b(h.i["dot", kind](), name), value), h.p(about)))
        lines.append(over.line(plot, kind, found))
    chart = panel("Correlation", "", over.frame(plot, lines))
    return h.div["meanings"](chart, h.div["notes"](notes))


def describe(found: Measures, pair: Pair | None, m: int) -> str:
    values = [f"ρ is {found.rho.value:.3f}", f"agreement is {found.agreement.value:.3f}"]
    values += [f"ρ̄ is {pair.correlation.value:.3f}"] if pair else []
    return (
        f"At m = {m}, {listed(values)}. Agreement in place of ρ would give a floor of "
        f"{found.agreement.value * found.sigma2.value:.4f}, where the measured floor is "
        f"{found.shared.value:.4f}."
    )
