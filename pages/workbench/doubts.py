"""Whether random test rows flatter the forest: second scores, and questions for the learner."""

from collections.abc import Iterator
from functools import partial

from labs.tables.phrases import quoted
from labs.workbench.assessment import SecondScores, second_scores
from labs.workbench.problem import AT_RANDOM, Holdout
from labs.workbench.scoring import Fit
from labs.workbench.suspects import Suspects, find_suspects
from pages.parts.draw.markup import EMPTY, Markup, h
from pages.parts.draw.words import listed
from pages.parts.lesson.controls import action
from pages.workbench.choices import Choices
from pages.workbench.pieces import achieves, pick, rows_tested, score, use_as
from pages.workbench.tasks import Attempt, Cost, attempt

SUBJECTS = "Do several rows belong to one person or thing? Which column says so?"


def suspects(fit: Fit) -> Attempt[Suspects]:
    cost = Cost.of_rows(fit.problem.dataset)
    return attempt("Looking at the rows", fit, (), lambda report: find_suspects(fit), cost)


def second(fit: Fit) -> Attempt[SecondScores]:
    """A job of its own, since only a suspect calls for the memory of another forest."""
    if fit.problem.holdout != AT_RANDOM:
        return Attempt()
    if not ((found := suspects(fit)).value and found.value.sure):
        return Attempt(finished=found.finished, refusal=found.refusal)
    work = partial(second_scores, fit, found.value.sure)
    return attempt("Checking the score", fit, (), work, Cost.of_forest(fit.problem, fit.plan))


def test_on(choices: Choices, holdout: Holdout, words: str = "Test this way") -> Markup:
    return action(words, partial(choices.ask, holdout=holdout), f"test on {holdout.kind} {words}")


def _both(fit: Fit, lower: SecondScores) -> str:
    classify = fit.problem.classify
    others = (f"{score(lower[each], classify)} on {rows_tested(each)}" for each in lower)
    first = achieves(fit.marks["forest"].score, classify)
    return f"The forest {first} on random test rows, but {listed(others)}."


def describe(fit: Fit, lower: SecondScores) -> str:
    """True of a patient, a shop or a date alike: it says what each score is for."""
    helps, aims = [], []
    for each in lower:
        name, grouped = quoted(each.column), each.kind == "groups"
        helps.append(f"with the same {name}" if grouped else "just before and after it")
        aims.append(f"for a new {name}" if grouped else "later rows")
    return (
        f"{_both(fit, lower)} A random test row has training rows {listed(helps)}, which makes it "
        f"easier. Out-of-bag is fooled in the same way. If you want to predict "
        f"{listed(aims, 'or')}, trust the lower score."
    )


def reminder(choices: Choices, fit: Fit) -> Markup:
    """For the steps that go on from the higher score."""
    if not (lower := second(fit).value):
        return EMPTY
    switch = test_on(choices, min(lower, key=lower.__getitem__), "Test the harder way")
    return h.p["doubt"](_both(fit, lower), " This step uses random rows. ", switch)


def questions(choices: Choices, fit: Fit) -> Iterator[Markup]:
    """One line for each thing that the data cannot tell."""
    if fit.problem.holdout != AT_RANDOM or not (found := suspects(fit).value):
        return
    for name in found.labels[:1]:
        mend = action("Use it as a category", partial(use_as, choices, {name: "category"}))
        yield h.p["doubt"](f"Is {quoted(name)} a label that is only written as a number? ", mend)
    if groups := {each: str(each.column) for each in found.unsure if each.kind == "groups"}:
        answers = {AT_RANDOM: "No column"} | groups
        menu = pick(SUBJECTS, answers, AT_RANDOM, lambda answer: choices.ask(holdout=answer))
        yield h.div["doubt"](menu)
    for each in (each for each in found.unsure if each.kind == "time"):
        asks = f"Does {quoted(each.column)} follow" if each.column else "Are the rows in"
        mend = test_on(choices, each, "Yes: test on the latest rows")
        yield h.p["doubt"](f"{asks} the order of time? ", mend)
