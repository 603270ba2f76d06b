"""What a browser says of a run. A learner's code can say anything, so nothing is taken on trust."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray

from .checks import DETAILS, STAGES
from .checks.forest import MAP_CELLS, TEST_ROWS
from .checks.running import LONGEST_TEXT


@dataclass(frozen=True)
class Verdict:
    passed: bool
    message: str
    details: dict[str, str] = field(default_factory=dict)  # by their labels


@dataclass(frozen=True, eq=False)
class Measured:
    lean: ndarray  # the map, from −1 to 1
    wrong: ndarray  # 1 or 0 for each test row
    oob_error: float


class Forests(NamedTuple):
    own: tuple[str, ...]  # the stages whose code is the learner's
    failed: dict[str, str]  # by stage: why its draft was left out
    yours: Measured
    ours: Measured

    @property
    def passed(self) -> bool:
        return len(self.own) == len(STAGES)


def read(text: str) -> Verdict | Forests:
    try:
        sent = json.loads(text)
        if "own" in sent:
            own = tuple(stage for stage in STAGES if stage in sent["own"])
            failed = {at: _text(sent["failed"][at]) for at in STAGES if at in sent["failed"]}
            return Forests(own, failed, _measured(sent["yours"]), _measured(sent["ours"]))
        details = {label: _text(sent[name]) for name, label in DETAILS.items() if sent.get(name)}
        return Verdict(sent["passed"] is True, _text(sent["message"]), details)
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
        return Verdict(False, "The result of the run could not be read. Run it again.")


def _text(value: object) -> str:
    return str(value)[:LONGEST_TEXT]


def _measured(sent: Any) -> Measured:
    def shares(name: str, *shape: int) -> ndarray:
        values = np.array(sent[name], float).reshape(shape)
        if not (np.abs(values) <= 1).all():
            raise ValueError(f"{name} holds something other than shares")
        return values

    lean = shares("map", MAP_CELLS, MAP_CELLS)
    return Measured(lean, shares("wrong", TEST_ROWS), float(shares("oob")))
