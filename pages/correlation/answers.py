"""The computed answers to the guess and the presets."""

from collections.abc import Mapping
from dataclasses import replace

from labs.correlation.studies import Study
from labs.correlation.survey import Measures, survey
from labs.reporting import Report, unreported
from pages.correlation import trade
from pages.correlation.settings import Settings
from pages.parts import jobs
from pages.parts.draw.words import listed
from pages.parts.lesson.guess import Revealed, final

GUESSES = {1: "m = 1", 5: "m = 5, the usual", 30: "All 30"}
SETS_FOR_THE_GUESS = 10  # the answer cannot wait for the whole survey


def short_survey(study: Study, seed: int, report: Report = unreported) -> dict[int, Measures]:
    return survey(replace(study, ms=tuple(GUESSES)), seed, SETS_FOR_THE_GUESS, report)


def reveal(settings: Settings) -> Revealed | None:
    run = jobs.shared(short_survey, settings.study, settings.seed, label="Checking your guess")
    return judge(found) if (found := final(run)) else None


def judge(found: Mapping[int, Measures]) -> Revealed:
    best = min(found, key=lambda m: found[m].error.value)
    told = listed(f"{each.error.value:.0%} at m = {m}" for m, each in found.items())
    sentence = f"On the first {SETS_FOR_THE_GUESS} training sets the test error is {told}."
    return [GUESSES[best]], sentence


def price_of_a_lower_rho(settings: Settings) -> str | None:
    if not (found := final(trade.run_survey(settings))):
        return None
    bagging, forest = found[settings.study.features], found[settings.m]
    return (
        f"From bagging down to m = {settings.m}, bias² {trade.change(bagging.bias2, forest.bias2)}. "
        f"The test error is {trade.verdict(settings.study, bagging, forest)}. Every feature is "
        "useful here, so no split is wasted."
    )


def highest_rho(settings: Settings) -> str | None:
    if not (found := final(trade.run_survey(settings))):
        return None
    highest = max(each.rho.value for each in found.values())
    return f"The highest is {highest:.3f}. A ρ such as 0.9 is a thought experiment, not what bagging gives."
