"""Step 5: three different things that all get called the correlation between trees."""

from collections.abc import Sequence
from dataclasses import dataclass

from labs.correlation.bound import Pair
from labs.correlation.estimate import Estimate
from labs.correlation.survey import Measures
from pages.correlation.bound import run_pairs
from pages.correlation.plots import OverM, panel
from pages.correlation.settings import Settings, population_controls
from pages.correlation.trade import run_survey
from pages.parts.draw.markup import Markup, h, join
from pages.parts.draw.picture import picture
from pages.parts.draw.words import listed
from pages.parts.lesson.steps import WAITING, Scene


@dataclass(frozen=True)
class Meaning:
    kind: str  # its class in the style sheet
    name: str
    about: str
    found: Sequence[Estimate]  # for each m; empty if not measured


def scene(settings: Settings) -> Scene:
    found = run_survey(settings)
    pairs = run_pairs(settings) if settings.study.classes else {}
    meanings = [
        Meaning(
            "shared",
            "Agreement",
            "One forest, many rows. Do two trees’ answers rise and fall together? They should, as "
            "both follow the signal.",
            [each.agreement for each in found.values()],
        ),
        Meaning(
            "oob",
            "Breiman’s ρ̄",
            "One forest, many rows. Are two trees right and wrong on the same rows? It is the one "
            "in the bound, and needs classes.",
            [pair.correlation for pair in pairs.values()],
        ),
        Meaning(
            "rho",
            "ρ",
            "One row, many training sets. Do two trees swing together? Only this one belongs in "
            "the variance formula.",
            [each.rho for each in found.values()],
        ),
    ]
    sentence = describe(found[settings.m], pairs.get(settings.m), settings.m) if found else WAITING
    stage = picture(
        three_lines(OverM(settings.study, settings.m), meanings),
        alt=f"Three kinds of correlation for each m. {sentence}",
    )
    return Scene(stage, join(sentence), controls=population_controls(settings))


def three_lines(over: OverM, meanings: Sequence[Meaning]) -> Markup:
    plot, column = over.plot(0, 0.5), over.study.ms.index(over.m)
    lines = over.frame(plot, (over.line(plot, each.kind, each.found) for each in meanings))
    notes = h.div["notes"](note(each, column) for each in meanings)
    return h.div["meanings"](panel("Correlation", "", lines), notes)


def note(meaning: Meaning, column: int) -> Markup:
    name = h.b(h.i["dot", meaning.kind](), meaning.name)
    value = h.b(f"{meaning.found[column].value:.3f}" if meaning.found else "–")
    return h.div[meaning.kind](h.p["spread"](name, value), h.p(meaning.about))


def describe(found: Measures, pair: Pair | None, m: int) -> str:
    values = [f"ρ is {found.rho.value:.3f}", f"agreement is {found.agreement.value:.3f}"]
    values += [f"ρ̄ is {pair.correlation.value:.3f}"] if pair else []
    return (
        f"At m = {m}, {listed(values)}. Agreement in place of ρ would give a floor of "
        f"{found.agreement.value * found.sigma2.value:.4f}, where the measured floor is "
        f"{found.shared.value:.4f}."
    )
