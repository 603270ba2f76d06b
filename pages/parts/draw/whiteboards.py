"""Each drill as it would stand on a whiteboard: the task, its figure and its working."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from labs.applicants import ROWS
from labs.forest import gini
from labs.gini import Split
from labs.interview import drills
from labs.interview.drills import Drill
from pages.parts.draw.chips import KEY, OUTCOMES, answer, chip, mark, numbered
from pages.parts.draw.formula import equation, fraction
from pages.parts.draw.markup import Child, Markup, h, join
from pages.parts.draw.quiz import marked
from pages.parts.draw.table import cell, row, table

SIDES = ("Left", "Right")


class Whiteboard(NamedTuple):
    task: str
    figure: Markup
    working: Markup


def _number(value: float) -> str:
    return f"{round(value, 4):g}"


def bold(value: float) -> Markup:
    return h.b(_number(value))


def _weighted(sides: Sequence[Sequence[int]]) -> str:
    rows = sum(map(sum, sides))
    return " + ".join(f"{sum(side)}/{rows} × {_number(gini(side))}" for side in sides)


def _groups(sides: Sequence[Sequence[int]]) -> Markup:
    groups = []
    for name, (no, yes) in zip(SIDES, sides, strict=True):
        bag = h.span["bag"](mark(1) * yes, mark(0) * no)
        groups.append(h.div(bag, h.span(f"{name}: {yes} repaid, {no} did not")))
    return h.div["groups"](groups)


def _gini(drill: drills.GiniOfSplit) -> Whiteboard:
    working = (
        equation(name, f"1 − ({yes}/{yes + no})² − ({no}/{yes + no})²", _number(gini((no, yes))))
        for name, (no, yes) in zip(SIDES, drill.sides, strict=True)
    )
    return Whiteboard(
        "A question splits the applicants into these two groups. What is the Gini of the split?",
        _groups(drill.sides),
        join(working, equation("Weighted by size", _weighted(drill.sides), bold(drill.score))),
    )


def _score(name: str, split: Split) -> Markup:
    rows = sum(len(each.rows) for each in split.groups)
    parts = (f"{len(each.rows)}/{rows} × {_number(each.impurity)}" for each in split.groups)
    return equation(name, " + ".join(parts), bold(split.score))


def _entropy(drill: drills.InformationGain) -> Whiteboard:
    def entropy(name: str, counts: Sequence[int], value: Child) -> Markup:
        shares = (f"{part}/{sum(counts)}" for part in reversed(counts) if part)
        return equation(name, " ".join(f"− {each} × log₂({each})" for each in shares), value)

    split, sides = drill.split, zip(SIDES, drill.split.groups, strict=True)
    return Whiteboard(
        "A question splits the applicants into these two groups. What was their entropy before the "
        "split, in bits? What is the information gain?",
        _groups(drill.sides),
        join(
            entropy("Before", [*map(sum, zip(*drill.sides, strict=True))], bold(drill.before)),
            (entropy(name, each.counts, _number(each.impurity)) for name, each in sides),
            _score("After", split),
            equation("Gain", f"{_number(drill.before)} − {_number(split.score)}", bold(split.gain)),
        ),
    )


def _regression(drill: drills.RegressionSplit) -> Whiteboard:
    given, working = [], []
    for name, rents, side in zip(SIDES, drill.sides, drill.split.groups, strict=True):
        given.append(h.p(h.span(", ".join(map(str, rents))), h.span["note"](name)))
        squares = " + ".join(f"{abs(rent - side.says):g}²" for rent in rents)
        working += [
            equation(f"{name} mean", fraction(sum(rents), len(rents)), bold(side.says)),
            equation("Its error", fraction(squares, len(rents)), _number(side.impurity)),
        ]
    return Whiteboard(
        "A question splits some flats into two groups with these rents. What does the left leaf "
        "predict? What is the mean squared error of the split, over all the rows?",
        h.div["given"](given),
        join(working, _score("Weighted by size", drill.split)),
    )


def _best_split(drill: drills.BestSplit) -> Whiteboard:
    line = (
        h.div(mark(label), h.span(value, h.span["spoken"](f" {OUTCOMES[label]},")))
        for value, label in zip(drill.values, drill.labels, strict=True)
    )
    cuts = drill.cuts
    rows = []
    for at, (threshold, score) in enumerate(zip(cuts.thresholds, cuts.scores, strict=True)):
        best, working = at == drill.best, _weighted([cuts.left_counts[at], cuts.right_counts[at]])
        rows.append(
            row(f"≤ {threshold:g}", working, f"{'▼ ' * best}{score:.3f}", kind="best" * best)
        )
    return Whiteboard(
        "Six applicants, in order of credit score. Where does a tree cut, and what does the cut score?",
        h.div["in-line"](line) + h.p(KEY),
        h.p("Try the midpoint of each pair of neighbours, and keep the lowest score.")
        + table(["Cut", "Each side’s share × its Gini", "Score"], rows),
    )


def _left_out(drill: drills.LeftOut) -> Whiteboard:
    rows, trees, missed = drill.rows, f"{drill.trees:,}", f"{drill.rows - 1}/{drill.rows}"
    tokens = h.i["token ours"]("?"), h.i["token"]() * (rows - 1)
    return Whiteboard(
        f"A forest of {trees} trees grows on {rows} rows. Take one row. How likely is a bag "
        "to miss it, and how many trees do you expect never to see it?",
        h.div["tokens"](tokens, role="img", aria_label=f"{rows} rows, one of them marked")
        + h.p["note"](f"Each bag is {rows} draws, with replacement."),
        h.p(f"One draw misses the row with chance {missed}, and all {rows} draws must miss.")
        + equation("Chance", (f"({missed})", h.sup(rows)), bold(drill.share))
        + equation("Trees", f"{trees} × {_number(drill.share)}", bold(drill.blanks[1].value)),
    )


def _variance(drill: drills.VarianceOfAverage) -> Whiteboard:
    given = {
        f"σ² = {drill.spread}": "one tree’s variance",
        f"ρ = {drill.rho}": "between any two trees",
        f"B = {drill.trees}": "trees averaged",
    }
    floor = bold(drill.floor)
    shrinking = fraction(f"{_number(1 - drill.rho)} × {drill.spread}", drill.trees)
    return Whiteboard(
        "What is the variance of the average of these trees? What would it be with endless trees?",
        h.div["given"](h.p(h.span(fact), h.span["note"](given[fact])) for fact in given),
        equation(
            ("ρσ² + ", fraction("(1 − ρ)σ²", "B")),
            (f"{drill.rho} × {drill.spread} + ", shrinking),
            f"{_number(drill.floor)} + {_number(drill.removable)}",
            bold(drill.blanks[0].value),
        )
        + h.p("As B grows the second term vanishes. The floor stays: ρσ² = ", floor, "."),
    )


def _vote(drill: drills.VoteAgainstMean) -> Whiteboard:
    bars = []
    for tree, chance in enumerate(drill.chances, 1):
        gauge = h.span["gauge"](h.i(style=f"height:{chance:.0%}"))
        bars.append(h.div(h.b(f"{chance:.2f}"), gauge, h.span["note"](f"tree {tree}")))
    trees = len(drill.chances)
    vote, mean = answer(drill.share > 0.5), answer(drill.mean > 0.5)
    moral = "The rules disagree: a vote forgets how sure each tree was."
    if drill.agree:
        moral = "Here the two rules agree."
    return Whiteboard(
        "Five trees each give a probability of “repaid”. Combine them by majority vote, and by the mean.",
        h.div["in-line"](bars),
        equation("Trees above 0.5", fraction(drill.votes, trees), bold(drill.share))
        + equation("Mean", fraction(_number(sum(drill.chances)), trees), bold(drill.mean))
        + h.p("The vote says ", vote, " and the mean says ", mean, f". {moral}"),
    )


def _oob(drill: drills.OobError) -> Whiteboard:
    found = drill.found

    def ballot(tree: int, applicant: int) -> Markup:
        vote, seen = int(found.votes[tree, applicant]), found.bags[tree, applicant]
        look, said = ("seen", "in the bag") if seen else ("out", "out-of-bag")
        return cell(mark(vote), h.span["spoken"](f"{OUTCOMES[vote]}, {said}"), kind=look)

    head: list[Child] = ["Truth", *map(chip, ROWS)]
    grid = (
        row(f"Tree {tree + 1}", *(ballot(tree, each) for each in ROWS))
        for tree in range(drill.TREES)
    )
    tally = [
        row("Repaid–not", *(f"{each.yes}–{each.no}" for each in found.verdicts)),
        row("Verdict", *(mark(each.says_repaid) * each.scored for each in found.verdicts)),
        row("Marked", *(marked(not each.wrong) * each.scored for each in found.verdicts)),
    ]
    error = fraction(len(found.wrong), len(found.scored))
    unscored = [each for each in ROWS if each not in found.scored]
    aside = f" No tree left out {numbered(unscored)}: not scored." if unscored else ""
    return Whiteboard(
        "Five trees vote on the eight applicants. What is the out-of-bag error?",
        table(head, grid, "votes")
        + h.p(KEY)
        + h.p["note"]("Dashed: the tree never saw that applicant. A tie counts as “not repaid”."),
        h.p(f"In each column, count only the dashed votes.{aside}")
        + table(head, tally, "votes")
        + equation(fraction("wrong", "scored"), error, bold(drill.blanks[0].value)),
    )


_WHITEBOARDS: dict[type[Drill], Callable[[Any], Whiteboard]] = {
    drills.GiniOfSplit: _gini,
    drills.BestSplit: _best_split,
    drills.InformationGain: _entropy,
    drills.RegressionSplit: _regression,
    drills.LeftOut: _left_out,
    drills.VarianceOfAverage: _variance,
    drills.VoteAgainstMean: _vote,
    drills.OobError: _oob,
}


@lru_cache(maxsize=128)
def whiteboard(drill: Drill) -> Whiteboard:
    return _WHITEBOARDS[type(drill)](drill)
