"""The computed answers to the guesses and presets."""

from labs import voting
from pages.parts.draw.chips import OUTCOMES
from pages.parts.draw.words import count
from pages.parts.lesson.guess import final
from pages.voting import ask, leaves
from pages.voting.settings import Settings

FOREST_SAYS = ("Not repaid", "Repaid")
RULES_SAY = ("Both: not repaid", "Both: repaid", "They disagree")
HOW_OFTEN = ("Never", "Sometimes")


def reveal_trees(settings: Settings) -> tuple[list[str], str]:
    vote = ask.run(settings)[1]
    return [FOREST_SAYS[int(vote.by_vote)]], (
        f"{vote.yes} of the {vote.trees} trees say “repaid”. Each tree looks only at the features on "
        "its own path, and credit and debt are asked about most."
    )


def describe_margin(settings: Settings) -> str:
    vote = ask.run(settings)[1]
    needed = abs(2 * vote.yes - vote.trees) // 2 + 1
    return (
        f"With this seed the forest says “{OUTCOMES[int(vote.by_vote)]}”, and it takes "
        f"{count(needed, 'changed vote')} to turn that. A small forest can turn by luck, so real "
        "forests have hundreds of trees."
    )


def reveal_rules(settings: Settings) -> tuple[list[str], str]:
    both = voting.combine(settings.chances)
    return [RULES_SAY[2 if both.disagree else int(both.by_vote)]], (
        f"A majority vote says “{OUTCOMES[int(both.by_vote)]}”. The mean, {both.mean:.3f}, says "
        f"“{OUTCOMES[int(both.by_mean)]}”."
    )


def reveal_pure(settings: Settings) -> tuple[list[str], str] | None:
    if not (found := final(leaves.run(settings))):
        return None
    apart = sum(trial.disagreements for trial in found.trials)
    return [HOW_OFTEN[apart > 0]], (
        f"They disagree {count(apart, 'time')} in {len(found.trials)} forests. A pure leaf "
        "says 0 or 1, so the mean is the share of “repaid” votes."
    )
