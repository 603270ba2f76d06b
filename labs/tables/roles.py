"""Guess what each column is for, which is the target, and what kind of task that makes."""

import re
from dataclasses import dataclass
from typing import Literal

import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_integer_dtype, is_numeric_dtype

Kind = Literal["number", "category", "date", "ignored"]
Task = Literal["classification", "regression"]

MOST_NUMBERED_CLASSES = 5
FEW_LABELS = 20
LOOKS_LIKE_ID, LOOKS_LIKE_TEXT = "it looks like an ID", "it looks like free text"
ID_WORDS = {"id", "uuid", "guid", "key", "index", "idx", "rownames", "rowid", "nr", "phone"}
NUMBERED_THING = re.compile(
    r"(account|case|customer|employee|invoice|order|patient|phone|record|row|sample|serial|s[lr]?)"
    r"(code)?(no|nr|num|number|code|id)|unnamed0\d*"
)


@dataclass(frozen=True)
class Role:
    kind: Kind
    reason: str = ""  # why the column is left out, to follow "because"


def natural_kind(column: pd.Series) -> Kind:
    if is_datetime64_any_dtype(column):
        return "date"
    return "number" if is_numeric_dtype(column) else "category"


def guess_roles(frame: pd.DataFrame) -> dict[str, Role]:
    roles = {name: _guess_role(name, frame[name]) for name in frame.columns}
    if _starts_with_row_labels(frame):
        roles[frame.columns[0]] = Role("ignored", LOOKS_LIKE_ID)
    return roles


def _starts_with_row_labels(frame: pd.DataFrame) -> bool:
    """The nameless index of pandas or R, even once shuffled, or long numbers under no header."""
    if frame.shape[1] < 3 or frame.columns[0] != "Column 1" or len(frame) <= 5:
        return False
    first = frame.iloc[:, 0]
    if not is_integer_dtype(first) or first.min() < 0 or first.nunique() < 0.9 * len(first):
        return False
    if frame.columns[1] == "Column 2":
        return bool(first.median() >= 100_000)
    return not _are_years(first)


def _are_years(values: pd.Series) -> bool:
    return bool(values.between(1700, 2100).all())


def _guess_role(name: str, column: pd.Series) -> Role:
    kind, values = natural_kind(column), column.dropna()
    distinct = values.nunique()
    if distinct == 0:
        return Role("ignored", "it has no values")
    # One value and gaps is a tick box, which does tell rows apart.
    if distinct == 1 and len(values) == len(column):
        return Role("ignored", "it is the same in every row")
    if kind == "number" and _is_numbered_id(name, values, distinct):
        return Role("ignored", LOOKS_LIKE_ID)
    if kind == "category" and 2 * distinct > len(values):
        unique = distinct == len(column) and len(column) > 5
        if unique or distinct > FEW_LABELS:
            prose = values.head(1000).str.contains(" ").mean() > 0.5
            return Role("ignored", LOOKS_LIKE_TEXT if prose else LOOKS_LIKE_ID)
    return Role(kind)


def words_of(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def _is_numbered_id(name: str, values: pd.Series, distinct: int) -> bool:
    """Whole numbers, nearly all different, that are called an ID or that count the rows."""
    if distinct < 0.9 * len(values) or (values % 1 != 0).any():
        return False
    words = words_of(name)
    if "id" in words or "".join(words) in ID_WORDS or NUMBERED_THING.fullmatch("".join(words)):
        return True
    start = values.iloc[0]
    serial = start in (0, 1) or (start >= 1000 and not _are_years(values))
    return bool(len(values) > 5 and serial and (values.diff()[1:] == 1).all())


def guess_task(column: pd.Series) -> Task:
    """Words are classes, and so are two numbers or a handful of whole ones."""
    if not is_numeric_dtype(column):
        return "classification"
    levels = column.dropna().unique()
    few = len(levels) <= min(MOST_NUMBERED_CLASSES, column.count() // 2)
    digits = sorted(levels[:11]) == list(range(10))
    coded = (few or digits) and (levels % 1 == 0).all()
    return "classification" if len(levels) <= 2 or coded else "regression"
