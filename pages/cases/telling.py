"""What a fix did, and the whole case as an answer to say aloud."""

from labs.cases import Case
from labs.cases.fixes import RIGHT_FIX, Outcome
from pages.cases.causes import CAUSES, FIXES, filled
from pages.cases.diagnostics import DIAGNOSTICS
from pages.cases.settings import Settings
from pages.cases.stories import Story
from pages.parts.draw.words import listed, points

PRODUCTION = {1: "better than", 0: "about the same as", -1: "worse than"}


def judgement(outcome: Outcome) -> str:
    sizes = f"The gap went from {points(outcome.first_gap)} to {points(outcome.gap)}"
    result = f"{sizes}, and production is {PRODUCTION[outcome.change]} before."
    if not outcome.worked:
        return f"It did not work. {result}"
    return f"It worked{'' if outcome.change > 0 else ': the score is honest'}. {result}"


def _lower(words: str) -> str:
    return words[0].lower() + words[1:]


def answer(case: Case, story: Story, settings: Settings) -> dict[str, str]:
    """Its parts, by their headings."""
    cause, fix = CAUSES[case.cause], RIGHT_FIX[case.cause]
    first, after, telling = case.opening, case.fixes[fix], DIAGNOSTICS[cause.diagnostic]
    tested = (each for each in CAUSES.values() if each.diagnostic in settings.ran)
    others = [_lower(each.name) for each in tested if each is not cause]
    ruled_out = f"I ruled out {listed(others)}. " if others else ""
    parts = {
        "The problem": (
            f"Accuracy was {first.estimate:.1%} out of bag and {first.production:.1%} in "
            "production. The out-of-bag score holds only for new rows that are like the training "
            "rows, so I looked for a difference."
        ),
        "The evidence": (
            f"{ruled_out}The diagnostic that shows the cause is “{_lower(telling.name)}”. "
            f"{telling.find(case, story)[1]}"
        ),
        "The cause": f"It was {_lower(cause.name)}. {cause.why}",
        "The fix": (
            f"I chose to {_lower(FIXES[fix])}. Accuracy was then {after.estimate:.1%} {after.method} "
            f"and {after.production:.1%} in production, which is {PRODUCTION[after.change]} before."
        ),
        "Next time": f"I would {cause.habit}.",
    }
    return {heading: filled(words, case, story) for heading, words in parts.items()}
