"""The out-of-bag result on the eight applicants, as a sentence and as a formula."""

from labs.applicants import ROWS
from labs.oob import Walkthrough
from pages.parts.draw.chips import numbered
from pages.parts.draw.formula import equation, fraction, symbol
from pages.parts.draw.markup import Markup, h

TIE_RULE = "By a fixed rule, a tie counts as “not repaid”."


def describe_all(found: Walkthrough) -> str:
    if found.error is None:
        return "Every bag holds every applicant, so nobody can be judged and there is no OOB error."
    unjudged = [row for row in ROWS if row not in found.scored]
    tied = [verdict.row for verdict in found.verdicts if verdict.tied]
    sentence = "No verdict is wrong."
    if found.wrong:
        sentence = f"The verdict is wrong for {numbered(found.wrong)}."
    judged = f"{len(found.wrong)} of {len(found.scored)} judged"
    sentence += f" That is {judged}, an OOB error of {found.error:.1%}."
    if unjudged:
        sentence += f" Every bag holds {numbered(unjudged)}, so no tree can judge them."
    if tied:
        sentence += f" The vote on {numbered(tied)} is tied. {TIE_RULE}"
    return sentence


def formula(found: Walkthrough) -> Markup:
    wrong = symbol(
        "wrong verdicts", "Applicants who get a wrong answer from the trees that never saw them."
    )
    scored = symbol("applicants judged", "Applicants whom at least one tree never saw.")
    meaning = "Out-of-bag error: an estimate of the error on new rows, with no test rows."
    sides = [symbol("OOB error", meaning), fraction(wrong, scored)]
    if found.error is not None:
        sides += [fraction(len(found.wrong), len(found.scored)), h.b(f"{found.error:.1%}")]
    return equation(*sides)
