"""The three derivations of the course, one line at a time, each line with its reason."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from pages.parts.draw.formula import fraction
from pages.parts.draw.markup import Child, Markup, h, join, prose
from pages.parts.host import state
from pages.parts.lesson.controls import action


class Line(NamedTuple):
    left: Child  # None where the line goes on from the one above
    right: Child
    reason: str
    relation: str = "="
    id: str = ""  # of a line to fill in. Progress stores it: never change or reuse one
    formula: str = ""  # its right side, as it is typed

    def to_fill_in(self, id: str, formula: str) -> "Line":
        return self._replace(id=id, formula=formula)


class Derivation(NamedTuple):
    id: str
    name: str
    title: str
    given: str
    lines: Sequence[Line]


def _power(base: Child, exponent: Child) -> Markup:
    return join("(", base, ")", h.sup(exponent))


_N, _B = h.i("N"), h.i("B")
_MISS = ("1 − ", fraction(1, _N))

GINI = Derivation(
    "gini",
    "Gini impurity",
    "Why Gini impurity is the chance that two draws differ",
    "In a group, a share *q* repaid. Pick one applicant at random, put them back, and pick again.",
    (
        Line(
            "P(both repaid)",
            prose("*q*²"),
            "The two draws are independent, so their chances multiply.",
        ).to_fill_in("both-repaid", "q^2"),
        Line(
            "P(neither repaid)",
            prose("(1 − *q*)²"),
            "The same holds for the other label, whose share is 1 − *q*.",
        ).to_fill_in("neither-repaid", "(1 - q)^2"),
        Line(
            "P(same label)",
            prose("*q*² + (1 − *q*)²"),
            "These are the only two ways to match. They cannot both happen, so their chances add.",
        ).to_fill_in("same-label", "q^2 + (1 - q)^2"),
        Line(
            "P(different)",
            prose("1 − *q*² − (1 − *q*)²"),
            "Two draws either match or differ. This is the Gini impurity.",
        ).to_fill_in("different-labels", "1 - q^2 - (1 - q)^2"),
        Line(
            None,
            prose("2*q*(1 − *q*)"),
            "Multiply it out. It is 0 in a pure group, and largest, 0.5, when *q* is one half.",
        ),
    ),
)

LEFT_OUT = Derivation(
    "left-out",
    "63.2%",
    "Why a bag sees 63.2% of the rows",
    "A bag is *N* draws from *N* rows, with each row put back. Follow one row.",
    (
        Line(
            "P(one draw picks it)",
            fraction(1, _N),
            "Every row is equally likely.",
        ).to_fill_in("one-picks", "1/N"),
        Line(
            "P(one draw misses it)", _MISS, "A draw either picks the row or misses it."
        ).to_fill_in("one-misses", "1 - 1/N"),
        Line(
            "P(all draws miss it)",
            _power(_MISS, _N),
            "Each row is put back, so the *N* draws are independent and their chances multiply.",
        ).to_fill_in("all-miss", "(1 - 1/N)^N"),
        Line(
            "its logarithm",
            (_N, " · ln(", _MISS, ")"),
            "A logarithm turns the power into a product, which is easier to follow as *N* grows.",
        ).to_fill_in("logarithm", "N ln(1 - 1/N)"),
        Line(
            None,
            (_N, " · (−", fraction(1, _N), ") = −1"),
            "For a small *x*, ln(1 − *x*) is very close to −*x*. The larger *N* is, the closer.",
            "≈",
        ),
        Line(
            "P(all draws miss it)",
            (fraction(1, h.i("e")), " ≈ 0.368"),
            "Undo the logarithm: *e* to the power −1.",
            "→",
        ).to_fill_in("limit", "1/e"),
        Line(
            "share of rows seen",
            ("1 − ", fraction(1, h.i("e")), " ≈ 63.2%"),
            "Every row has the same chance, so this is also the expected share of all rows.",
            "→",
        ).to_fill_in("share-seen", "1 - 1/e"),
    ),
)

AVERAGE = Derivation(
    "average",
    "The variance floor",
    "Why averaging leaves a floor",
    "*B* trees give predictions *T*₁, *T*₂, and so on. Each has variance *σ*², and any two have "
    "correlation *ρ*. The **covariance** of two predictions says how much they move together.",
    (
        Line(
            "Var(average)",
            (fraction(1, (_B, "²")), prose(" Var(*T*₁ + *T*₂ + …)")),
            "The average is the sum divided by *B*. Variance is in squared units, so it is divided by *B*².",
        ),
        Line(
            None,
            (fraction(1, (_B, "²")), prose(" Σ Cov(*Tᵢ*, *Tⱼ*)")),
            "The variance of a sum adds the covariances of all pairs: a table of *B* × *B* cells.",
        ),
        Line(
            "sum of the diagonal",
            prose("*Bσ*²"),
            "*B* cells pair a tree with itself. Each is that tree’s variance, *σ*².",
        ).to_fill_in("diagonal", "B sigma^2"),
        Line(
            "sum of the other cells",
            prose("*B*(*B* − 1)*ρσ*²"),
            "The other *B*(*B* − 1) cells pair two different trees. Each is *ρσ*²: that is what "
            "correlation means.",
        ).to_fill_in("other-cells", "B(B - 1) rho sigma^2"),
        Line(
            "Var(average)",
            (fraction(prose("*σ*²"), _B), " + ", fraction(prose("(*B* − 1)*ρσ*²"), _B)),
            "Add the two kinds of cell, and divide by *B*².",
        ).to_fill_in("variance-of-average", "rho sigma^2 + (1 - rho) sigma^2/B"),
        Line(
            None,
            (prose("*ρσ*²"), " + ", fraction(prose("(1 − *ρ*)*σ*²"), _B)),
            "Collect the terms. More trees shrink the second term. The first has no *B* in it: it "
            "is the floor.",
        ),
    ),
)
DERIVATIONS = {each.id: each for each in (GINI, LEFT_OUT, AVERAGE)}


@dataclass
class _Shown:
    lines: dict[str, int] = field(default_factory=dict)


def written(line: Line, right: Child = None) -> Markup:
    """One row of the list. `right` stands in for its right side."""
    return h.li(
        h.span["left"](line.left),
        h.span["right"](f"{line.relation} ", right or line.right),
        h.span["reason"](prose(line.reason)),
    )


def draw(derivation: Derivation) -> Markup:
    shown = state.kept_for_visit(_Shown).lines
    count = shown.get(derivation.id, 1)
    ended = count == len(derivation.lines)
    label, following = ("From the top", 1) if ended else ("Next line", count + 1)
    onward = partial(shown.__setitem__, derivation.id, following)
    return h.div["derivation"](
        h.p(prose(derivation.given)),
        h.ol(map(written, derivation.lines[:count]), aria_live="polite"),
        action(label, onward, f"{derivation.id} after line {count}"),
    )
