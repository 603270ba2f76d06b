"""The applicants as numbered chips: a blue circle repaid, an orange square did not."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from labs.applicants import FEATURES, REPAID, ROWS, X
from pages.parts.draw.markup import Markup, h, join
from pages.parts.draw.table import row, table
from pages.parts.draw.words import listed

OUTCOMES = ("not repaid", "repaid")
ANSWERS = ("no", "yes")  # the CSS classes of the two colours; on screen, a yes is only a branch


@lru_cache(maxsize=2048)
def chip(row: int, repaid: int | None = None, look: str = "", **attributes: object) -> Markup:
    """`look` is "unseen" for an out-of-bag outline, or "faded". web/motion.js has attributes."""
    label = REPAID[row] if repaid is None else repaid
    title = f"Applicant {row + 1}, {OUTCOMES[label]}"
    return h.span["chip", ANSWERS[label], look](row + 1, role="img", title=title, **attributes)


def newcomer_chip(**attributes: object) -> Markup:
    """Someone whose label is not known, and so has neither colour."""
    return h.span["chip unlabelled"]("★", role="img", title="The newcomer", **attributes)


def chips(rows: Iterable[int], look: str = "") -> Markup:
    return h.span["chips"](chip(each, look=look) for each in rows)


def bag_rows(counts: Sequence[int]) -> list[int]:
    """Each row as often as it was drawn."""
    return [each for each in ROWS for _ in range(counts[each])]


def mark(label: int, **attributes: object) -> Markup:
    """A class's shape and colour, without a number."""
    return h.i["mark", ANSWERS[label]](**attributes)


@cache
def answer(label: int) -> Markup:
    return h.b["answer", ANSWERS[label]](OUTCOMES[label])


LABELS = join(mark(1), "repaid ", mark(0), "not repaid")
KEY = h.span["key"](LABELS)


def numbered(rows: Iterable[int]) -> str:
    """`#2, #5 and #6`."""
    return listed(f"#{each + 1}" for each in rows)


def _facts(applicant: int) -> Markup:
    values = (each.show(X[applicant, column]) for column, each in enumerate(FEATURES))
    return row(chip(applicant), *values, answer(REPAID[applicant]))


TABLE = table(["Applicant", *(each.name for each in FEATURES), "Label"], map(_facts, ROWS))
