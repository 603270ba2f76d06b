"""Numbers as people type them: 0.375, 3/8, 37.5% and 0,375 are one answer."""

import re
from dataclasses import dataclass

LONGEST = 24
_DECIMAL = r"(\d+\.?\d*|\.\d+)"
_NUMBER = re.compile(rf"[=≈~]? ?(-?){_DECIMAL}(?: ?/ ?{_DECIMAL})? ?(%?)")
_PLAIN = str.maketrans(",−÷⁄", ".-//")

# A short decimal may be a rounding, though to no fewer than two places. A long one may carry the
# rounding of the steps that led to it.
LOOSEST, TIGHTEST = 0.005, 0.0015


@dataclass(frozen=True)
class Typed:
    value: float
    slack: float  # how far from the exact answer it may lie


def read_number(text: str) -> Typed | None:
    found = len(text) <= LONGEST and _NUMBER.fullmatch(" ".join(text.translate(_PLAIN).split()))
    if not found:
        return None
    sign, top, bottom, percent = found.groups()
    divisor = float(bottom or 1) * (100 if percent else 1)
    if divisor == 0:
        return None
    rounding = 0 if bottom else 0.5 * 10 ** -len(top.partition(".")[2]) / divisor
    return Typed(float(sign + top) / divisor, min(max(rounding, TIGHTEST), LOOSEST))
