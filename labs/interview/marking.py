"""Marks a typed number.

Each blank has one tolerance, so a closer answer never marks worse. It is as wide as correct working
can stray when any of its steps is rounded to two places.
"""

import math
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partialmethod
from typing import Any

from .formulas import ONE_ROUNDING, values

LONGEST = 40
_DUST = 1e-9
# Working or a name may come first, as in "1/6 = 0.167" and "credit ≤ 670", and a unit last.
_ANSWER = re.compile(r"(?:[^;]*[=≈~≤<])?(?: ?about)?(.*?)(?:trees?|bits?)?\.?")


def read_number(text: str) -> float | None:
    """As people type it: 0.375, 3/8, 37.5%, 0,375 and 1 − 5/8 are one answer."""
    found = len(text) <= LONGEST and _ANSWER.fullmatch(" ".join(text.lower().split()))
    # Two numbers side by side are no product here, and a logarithm must name its base.
    worked = found and not re.search("log(?![2₂])", found[1]) and values(found[1], " ")
    return worked[0] if worked and len(set(worked)) == 1 and math.isfinite(worked[0]) else None


class Rough:
    """The lowest and highest value of a calculation, if any step may be rounded to 2 to 4 places."""

    def __init__(self, *ways: Any) -> None:
        """Each of `ways` is a number, or is itself rough."""
        exact = [end for way in ways for end in getattr(way, "ends", [way])]
        halves = [each + dust for each in map(float, exact) for dust in (-_DUST, _DUST)]
        rounded = [round(each, places) for each in halves for places in (2, 3, 4)]
        self.ends = min(*exact, *rounded), max(*exact, *rounded)

    def _step(self, step: Callable[[float, float], float], other: Any) -> "Rough":
        others = getattr(other, "ends", [other])
        return Rough(*(step(mine, theirs) for mine in self.ends for theirs in others))

    __add__ = __radd__ = partialmethod(_step, operator.add)
    __mul__ = __rmul__ = partialmethod(_step, operator.mul)
    __sub__ = partialmethod(_step, operator.sub)
    __rsub__ = partialmethod(_step, lambda mine, theirs: theirs - mine)
    __truediv__ = partialmethod(_step, operator.truediv)
    __pow__ = partialmethod(_step, operator.pow)


def stray(exact: float, *routes: Rough) -> float:
    """How far rounding on the way can lead from the exact answer, by any of these routes."""
    return max(ONE_ROUNDING, *(float(abs(end - exact)) for route in routes for end in route.ends))


@dataclass(frozen=True)
class Blank:
    """One number to fill in."""

    label: str
    value: float
    slips: Mapping[str, float] = field(default_factory=dict)  # a usual mistake -> where it leads
    share: bool = True  # lies between 0 and 1
    tolerance: float = ONE_ROUNDING

    @property
    def fair(self) -> bool:
        """No usual mistake can pass for the answer, even if it is rounded as loosely."""
        gaps = (abs(slip - self.value) for slip in self.slips.values())
        return all(gap > 2 * (self.tolerance + _DUST) for gap in gaps)

    def objection(self, text: str) -> str:
        """Why this cannot be marked at all, if it cannot."""
        typed = read_number(text)
        if typed is None:
            return "Type a number or a sum, such as 0.45, 45%, 9/20 or 2 × (3/4)^5."
        if self.share and not 0 <= typed <= 1 and not self.accepts(text):
            return "This one lies between 0 and 1. Add % if you meant a percentage."
        return ""

    def accepts(self, text: str) -> bool:
        return self._near(text, self.value)

    def slip(self, text: str) -> str:
        """The usual mistake that leads to this wrong answer, if there is one."""
        return next((why for why, value in self.slips.items() if self._near(text, value)), "")

    def _near(self, text: str, value: float) -> bool:
        typed = read_number(text)
        return typed is not None and abs(typed - value) <= self.tolerance + _DUST
