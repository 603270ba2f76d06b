"""A rare class: high accuracy, few found."""

from labs.limits.rare import CROWD, Risks, Tally, score_risks
from pages.limits.crowd import crowd
from pages.limits.settings import Settings
from pages.parts import jobs
from pages.parts.draw.formula import equation, fraction, symbol
from pages.parts.draw.markup import EMPTY, Markup, h, join, picture
from pages.parts.draw.words import count, span
from pages.parts.lesson.controls import control
from pages.parts.lesson.guess import Revealed, final
from pages.parts.lesson.steps import Scene, waiting

CROWD_DEPTH = 20
GUESSES = ("Fewer than half", "Half or more", "All of them")


def _run(settings: Settings) -> jobs.Progress[Risks]:
    asked = settings.rare, settings.balanced, settings.seed
    return jobs.shared(score_risks, *asked, label="Testing")


def _final_tally(settings: Settings) -> Tally | None:
    return found.tally(settings.threshold) if (found := final(_run(settings))) else None


def scene(settings: Settings) -> Scene:
    found = _run(settings).result
    controls = [control("threshold"), control("rare"), control("balanced")]
    if not found:
        return waiting(controls)
    tally = found.tally(settings.threshold)
    sentence = describe(tally, len(found.of_defaulters))
    return Scene(picture(flagged(tally), alt=sentence), join(sentence), formula(tally), controls)


def flagged(tally: Tally) -> Markup:
    groups = {
        "no": (tally.caught, "caught"),
        "no hollow": (tally.missed, "missed"),
        "yes": (tally.false_alarms, "falsely flagged"),
        "yes hollow": (tally.cleared, "cleared"),
    }
    caught, missed, alarms, cleared = (
        h.span(crowd([kind]), h.b(f"{number:,}"), f" {name}")
        for kind, (number, name) in groups.items()
    )
    default = h.p["no"](h.b(f"{tally.defaulters:,} do not repay"), caught, missed)
    repay = h.p["yes"](h.b(f"{CROWD - tally.defaulters:,} repay"), alarms, cleared)
    kinds = [kind for kind, (number, _) in groups.items() for _ in range(number)]
    scores = h.p["spread"](
        h.span("Accuracy: ", h.b(f"{tally.accuracy:.1%}")),
        h.span("By flagging nobody: ", h.b(f"{1 - tally.defaulters / CROWD:.1%}")),
    )
    return h.div["rare"](h.div["groups"](default, repay), crowd(kinds, CROWD_DEPTH), scores)


def describe(tally: Tally, sets: int) -> str:
    spread = span(str(tally.fewest_caught), str(tally.most_caught), count(sets, "training set"))
    return (
        f"Among {CROWD:,} new applicants the forest catches {tally.caught} of the {tally.defaulters} "
        f"who do not repay ({spread}), and falsely flags {tally.false_alarms}. Its accuracy is "
        f"{tally.accuracy:.1%}, where flagging nobody would give {1 - tally.defaulters / CROWD:.1%}."
    )


def reveal(settings: Settings) -> Revealed | None:
    if not (tally := _final_tally(settings)):
        return None
    right = GUESSES[(tally.caught >= tally.missed) + (not tally.missed)]
    return [right], f"It catches {tally.caught} of the {tally.defaulters}."


def worth_of_accuracy(settings: Settings) -> str | None:
    if not (tally := _final_tally(settings)):
        return None
    return (
        f"No. Flagging nobody gives {1 - tally.defaulters / CROWD:.0%} too. The forest catches "
        f"{tally.caught} of the {tally.defaulters}. A lower risk limit catches more, and raises "
        "more false flags."
    )


def formula(tally: Tally) -> Markup:
    def share(name: str, meaning: str, among: str, total: int) -> Markup:
        fractions = fraction("caught", among), fraction(tally.caught, total)
        return equation(symbol(name, meaning), *fractions, h.b(f"{tally.caught / total:.0%}"))

    flags = tally.caught + tally.false_alarms
    recall = "The share of the rare class that is found. A lower risk limit raises it."
    precision = "The share of flags that are right. It is what higher recall usually costs."
    of_flags = share("precision", precision, "all flagged", flags) if flags else EMPTY
    return share("recall", recall, "all who do not repay", tally.defaulters) + of_flags
