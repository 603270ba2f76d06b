"""What do I keep? One sheet that prints well: words.toml, and numbers worked out by the labs."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from labs.bootstrap import LIMIT
from labs.gini import group
from labs.variance import variance_of_average
from pages.parts import site
from pages.parts.draw.formula import fraction
from pages.parts.draw.markup import Markup, h, picture, prose
from pages.parts.draw.table import row, scrolling, table
from pages.parts.lesson import glossary, sources
from pages.parts.lesson.settings import BaseSettings

WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
CITED = (
    sources.BREIMAN_2001,
    sources.BREIMAN_1996,
    sources.ESL,
    sources.EFRON,
    sources.GEURTS,
    sources.STROBL,
    sources.SCIKIT_LEARN,
    sources.LESSON,
)


def show(_settings: BaseSettings) -> Markup:
    return _sheet() + site.onward()


@cache
def _sheet() -> Markup:
    wanted = (term for term in glossary.TERMS if term.sheet)
    terms = (f"**{term.name.capitalize()}.** {term.meaning}" for term in wanted)
    sections = {
        "algorithm": ("The algorithm", h.ol(_items(WORDS["algorithm"]))),
        "formulas": ("Formulas", table([], _formulas())),
        "knobs": ("The knobs, by their scikit-learn names", _table("knobs")),
        "remedies": ("When it goes wrong", _table("remedies")),
        "rivals": ("The forest and its relatives", scrolling("Comparison", _table("rivals"))),
        "use": ("Use a forest when", h.ul(_items(WORDS["use"]))),
        "skip": ("Skip it when", h.ul(_items(WORDS["skip"]))),
        "glossary": ("Glossary", h.ul(_items(terms))),
        "sources": ("Sources", h.p(prose(f"{'. '.join(CITED)}."))),
    }
    top = h.p["spread top"]("Random forests on one sheet. ", h.button("Print"))
    parts = (h.section[name](h.h2(title), content) for name, (title, content) in sections.items())
    return picture(h.div["sheet"](top, parts), script=True)


def _items(texts: Iterable[str]) -> list[Markup]:
    return [h.li(prose(text)) for text in texts]


def _table(name: str) -> Markup:
    return table(WORDS[name]["head"], (row(*map(prose, cells)) for cells in WORDS[name]["rows"]))


def _formulas() -> list[Markup]:
    mixed, child = group([0, 1, 3, 5]), h.sub("child")
    example = f"{mixed.counts[1]} against {mixed.counts[0]}: {mixed.impurity:g}"
    score = "Σ ", fraction((h.i("n"), child), h.i("n")), " ", h.i("G"), child
    variance = prose("*ρσ*² + "), fraction(prose("(1 − *ρ*)*σ*²"), h.i("B"))
    averaged = variance_of_average(0.3, 500).total
    left_out = prose("(1 − 1/*N*)"), h.sup(h.i("N")), prose(" → 1/*e*")
    symbols = "s: mean margin; ρ̄: mean correlation of the trees’ margins"
    return [
        row("Gini", "1 − Σ (class share)²", example),
        row("Split score", score, "the lowest wins"),
        row("Variance", variance, f"ρ = 0.3, B = 500: {averaged:.4f} σ²"),
        row("Squared error", "bias² + variance + noise", "not for the share wrong"),
        row("Left out", left_out, f"{1 - LIMIT:.1%} out, {LIMIT:.1%} in"),
        row("Breiman’s bound", prose("error ≤ *ρ̄*(1 − *s*²)/*s*²"), symbols),
        row("Usual m", prose("√*p* for classes"), "p/3 for regression (ESL)"),
    ]
