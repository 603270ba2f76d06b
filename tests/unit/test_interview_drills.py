"""Each drill against a calculation in exact fractions, from what its whiteboard shows."""

import random
import re
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from labs.interview import formulas
from labs.interview.drills import DRILLS, LAST_PROBLEM, fair_problem, pose
from labs.interview.marking import Blank
from pages.parts.draw.markup import join
from pages.parts.draw.whiteboards import whiteboard
from pages.parts.lesson.derivations import DERIVATIONS
from tests.pages.headless import plain

PROBLEMS = range(1, 121)
FIRST_RELEASE = {
    "gini": 0.3667,
    "best-split": 630.0,
    "left-out": 0.3464,
    "variance": 0.424,
    "vote": 0.4,
    "oob": 0.125,
}


def score(*sides):
    """Sides as lists of 0 and 1. Gini is the chance that two draws differ."""
    differ = [Fraction(sum(a != b for a in side for b in side), len(side)) for side in sides]
    return sum(differ) / sum(map(len, sides))


def marks(markup):
    return [int(word == "yes") for word in re.findall(r'class="mark (yes|no)"', markup)]


def gini(shown):
    return [score(*map(marks, re.findall(r'class="bag">(.*?)</span>', shown)))]


def best_split(shown):
    values = [int(value) for value in re.findall(r"<span>(\d+)<", shown)]
    labels = marks(shown)[: len(values)]
    cuts = sorted(
        (score(labels[:left], labels[left:]), Fraction(below + above, 2))
        for left, (below, above) in enumerate(pairwise(values), 1)
    )
    assert 0 < cuts[0][0] < cuts[1][0]
    return cuts[0][::-1]


def left_out(shown):
    trees, rows = re.search(r"of ([\d,]+) trees grows on (\d+) rows", shown).groups()
    share = Fraction((int(rows) - 1) ** int(rows), int(rows) ** int(rows))
    return [share, share * int(trees.replace(",", ""))]


def variance(shown):
    spread, rho, trees = map(Fraction, re.findall(r"[²ρB] = ([\d.]+)", shown))
    pairs = [(a, b) for a in range(int(trees)) for b in range(int(trees))]
    return [sum(spread if a == b else rho * spread for a, b in pairs) / trees**2, rho * spread]


def vote(shown):
    chances = [Fraction(text) for text in re.findall(r"<b>([\d.]+)</b>", shown)]
    assert Fraction(1, 2) not in [*chances, sum(chances) / 5]
    return [Fraction(sum(2 * chance > 1 for chance in chances), 5), sum(chances) / 5]


def oob(shown):
    truth = re.findall(r'class="chip (yes|no)', shown)
    cells = re.findall(r'<td class="(seen|out)"><i class="mark (yes|no)"', shown)
    wrong = []
    for row, label in enumerate(truth):
        votes = [said for look, said in cells[row :: len(truth)] if look == "out"]
        if votes:
            wrong.append(label != ("yes" if votes.count("yes") > votes.count("no") else "no"))
    return [Fraction(sum(wrong), len(wrong))]


BY_HAND = dict(zip(DRILLS, (gini, best_split, left_out, variance, vote, oob), strict=True))


@pytest.mark.parametrize("kind", DRILLS)
def test_the_answers_match_an_independent_calculation(kind):
    seen = set()
    for problem in PROBLEMS:
        drill = pose(kind, problem)
        task, figure, working = map(str, whiteboard(drill))
        exact = BY_HAND[kind](task + figure)
        values = [float(each) for each in exact]
        assert [blank.value for blank in drill.blanks] == pytest.approx(values, abs=1e-12)
        for spelling in ("{:.2f}", "{:.3f}", "{:.1%}"):
            assert drill.solved_by([spelling.format(value) for value in values])
        assert drill.solved_by([str(each.limit_denominator(10**6)) for each in exact])
        assert not drill.solved_by([f"{values[0] + 0.06:.4f}", *map(str, values[1:])])
        printed = [
            float(text) for text in re.findall(r"\d+\.?\d*", plain(working.replace("<", " <")))
        ]
        assert all(pytest.approx(value, rel=0.005) in printed for value in values)
        seen.add(figure + working)
    assert len(seen) > len(PROBLEMS) / 3


def test_vote_and_mean_often_agree_and_often_do_not():
    assert 0.25 < sum(pose("vote", problem).agree for problem in PROBLEMS) / len(PROBLEMS) < 0.6


@pytest.mark.parametrize(
    "text", ["0.375", "3/8", "37.5%", "0,375", " 37,5 % ", ".375", "6 / 16", "0.38", "38%", "= 3÷8"]
)
def test_every_spelling_of_a_number_is_accepted(text):
    assert Blank("", 0.375).accepts(text)


@pytest.mark.parametrize("text", ["0.4", "0.36", "0.381", "1/3", "3.75%", "0", "5/8"])
def test_a_near_miss_is_marked_wrong(text):
    assert not Blank("", 0.375).accepts(text) and not Blank("", 0.375).objection(text)


@pytest.mark.parametrize("text", ["", "a third", "3/0", "nan", "1e400", "0.3.7", "37.5", "-0.375"])
def test_what_cannot_be_the_answer_is_sent_back_unmarked(text):
    assert Blank("", 0.375).objection(text)


@given(some.text() | some.text("0123456789.,/% -"))
def test_no_text_raises(text):
    blank = Blank("", 0.375, {"slip": 0.5})
    assert not (blank.objection(text) and (blank.accepts(text) or blank.slip(text)))


def test_a_usual_slip_is_named():
    drill = pose("left-out", 1)
    assert "does see" in drill.blanks[0].slip(f"{1 - drill.share:.3f}")


@pytest.mark.parametrize("kind", DRILLS)
@settings(max_examples=40, derandomize=True, deadline=None)
@given(some.integers(1, LAST_PROBLEM))
def test_a_closer_answer_never_marks_worse_and_no_usual_mistake_passes(kind, number):
    for blank in pose(kind, fair_problem(kind, number)).blanks:
        near = [blank.value + blank.tolerance * step / 4 for step in range(-9, 10)]
        typed = {f"{value:.{places}f}" for value in near for places in range(5)}
        gaps = {True: [], False: []}
        for text in typed:
            gaps[blank.accepts(text)].append(abs(float(text) - blank.value))
        assert max(gaps[True]) < min(gaps[False])
        for slip in blank.slips.values():
            assert not any(blank.accepts(f"{slip:.{places}f}") for places in (2, 3, 6))


def rough_score(sides, step):
    rows = sum(map(sum, sides))
    total = 0
    for side in sides:
        impurity = step(1 - sum(step(step(part / sum(side)) ** 2) for part in side))
        total += step(step(sum(side) / rows) * impurity)
    return step(total)


def rough_left_out(drill, step):
    share = step(step((drill.rows - 1) / drill.rows) ** drill.rows)
    return [share, round(share * drill.trees)]


ROUGHLY = {
    "gini": lambda drill, step: [rough_score(drill.sides, step)],
    "best-split": lambda drill, step: min(
        (rough_score(sides, step), threshold)
        for *sides, threshold in zip(
            drill.cuts.left_counts, drill.cuts.right_counts, drill.cuts.thresholds, strict=True
        )
    )[::-1],
    "left-out": rough_left_out,
    "variance": lambda drill, step: [
        drill.floor + step(step((1 - drill.rho) / drill.trees) * drill.spread),
        step(drill.floor),
    ],
    "vote": lambda drill, step: [step(drill.share), step(sum(drill.chances) / 5)],
    "oob": lambda drill, step: [step(drill.found.error)],
}


@pytest.mark.parametrize("kind", DRILLS)
def test_correct_working_passes_whichever_of_its_steps_are_rounded(kind):
    chance = random.Random(kind)
    for problem in PROBLEMS:
        drill = pose(kind, fair_problem(kind, problem))
        for share in (1, 0.7, 0.7, 0.4, 0.4):
            step = lambda value: round(value, 2) if chance.random() < share else value  # noqa: B023, E731
            assert drill.solved_by([f"{value:.12f}" for value in ROUGHLY[kind](drill, step)])


def test_a_problem_number_poses_what_it_did_in_the_first_release():
    found = {kind: pose(kind, 5).blanks[0].value for kind in DRILLS}
    assert found == pytest.approx(FIRST_RELEASE, abs=1e-4)
    assert all(pose("gini", 5).blanks[0].accepts(text) for text in ("0.365", "0.37"))


@pytest.mark.parametrize("text", ["670", "≤ 670", "<=670", "credit ≤ 670", "< 670"])
def test_a_threshold_may_be_written_as_its_question(text):
    assert Blank("", 670, share=False).accepts(text)


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("2q(1-q)", "1 - q^2 - (1 - q)^2"),
        ("= q × q", "q^2"),
        ("(1−q)²", "(1 - q)^2"),
        ("((n-1)/n)**n", "(1 - 1/N)^N"),
        ("(1 − 1/N)ᴺ", "(1 - 1/N)^N"),
        ("N log(1-1/N)", "N*ln(1 - 1/N)"),
        ("e^-1", "1/e"),
        ("exp(-1)", "1/e"),
        ("0,37", "1/e"),
        ("63.2%", "1 - 1/e"),
        ("(B²-B)ρσ²", "B*(B - 1)*rho*sigma^2"),
        ("s^2/B + (B-1)rs^2/B", "rho*sigma^2 + (1 - rho)*sigma^2/B"),
    ],
)
def test_any_equal_formula_is_right_and_no_other(text, formula):
    assert formulas.same(text, formula)
    assert not formulas.same(f"{text} + 0.02", formula)


def test_each_line_to_fill_in_has_an_id_and_a_formula_of_its_own():
    gaps = [line for each in DERIVATIONS.values() for line in each.lines if line.id]
    assert len({line.id for line in gaps}) == len(gaps)
    for line in gaps:
        assert [other for other in gaps if formulas.same(other.formula, line.formula)] == [line]
        shown = re.sub("<sup>", "^", str(join(line.right)))
        shown = re.sub(r'<span class="fraction">(.*?)</span></span>', r"(\1)", shown)
        assert formulas.same(plain(shown).replace("over", "/").split("≈")[0], line.formula), shown


@given(some.text() | some.text("0123456789.,/%^*()qNe -"))
def test_no_formula_raises(text):
    assert formulas.same(text, "q^2") in (True, False)
