"""Every split of every feature of a small table, the best of them, and the tree that follows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, pairwise
from typing import Any, Literal, NamedTuple

import pandas as pd

from .forest.impurity import entropy_of, gini_of, midpoint
from .shown import Tabular
from .small_table import EIGHT, SmallTable, written

SAME_SCORE = 1e-9  # of a Gini score. Squared error has the target's unit, so there it is a share
Criterion = Literal["gini", "entropy", "squared error"]


class Group(NamedTuple):
    rows: tuple[int, ...]
    counts: tuple[int, ...]  # of each class; empty if the target is a number
    impurity: float
    says: float  # the most common class, of which a tie goes to the first; or the mean


class Split(NamedTuple):
    column: int
    threshold: float  # NaN for a category
    question: str
    branches: tuple[str, ...]  # what leads to each group: "yes" and "no", or a category's values
    groups: tuple[Group, ...]
    score: float  # the groups' impurity, weighted by their sizes
    gain: float  # the impurity before the split, less the score

    @property
    def left(self) -> Group:
        return self.groups[0]

    @property
    def right(self) -> Group:
        return self.groups[-1]

    @property
    def split_information(self) -> float:
        """The entropy of the groups' sizes."""
        return _entropy([len(group.rows) for group in self.groups])

    @property
    def gain_ratio(self) -> float:
        return self.gain / self.split_information


def _entropy(counts: Any) -> float:
    return max(entropy_of(counts), 0.0)


def criteria(table: SmallTable) -> tuple[Criterion, ...]:
    """Those that fit its target, the usual one first."""
    return ("gini", "entropy") if table.classify else ("squared error",)


def group(rows: Sequence[int], table: SmallTable = EIGHT, criterion: Criterion = "gini") -> Group:
    if criterion not in criteria(table):
        raise ValueError(f"For this table, criterion must be one of {criteria(table)}.")
    labels = table.y[list(rows)].tolist()
    if criterion == "squared error":
        mean = labels[0] + sum(label - labels[0] for label in labels) / len(labels)
        return Group(tuple(rows), (), sum((each - mean) ** 2 for each in labels) / len(rows), mean)
    counts: Any = tuple(map(labels.count, range(len(table.classes))))
    impurity = gini_of(counts) if criterion == "gini" else _entropy(counts)
    return Group(tuple(rows), counts, impurity, counts.index(max(counts)))


@lru_cache(maxsize=64)
def splits(
    column: int,
    table: SmallTable = EIGHT,
    criterion: Criterion = "gini",
    branch_each: bool = False,
    rows: tuple[int, ...] = (),
) -> tuple[Split, ...]:
    """The splits of one feature, from the lowest threshold up, on these rows or on all."""
    values, name = table.values(column), table.features[column]
    ordered = sorted(rows or table.rows, key=values.__getitem__)
    before = group(ordered, table, criterion).impurity

    def scored(
        question: str,
        branch: Callable[[Any], str],
        order: Sequence[str] = ("yes", "no"),
        at: float = float("nan"),
    ) -> Split:
        ways = [branch(values[row]) for row in ordered]
        parts = ([row for row, to in zip(ordered, ways, strict=True) if to == way] for way in order)
        groups = tuple(group(part, table, criterion) for part in parts)
        score = sum(len(each.rows) * each.impurity for each in groups) / len(ordered)
        return Split(column, at, question, tuple(order), groups, score, max(before - score, 0.0))

    seen = sorted({values[row] for row in ordered})
    if not table.is_category(column):
        cuts = (float(midpoint(*pair)) for pair in pairwise(seen))
        return tuple(scored(f"{name} ≤ {written(at)}?", _yes_if(at.__ge__), at=at) for at in cuts)
    if branch_each:
        return (scored(f"{name}?", str, seen),) if len(seen) > 1 else ()
    return tuple(
        scored(f"{name} is {' or '.join(some)}?", _yes_if(some.__contains__))
        for some in _halves(seen)
    )


def _yes_if(test: Callable[[Any], bool]) -> Callable[[Any], str]:
    return lambda value: "yes" if test(value) else "no"


def _halves(values: list[str]) -> Iterator[tuple[str, ...]]:
    """The smaller side of each way to divide them in two."""
    for size in range(1, len(values) // 2 + 1):
        for some in combinations(values, size):
            if 2 * size < len(values) or some[0] == values[0]:
                yield some


def best(among: Sequence[Split]) -> list[Split]:
    """The splits with the lowest score: more than one if they tie."""
    lowest = min(among, key=lambda split: split.score)
    slack = SAME_SCORE * (lowest.score + lowest.gain)
    return [split for split in among if split.score - lowest.score <= slack]


@dataclass(frozen=True, repr=False)
class Search(Tabular):
    """All that a tree tries at one node."""

    table: SmallTable
    criterion: Criterion
    before: Group
    splits: tuple[Split, ...]

    @property
    def best(self) -> list[Split]:
        return best(self.splits) if self.splits else []

    @property
    def ranked(self) -> list[Split]:
        """The one that the tree takes, and then the others by their score."""
        taken = self.best[0] if self.splits else None
        return sorted(self.splits, key=lambda split: (split is not taken, split.score))

    def frame(self) -> pd.DataFrame:
        ranked = self.ranked
        columns = {
            "rows": [" + ".join(str(len(each.rows)) for each in split.groups) for split in ranked],
            "score": [split.score for split in ranked],
            "gain": [split.gain for split in ranked],
        }
        if self.criterion == "entropy":
            columns["gain ratio"] = [split.gain_ratio for split in ranked]
        return pd.DataFrame(columns, pd.Index([split.question for split in ranked], name="split"))


def search(
    table: SmallTable = EIGHT,
    criterion: Criterion | None = None,
    branch_each: bool = False,
    rows: tuple[int, ...] = (),
) -> Search:
    """A category splits in two, as in CART, or with `branch_each` into all its values, as in ID3."""
    criterion = criterion or criteria(table)[0]
    columns = range(len(table.features))
    found = (split for at in columns for split in splits(at, table, criterion, branch_each, rows))
    return Search(table, criterion, group(rows or table.rows, table, criterion), tuple(found))


@dataclass(frozen=True, repr=False)
class Tree:
    table: SmallTable
    group: Group
    split: Split | None = None
    branches: tuple["Tree", ...] = ()

    @property
    def leaves(self) -> int:
        return sum(branch.leaves for branch in self.branches) or 1

    @property
    def words(self) -> str:
        """Its question, or a leaf's prediction."""
        return self.split.question if self.split else self.table.says(self.group.says)

    def lines(self) -> Iterator[str]:
        size = len(self.group.rows)
        yield f"{self.words}  ({size} row{'s' if size > 1 else ''})"
        names = self.split.branches if self.split else ()
        for name, branch in zip(names, self.branches, strict=True):
            first, *rest = branch.lines()
            yield f"    {name} → {first}"
            yield from (f"    {line}" for line in rest)

    def __repr__(self) -> str:
        return "\n".join(self.lines())


@lru_cache(maxsize=32)
def grow(
    table: SmallTable = EIGHT, criterion: Criterion | None = None, branch_each: bool = False
) -> Tree:
    """Split until every leaf is pure, or its rows are alike. A tie goes to the first column."""

    def tree(here: Group) -> Tree:
        if not (here.impurity and (found := search(table, criterion, branch_each, here.rows).best)):
            return Tree(table, here)
        return Tree(table, here, found[0], tuple(map(tree, found[0].groups)))

    return tree(group(table.rows, table, criterion or criteria(table)[0]))
