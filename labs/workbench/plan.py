"""A forest's settings, and whether a forest grown by them would fit in memory."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import psutil

from ..forest import ForestClassifier, ForestRegressor
from ..forest.layout import NODE
from ..tables.limits import MEGABYTE, TableError
from ..tables.phrases import counted

MAX_JOB_BYTES = 1024 * MEGABYTE
COPIES_OF_X = 4  # as encoded, a fold of it, and what ranking its columns takes
COPIES_OF_ANSWERS = 5  # the votes of the forest and of a batch, their means, and those scored
ROW_BYTES = 300  # a row's share of the scratch space, the bags and the search for suspects
WORKING_BYTES = 32 * MEGABYTE  # for a batch of small trees, or of shuffles
ROOM_TO_GROW = 1.2  # the forest reserves more nodes than it expects
WEIGHING_BYTES = 40  # for each node, while the impurity importance is added up
TREES = (10, 25, 50, 100, 200, 500)
LEAVES = (1, 2, 5, 10, 25, 100)
FEATURES: dict[str, Callable[[int], float]] = {
    "sqrt": math.sqrt,
    "log2": math.log2,
    "third": lambda features: features / 3,
    "all": float,
}


@dataclass(frozen=True)
class Plan:
    trees: int = 100
    features: str = "usual"  # or one of FEATURES
    depth: int = 0  # no limit
    split: int = 2
    leaf: int = 1

    def spelled_out(self, classify: bool) -> "Plan":
        """With the usual number of features named: √p for classes and p/3 for numbers."""
        usual = "sqrt" if classify else "third"
        return replace(self, features=usual) if self.features == "usual" else self

    def limits(self) -> dict[str, Any]:
        """What stops a tree from growing, under scikit-learn's names."""
        return {
            "max_depth": self.depth or None,
            "min_samples_split": self.split,
            "min_samples_leaf": self.leaf,
        }

    def offered(self, features: int) -> int:
        """How many of this many features each split may choose from, once it is spelled out."""
        return max(1, int(FEATURES[self.features](features)))

    def effect(self, features: int) -> tuple[int, ...]:
        """Equal for plans that grow the same trees. A node smaller than two leaves cannot split."""
        return self.offered(features), self.depth, max(self.split, 2 * self.leaf), self.leaf

    def arguments(self, features: int) -> dict[str, Any]:
        return {"n_estimators": self.trees, "max_features": self.offered(features), **self.limits()}


def estimator(classify: bool, **arguments: Any) -> Any:
    return (ForestClassifier if classify else ForestRegressor)(**arguments)


@dataclass(frozen=True)
class Size:
    rows: int  # that train
    cells: int  # of X, test rows included
    outputs: int  # classes, or 1

    def bytes_needed(self, plan: Plan) -> int:
        """The most that a job adds to the process: each tree splits until its limits stop it."""
        node = NODE.itemsize + 8 * self.outputs
        kept = max(ROOM_TO_GROW * node, node + WEIGHING_BYTES)
        forest = plan.trees * _nodes((1 - 1 / math.e) * self.rows, plan) * kept
        # The one tree learns from every row, and is held twice while it is copied into place.
        tree = 2 * _nodes(self.rows, plan) * node
        rows = self.rows * (ROW_BYTES + COPIES_OF_ANSWERS * 8 * self.outputs)
        return math.ceil(WORKING_BYTES + COPIES_OF_X * 8 * self.cells + rows + tree + forest)


def _nodes(rows: float, plan: Plan) -> int:
    leaves = math.ceil(rows / plan.leaf)
    return 2 * (min(leaves, 2**plan.depth) if plan.depth else leaves)


class TooLarge(TableError):
    """A job would need too much memory. `instead` is a plan that would fit, if there is one."""

    def __init__(self, message: str, instead: Plan | None) -> None:
        super().__init__(message)
        self.instead = instead


def check_memory(size: Size, plan: Plan) -> None:
    room = min(MAX_JOB_BYTES, psutil.virtual_memory().available // 2)
    if size.bytes_needed(plan) > room:
        raise too_large(size, plan, room)


def too_large(size: Size, plan: Plan, room: int) -> TooLarge:
    needed, room = size.bytes_needed(plan), min(room, MAX_JOB_BYTES)
    smaller = (
        replace(plan, trees=trees, leaf=leaf)
        for trees in reversed(TREES)
        for leaf in LEAVES
        if trees <= plan.trees and leaf >= plan.leaf
    )
    instead = next((each for each in smaller if size.bytes_needed(each) <= room), None)
    remedy = f"about {math.floor(100 * room / needed)}% of the rows"
    if instead:
        remedy = f"{instead.trees} trees with leaves of at least {counted(instead.leaf, 'row')}"
    return TooLarge(
        f"This forest could need {math.ceil(needed / MEGABYTE):,} MB of memory and a job may use "
        f"{room // MEGABYTE:,} MB; {remedy} would fit.",
        instead,
    )
