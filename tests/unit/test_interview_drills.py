"""Each drill against a calculation in exact fractions, from what its whiteboard shows."""

import math
import random
import re
from fractions import Fraction
from itertools import pairwise
from statistics import mean, pvariance

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from labs.interview import formulas
from labs.interview.drills import DRILLS, LAST_PROBLEM, fair_problem, pose
from labs.interview.marking import Blank, read_number
from labs.small_table import EIGHT
from pages.interview import derive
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


def bits(labels, step=float, log=math.log2):
    shares = (step(labels.count(label) / len(labels)) for label in set(labels))
    return step(sum(step(share * step(-log(share))) for share in shares))


def entropy(shown):
    sides = [*map(marks, re.findall(r'class="bag">(.*?)</span>', shown))]
    both = sides[0] + sides[1]
    return [bits(both), bits(both) - sum(len(side) * bits(side) for side in sides) / len(both)]


def regression(shown):
    sides = [[*map(Fraction, each.split(","))] for each in re.findall(r"<span>([\d, ]+)<", shown)]
    return [mean(sides[0]), mean((rent - mean(side)) ** 2 for side in sides for rent in side)]


BY_HAND = (gini, best_split, entropy, regression, left_out, variance, vote, oob)
BY_HAND = dict(zip(DRILLS, BY_HAND, strict=True))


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
        assert drill.solved_by([str(Fraction(each).limit_denominator(10**6)) for each in exact])
        assert not drill.solved_by([f"{values[0] + 0.06:.4f}", *map(str, values[1:])])
        printed = [
            float(text) for text in re.findall(r"\d+\.?\d*", plain(working.replace("<", " <")))
        ]
        assert all(pytest.approx(value, rel=0.005, abs=1e-4) in printed for value in values)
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


@pytest.mark.parametrize(
    "text",
    [
        "",
        "a third",
        "3/0",
        "nan",
        "1e400",
        "0.3.7",
        "37.5",
        "-0.375",
        "0.38 (38%)",
        "q",
        "log(2)",
        "1; 2 = 0.375",
        "9^9^9^9",
    ],
)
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


def labelled(sides):
    return [[0] * int(no) + [1] * int(yes) for no, yes in sides]


def weighings(sides, impurity, step):
    rows = sum(map(len, sides))
    yield sum(step(step(len(side) / rows) * impurity(side)) for side in sides)
    yield sum(step(len(side) * impurity(side)) for side in sides) / rows


def gini_routes(sides, step):
    def shares(side):
        return step(mean(side)), step(1 - mean(side))

    for impurity in (
        lambda side: step(1 - sum(step(share**2) for share in shares(side))),
        lambda side: step(2 * math.prod(shares(side))),
        lambda side: sum(step(share * (1 - share)) for share in shares(side)),
    ):
        yield from weighings(labelled(sides), impurity, step)


def best_sides(drill):
    return drill.cuts.left_counts[drill.best], drill.cuts.right_counts[drill.best]


def routes(kind, drill, step):
    """The numbers that right working ends in. `step` may round."""
    if kind == "gini":
        return [[each] for each in gini_routes(drill.sides, step)]
    if kind == "best-split":
        return [[drill.blanks[0].value, each] for each in gini_routes(best_sides(drill), step)]
    if kind == "entropy":
        sides = labelled(drill.sides)
        before = bits(sides[0] + sides[1], step)
        afters = weighings(sides, lambda side: bits(side, step), step)
        return [[before, before - step(after)] for after in afters]
    if kind == "regression":
        scores = weighings(drill.sides, lambda side: step(pvariance(side)), step)
        return [[mean(drill.sides[0]), each] for each in scores]
    if kind == "left-out":
        rows = drill.rows
        shares = [step(each**rows) for each in (step(1 - 1 / rows), 1 - step(1 / rows))]
        return [[each, whole(each * drill.trees)] for each in shares for whole in (round, float)]
    if kind == "variance":
        rho, spread, trees = drill.rho, drill.spread, drill.trees
        floor = step(rho * spread)
        totals = (
            floor + step((1 - rho) * spread / trees),
            floor + step(step((1 - rho) / trees) * spread),
            floor + step((1 - rho) * step(spread / trees)),
            spread * step(rho + step((1 - rho) / trees)),
            step(spread / trees) + step((trees - 1) * rho * spread / trees),
            step(spread / trees) + step(step((trees - 1) / trees) * floor),
            step(spread / trees) * (1 + (trees - 1) * rho),
        )
        return [[total, floor] for total in totals]
    return [[drill.share, mean(drill.chances)]] if kind == "vote" else [[drill.found.error]]


def slips(kind, drill):
    """Where usual mistakes lead: each is a blank's place, and its wrong number."""
    if kind in ("gini", "best-split"):
        left, right = labelled(drill.sides if kind == "gini" else best_sides(drill))
        return [(-1, (score(left) + score(right)) / 2), (-1, score(left) + score(right))] + [
            (0, each)
            for each in (
                score(left + right),
                score(left + right) - score(left, right),
                1 - score(left, right),
            )
        ]
    if kind == "entropy":
        left, right = labelled(drill.sides)
        before, gain = (blank.value for blank in drill.blanks)
        wrong = [bits(left + right, log=log) for log in (math.log, math.log10)]
        gains = [before - gain, before - (bits(left) + bits(right)) / 2, gain * math.log(2)]
        return [(0, each) for each in [*wrong, score(left + right)]] + [(1, each) for each in gains]
    if kind == "regression":
        left, right = drill.sides
        squares = len(left) * pvariance(left) + len(right) * pvariance(right)
        plain_mean, rows = (pvariance(left) + pvariance(right)) / 2, len(left + right)
        wrong = (squares, plain_mean, pvariance(left + right), (squares / rows) ** 0.5)
        return [(0, sum(left)), *((1, each) for each in wrong)]
    if kind == "left-out":
        wrong = (1 - drill.share, 1 / math.e, 1 - 1 / drill.rows)
        return [(0, each) for each in wrong] + [(1, each * drill.trees) for each in wrong]
    if kind == "variance":
        floor, each = drill.rho * drill.spread, drill.spread / drill.trees
        return [(0, floor), (0, each), (0, floor + each), (0, (1 - drill.rho) * each), (1, 0)]
    if kind == "vote":
        return [(0, drill.mean), (1, drill.share)]
    found = drill.found
    single = [
        found.votes[at] != EIGHT.y[at[1]] for at in zip(*(found.bags == 0).nonzero(), strict=True)
    ]
    return [(0, len(found.wrong) / 8), (0, 1 - found.error), (0, sum(single) / len(single))]


def rounded(value, places, up):
    """As on paper, where a half may go either way."""
    return round(float(value) + (1e-10 if up else -1e-10), places)


@pytest.mark.parametrize("kind", DRILLS)
def test_over_2000_problems_each_usual_route_passes_and_each_usual_slip_fails(kind):
    chance, posed = random.Random(kind), (pose(kind, number) for number in range(1, 2001))
    fair = (drill for drill in posed if all(blank.fair for blank in drill.blanks))
    for drill in {repr(drill.blanks): drill for drill in fair}.values():
        for share, places in ((1, 2), (1, 3), (0.7, 2), (0.4, 2)):
            up = chance.random() < 0.5

            def step(value, share=share, places=places, up=up):
                return rounded(value, places, up) if chance.random() < share else value

            for answers in routes(kind, drill, step):
                typed = [str(rounded(each, chance.choice((2, 3, 4, 9)), up)) for each in answers]
                assert drill.solved_by(typed), (vars(drill), typed)
        for place, slip in slips(kind, drill):
            typed = (f"{float(slip):.{places}f}" for places in (2, 3, 6))
            assert not any(map(drill.blanks[place].accepts, typed)), (vars(drill), slip)


@pytest.mark.parametrize(
    ("kind", "problem", "typed"),
    [("left-out", 2, ["0.3269", "229 trees"]), ("variance", 16, ["0.13 + 0.18", "0.2"])],
)
def test_rounded_working_may_be_typed_as_it_stands(kind, problem, typed):
    assert fair_problem(kind, problem) == problem and pose(kind, problem).solved_by(typed)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("(3/4)^4", 0.75**4),
        ("0.83⁶", 0.83**6),
        ("about 63 trees", 63),
        ("1/6 = 0.167", 0.167),
        ("(1 − 1/6)^6 ≈ 33%", 0.33),
        ("0.97 bits", 0.97),
        ("2 x 0.3 × 0.7", 0.42),
        ("-1/2 * log2(1/2)", 0.5),
        ("1/e", 1 / math.e),
    ],
)
def test_a_sum_a_unit_and_working_are_read(text, value):
    assert read_number(text) == pytest.approx(value)


def test_no_example_gives_a_line_away():
    examples = derive.UNREADABLE.partition("such as ")[2].rstrip(".").split(" or ")
    for example in examples:
        assert formulas.values(example)
        assert not any(formulas.same(example, gap.line.formula) for gap in derive.GAPS.values())


def test_a_problem_number_poses_what_it_did_in_the_first_release():
    found = {kind: pose(kind, 5).blanks[0].value for kind in FIRST_RELEASE}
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
