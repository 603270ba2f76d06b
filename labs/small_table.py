"""A table that is small enough to check by hand. The five labs run on any such table."""

import base64
import json
import math
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import applicants
from .forest import Forest, ForestClassifier, ForestRegressor
from .shown import Tabular
from .tables import TableError, guess_roles, guess_target, guess_task, read_table
from .tables.phrases import listed, quoted
from .tables.roles import LOOKS_LIKE_ID, LOOKS_LIKE_TEXT

MOST_ROWS, MOST_COLUMNS, LONGEST_TEXT = 60, 8, 40
MOST_VALUES, MOST_CLASSES = 8, 6  # a category with 8 values splits in two in 127 ways
LARGEST, LONGEST_PASTE = 1e15, 2**16
Cell = float | str


def written(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:z.15g}"


@dataclass(frozen=True, repr=False)
class SmallTable(Tabular):
    """Each column holds numbers, or words. Making one that will not do raises `TableError`."""

    names: tuple[str, ...]
    columns: tuple[tuple[Cell, ...], ...]
    target: str
    classify: bool = True

    def __post_init__(self) -> None:
        _check_size(len(self.columns[0]) if self.columns else 0, len(self.names))
        if len(set(self.names)) < len(self.names) or not all(map(str.strip, self.names)):
            raise TableError("Every column needs a name of its own.")
        if self.target not in self.names:
            raise TableError(f"The table has no column {quoted(self.target)}.")
        for name, column in zip(self.names, self.columns, strict=True):
            _check_column(name, column, len(self.columns[0]))
        different, name = len(set(self.labels)), quoted(self.target)
        if different == 1:
            raise TableError(f"{name} is the same in every row, so there is nothing to predict.")
        if self.classify and different > MOST_CLASSES:
            raise TableError(f"{name} has {different} classes, and the limit is {MOST_CLASSES}.")
        if not self.classify and isinstance(self.labels[0], str):
            raise TableError(f"{name} holds words, so it cannot be predicted as a number.")

    @property
    def rows(self) -> range:
        return range(len(self.labels))

    @cached_property
    def labels(self) -> tuple[Cell, ...]:
        return self.columns[self.names.index(self.target)]

    @cached_property
    def features(self) -> tuple[str, ...]:
        """A lab's `column` is a place in this."""
        return tuple(name for name in self.names if name != self.target)

    def values(self, column: int) -> tuple[Any, ...]:
        return self.columns[self.names.index(self.features[column])]

    def is_category(self, column: int) -> bool:
        return isinstance(self.values(column)[0], str)

    @cached_property
    def classes(self) -> tuple[str, ...]:
        """In their natural order. Empty if the target is a number."""
        return tuple(map(written, sorted(set(self.labels)))) if self.classify else ()

    @cached_property
    def X(self) -> NDArray[np.float64]:
        """For the forest, which takes numbers only: words are numbered in alphabetical order."""
        columns = map(self.values, range(len(self.features)))
        numbers = [_numbered(each) if isinstance(each[0], str) else each for each in columns]
        return np.column_stack(numbers).astype(float)

    @cached_property
    def y(self) -> NDArray[Any]:
        """Each row's place in `classes`, or its number."""
        return _numbered(self.labels) if self.classify else np.array(self.labels)

    def says(self, answer: float) -> str:
        """A prediction in words: a class's name, or a number."""
        return self.classes[int(answer)] if self.classify else written(float(f"{answer:.6g}"))

    @property
    def usual_m(self) -> int:
        """√p for classes and p/3 for a number, rounded down."""
        p = len(self.features)
        return max(1, math.isqrt(p) if self.classify else p // 3)

    def forest(self, trees: int, m: int, seed: int, bootstrap: bool = True) -> Forest:
        kind = ForestClassifier if self.classify else ForestRegressor
        forest = kind(trees, max_features=m, bootstrap=bootstrap, random_state=seed)
        return forest.fit(self.X, self.y)

    def frame(self) -> pd.DataFrame:
        cells = dict(zip(self.names, self.columns, strict=True))
        return pd.DataFrame(cells, index=pd.RangeIndex(1, len(self.rows) + 1))

    def spell(self) -> str:
        """For an address: an example's name, or else the whole table, packed."""
        if name := next((name for name, each in EXAMPLES.items() if each == self), None):
            return name
        columns = [[_short(cell) for cell in column] for column in self.columns]
        text = json.dumps([self.names, columns, self.target, self.classify], separators=(",", ":"))
        return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def _short(cell: Cell) -> Cell:
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


def _numbered(cells: Sequence[Cell]) -> NDArray[np.int64]:
    return np.unique(cells, return_inverse=True)[1]


def _check_size(rows: int, columns: int) -> None:
    for size, most, what in ((rows, MOST_ROWS, "rows"), (columns, MOST_COLUMNS, "columns")):
        if not 2 <= size <= most:
            raise TableError(f"A table here needs 2 to {most} {what}, and this one has {size:,}.")


def _check_column(name: str, column: Sequence[Cell], rows: int) -> None:
    words = {cell for cell in column if isinstance(cell, str)}
    if len(column) != rows or len(set(map(type, column))) > 1:
        raise TableError(f"{quoted(name)} needs a number in every row, or a word in every row.")
    for row, cell in enumerate(column, 1):
        if cell == "" or cell != cell:
            raise TableError(f"Row {row} has no value for {quoted(name)}.")
        if not isinstance(cell, str) and abs(cell) >= LARGEST:
            raise TableError(f"In row {row}, {quoted(name)} has more than 15 digits.")
    if long := next((text for text in (name, *words) if len(text) > LONGEST_TEXT), None):
        raise TableError(f"{quoted(long)} is longer than {LONGEST_TEXT} characters.")
    if len(words) > MOST_VALUES:
        raise TableError(
            f"{quoted(name)} holds {len(words)} different words, such as {quoted(max(words))}, "
            f"and the limit is {MOST_VALUES}."
        )


def of_frame(
    frame: pd.DataFrame, target: str | None = None, classify: bool | None = None
) -> SmallTable:
    """The target is the last column, unless it is named. Its values tell classes from a number."""
    _check_size(*frame.shape)
    names, columns = tuple(map(str, frame.columns)), [column for _, column in frame.items()]
    target = names[-1] if target is None else target
    if classify is None and target in names:
        classify = looks_like_classes(columns[names.index(target)])
    return SmallTable(names, tuple(map(_cells, columns)), target, bool(classify))


def looks_like_classes(column: pd.Series) -> bool:
    few = column.nunique() <= MOST_CLASSES or column.dtype.kind not in "iuf"
    return few and guess_task(column) == "classification"


def _cells(column: pd.Series) -> tuple[Cell, ...]:
    if column.dtype.kind in "iuf":
        return tuple(column.astype(float).tolist())
    return tuple("" if pd.isna(cell) else " ".join(str(cell).split()) for cell in column)


def paste(text: str) -> SmallTable:
    """From cells that were copied in a spreadsheet, or from the text of a CSV file."""
    return paste_and_tell(text)[0]


def paste_and_tell(text: str) -> tuple[SmallTable, list[str]]:
    """Also a sentence for each thing that was skipped or changed."""
    if len(text) > LONGEST_PASTE:
        raise TableError(f"That is too much text: a table here has at most {MOST_ROWS} rows.")
    # Without the rule under a Markdown table's head.
    text = re.sub(r"(?m)^[|: -]*---[|: -]*\r?\n", "", text)
    table = read_table(text.encode(errors="replace"), "pasted.csv", encoding="utf-8")
    roles = guess_roles(table.frame)
    dates = {str(name): table.written[name] for name in table.frame.select_dtypes("datetime")}
    frame, target = table.frame.assign(**dates), guess_target(table.frame, roles)
    ids = (name for name, role in roles.items() if role.reason in (LOOKS_LIKE_ID, LOOKS_LIKE_TEXT))
    naming = [name for name in ids if name == frame.columns[0] != target]
    told = [f"Left out {listed(naming)}, because it only names the rows."] if naming else []
    return of_frame(frame.drop(columns=naming), target), [*table.notes, *told]


@lru_cache(maxsize=256)
def read(spelled: str) -> SmallTable:
    """The table that `SmallTable.spell` wrote."""
    if spelled in EXAMPLES:
        return EXAMPLES[spelled]
    try:
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(base64.urlsafe_b64decode(f"{spelled}=="), 8 * LONGEST_PASTE)
        names, columns, target, classify = json.loads(text if unpacker.eof else "")
        cells = (
            tuple(each if isinstance(each, str) else float(each) for each in column)
            for column in columns
        )
        json.dumps([names, columns], ensure_ascii=False).encode()  # no half characters
        return SmallTable(tuple(names), tuple(cells), target, bool(classify))
    except (ValueError, TypeError, OverflowError, RecursionError, zlib.error):
        raise TableError("The table in this link is damaged, or was cut short.") from None


def _example(file: str) -> SmallTable:
    return of_frame(pd.read_csv(Path(__file__).parents[1] / "data" / file))


EIGHT = SmallTable(
    (*(feature.short for feature in applicants.FEATURES), "repaid"),
    (*map(tuple, applicants.X.T.tolist()), tuple(("no", "yes")[y] for y in applicants.REPAID)),
    "repaid",
)
EXAMPLES = {"eight": EIGHT, "tennis": _example("tennis.csv"), "rents": _example("rents.csv")}
