"""How numbers and lists are written, so that every page writes them alike."""

import math
from collections.abc import Iterable


def count(number: int, noun: str, plural: str = "") -> str:
    """`1 tree`, `2,000 trees`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], joint: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *first, last = map(str, items)
    return f"{', '.join(first)} {joint} {last}" if first else last


def spelled(value: float, spec: str) -> str:
    """`format`, with a true minus sign."""
    return format(value, spec).replace("-", "−")


def signed(value: float, decimals: int = 2, plus: bool = False) -> str:
    """With no sign on a value that rounds to zero."""
    return spelled(value, f"{'+' * plus}z.{decimals}f")


def figure(value: float, sign: str = "") -> str:
    """A number of any size, to at least three digits."""
    if value and not 1e-4 <= abs(value) < 1e12:
        return spelled(value, f"{sign}.3g")
    decimals = max(0, 2 - math.floor(math.log10(abs(value)))) if value else 0
    shown = spelled(value, f"{sign},.{decimals}f")
    return shown.rstrip("0").removesuffix(".") if decimals else shown


def brief(value: float) -> str:
    """A round number for an axis: `0.5`, `200`, `10k`, `1.5M`."""
    for size, letter in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= size:
            return spelled(value / size, "g") + letter
    return spelled(value, "zg")


def points(gap: float, plus: bool = False) -> str:
    """A difference of two shares in percentage points: 0.014 is `1.4 points`."""
    return f"{signed(100 * gap, 1, plus)} points"


def span(low: str, high: str, runs: str) -> str:
    """`25% to 27% over 5 seeds`, or `the same with 5 seeds` if the two ends read the same."""
    return f"the same with {runs}" if low == high else f"{low} to {high} over {runs}"


def against(verdict: int | None, other: str, runs: str = "runs") -> str:
    """How a figure stands beside `other`, by `chance.verdict`: `lower than the tree’s 31%`."""
    if verdict is None:
        return f"not clearly different from {other} (too few {runs} to tell)"
    return f"{('about the same as', 'higher than', 'lower than')[verdict]} {other}"
