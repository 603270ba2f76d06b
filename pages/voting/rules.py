"""Majority vote against mean probability, on probabilities that the learner drags."""

from collections.abc import Sequence

from labs.voting import Combined, combine
from pages.parts.draw.chips import ANSWERS, OUTCOMES, answer
from pages.parts.draw.fields import track
from pages.parts.draw.formula import equation, fraction, slot, symbol
from pages.parts.draw.markup import Child, Markup, h, join, picture, prose, variables
from pages.parts.draw.out_of_bag import TIE_RULE
from pages.parts.lesson.controls import control
from pages.parts.lesson.guess import Revealed
from pages.parts.lesson.steps import Scene
from pages.voting.settings import Settings

RULES_SAY = ("Both: not repaid", "Both: repaid", "They disagree")
TREE_COUNT = symbol(h.i("B"), "The number of trees.")
# The slots' wordings, for no and for yes. script.js refills the slots with them during a drag.
WORDS = {
    "answers": [answer(0), answer(1)],
    "agreement": [join("The two rules agree."), h.b("The two rules disagree.")],
    "tie": [join(), join(", a tie")],
}


def scene(settings: Settings) -> Scene:
    both = combine(settings.chances)
    sentence = _describe(both)
    terms = (slot(f"p{tree}", f"{chance:.2f}") for tree, chance in enumerate(settings.chances, 1))
    lanes = _lanes(settings.chances, both)
    stage = picture(lanes, alt=sentence.striptags(), script=True, data=WORDS)
    formulas = both_formulas(both, join(*terms, between=" + "))
    return Scene(stage, sentence, formulas, [control("voters")])


def _describe(both: Combined) -> Markup:
    if both.vote_tied or both.mean_tied:
        why = TIE_RULE
    elif both.disagree:
        why = "A vote ignores how sure a tree is, and here the minority is surer."
    else:
        why = "They can disagree when a few trees are sure and the rest are not."
    return prose(
        f"{both.yes} of {both.trees} trees vote “repaid”, so the vote says "
        f"**{OUTCOMES[int(both.by_vote)]}**. The mean probability is {both.mean:.3f}, so it says "
        f"**{OUTCOMES[int(both.by_mean)]}**{'' if both.disagree else ' too'}. {why}"
    )


def both_formulas(both: Combined, total: Child) -> Markup:
    meaning = "The trees’ probabilities, added up. Each is the share who repaid in a leaf."
    chances = symbol(("Σ ", h.i("q")), meaning)
    repaid = symbol("“repaid” votes", "Trees whose leaf holds more repaid than not.")
    votes = equation(
        symbol("vote share", "Above a half, the majority says “repaid”. A tie does not."),
        fraction(repaid, TREE_COUNT),
        fraction(slot("yes", both.yes), both.trees),
        h.b(slot("share", f"{both.yes / both.trees:.3f}")),
    )
    return votes + equation(
        symbol("mean probability", "Above a half, the mean says “repaid”. A tie does not."),
        fraction(chances, TREE_COUNT),
        fraction(total, both.trees),
        h.b(slot("mean", f"{both.mean:.3f}")),
    )


def _tree(number: int, chance: float) -> Markup:
    name, says = f"p{number}", int(chance > 0.5)
    slider = track(name, chance, 0, 1, 0.01, aria_label=f"Probability from tree {number}")
    return h.div["lane", ANSWERS[says]](
        h.span(f"Tree {number}"),
        h.span["track"](h.i["pull"](), h.b["knob"](slot(name, f"{chance:.2f}")), slider),
        slot(f"{name}-vote", answer(says)),
        style=variables(at=chance),
    )


def _verdict(rule: str, name: str, says: bool, working: Child, tied: bool, whose: str) -> Markup:
    result = h.span["result"](f"{name}: ", slot(f"by-{rule}", answer(int(says))))
    why = h.span(working, slot(f"{rule}-tie", WORDS["tie"][int(tied)]))
    return h.p[f"by-{rule}"](result, why, h.span["note"](f"{whose}’s rule"))


def _lanes(chances: Sequence[float], both: Combined) -> Markup:
    mean = slot("mean", f"{both.mean:.3f}")
    votes, level = slot("yes", both.yes) + f" of {both.trees} above 0.5", mean + " against 0.5"
    by_vote = _verdict("vote", "Majority vote", both.by_vote, votes, both.vote_tied, "Breiman")
    by_mean = _verdict(
        "mean", "Mean probability", both.by_mean, level, both.mean_tied, "scikit-learn"
    )
    mean_lane = h.b("Mean"), h.span["track"](h.i["pull"](), h.b["knob"](mean))
    heads = "", "Drag each tree’s probability of “repaid”", "Vote"
    return h.div["rules"](
        h.div["lane caption"](map(h.span, heads)),
        (_tree(*each) for each in enumerate(chances, 1)),
        h.div["lane mean", ANSWERS[int(both.by_mean)]](mean_lane, style=variables(at=both.mean)),
        h.div["lane note"](h.span(), h.span["scale"](map(h.span, (0, 0.5, 1)))),
        h.div["verdicts"](by_vote, by_mean),
        h.p["agreement"](slot("agreement", WORDS["agreement"][int(both.disagree)])),
        style=variables(trees=both.trees),
    )


def reveal(settings: Settings) -> Revealed:
    both = combine(settings.chances)
    return [RULES_SAY[2 if both.disagree else int(both.by_vote)]], (
        f"A majority vote says “{OUTCOMES[int(both.by_vote)]}”. The mean, {both.mean:.3f}, says "
        f"“{OUTCOMES[int(both.by_mean)]}”."
    )
