"""Guess what each column is for, which is the target, and what kind of task that makes."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Literal

import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_integer_dtype, is_numeric_dtype

from .limits import MIN_ROWS

Kind = Literal["number", "category", "date", "ignored"]
Task = Literal["classification", "regression"]

MAX_CLASSES = 50
MOST_NUMBERED_CLASSES = 5
FEW_LABELS = 20
LOOKS_LIKE_ID, LOOKS_LIKE_TEXT = "it looks like an ID", "it looks like free text"
ID_WORDS = {"id", "uuid", "guid", "key", "index", "idx", "rownames", "rowid", "nr", "phone"}
NUMBERED_THING = re.compile(
    r"(account|case|customer|employee|invoice|order|patient|phone|record|row|sample|serial|s[lr]?)"
    r"(code)?(no|nr|num|number|code|id)|unnamed0\d*"
)
# Words that name a target outright, and outcomes that tables are collected to predict.
TARGETS = {"target", "label", "outcome"}
BARE_TARGETS = {"class", "classes", "y", "y1"}  # unlike the others, not inside a longer name
OUTCOMES = {"survived", "churn", "exited", "attrition", "default", "repaid", "diagnosis", "species"}
OUTCOMES |= {"churned", "fraud", "isfraud", "loanstatus", "approved"}
# Words that as often name an input, the likeliest target first.
HINTS = ["profit", "sales", "saleprice", "sellingprice", "price", "salary", "charges", "medv"]
HINTS += ["medianhousevalue", "revenue", "wage", "rent", "mpg", "quality", "class"]
NOT_TARGETS = {"previous", "prior", "past", "last", "history", "per", "unit", "id", "years"}
SAME_ANSWERS = ("yes y true 1", "no n false 0", "male m", "female f")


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


def guess_target(frame: pd.DataFrame, roles: dict[str, Role] | None = None) -> str:
    """Of the columns that can be learned: one named like a target, the last, or the first."""
    roles = roles or guess_roles(frame)
    used = {name for name, role in roles.items() if role.kind != "ignored"}

    def usable(name: str, named: bool = False) -> bool:
        return name in used and len(used) > 1 and _can_be_learned(frame[name], named)

    last = next((name for name in frame.columns[::-1] if not _is_remark(frame[name])), "")
    # Beside an x, a y is a coordinate unless it comes last.
    has_x = "x" in frame or "X" in frame
    words = {name: words_of(name) for name in roles if name == last or not (has_x and name in "yY")}
    whole = {name: {"".join(each)} for name, each in words.items()}
    inside = {name: set(each) for name, each in words.items() if NOT_TARGETS.isdisjoint(each)}
    tiers = [(whole, TARGETS | BARE_TARGETS), (whole, OUTCOMES)]
    tiers += [(inside, TARGETS), (inside, OUTCOMES)]
    # "Price" may be an input of a table that ends in a yes or a no.
    if not (usable(last) and _is_yes_or_no(frame[last])):
        tiers += [(names, {hint}) for names in (whole, inside) for hint in HINTS]
    named = [name for names, tell in tiers for name in reversed(names) if names[name] & tell]
    fitting = (name for name in (*named, last, *roles) if usable(name, name in named))
    return next(fitting, frame.columns[-1])


def _is_remark(column: pd.Series) -> bool:
    """A timestamp, a constant, or a flag on a few rows: these come after the target."""
    kind, sparse = natural_kind(column), 2 * column.count() < len(column)
    return kind == "date" or column.nunique() < 2 or (sparse and kind == "category")


def _can_be_learned(column: pd.Series, named: bool) -> bool:
    """A class of one row is in the way, unless it is a slip in what is plainly the target."""
    if natural_kind(column) == "date" or column.count() < min(MIN_ROWS, len(column)):
        return False
    if len(column) < MIN_ROWS or guess_task(column) == "regression":
        return column.nunique() > 1
    sizes = column.value_counts()
    return 1 < (sizes > 1).sum() <= len(sizes) <= MAX_CLASSES and (
        named or None not in mend_of(sizes).values()
    )


def mend_of(sizes: pd.Series) -> dict[Any, Any]:
    """Join the spellings of one answer, and a class of one row to one like it, or else to None."""
    words = [value for value in sizes.index[sizes > 1] if isinstance(value, str)]
    mend = {
        value: next(iter(get_close_matches(str(value), words, 1)), None)
        for value in sizes.index[sizes == 1].tolist()
    }
    groups = [
        [value for word in same.split() for value in sizes.index if str(value).lower() == word]
        for same in SAME_ANSWERS
    ]
    for group in groups if 2 * sum(map(len, groups)) > len(sizes) else ():
        if len(group) > 1:
            group.sort(key=lambda value: sizes[value] == 1)
            mend.pop(group[0], None)
            mend |= dict.fromkeys(group[1:], group[0])
    return mend


def _is_yes_or_no(column: pd.Series) -> bool:
    return column.nunique() == 2 and (not is_numeric_dtype(column) or column.max() == 1)


def guess_task(column: pd.Series) -> Task:
    """Words are classes, and so are two numbers or a handful of whole ones."""
    if not is_numeric_dtype(column):
        return "classification"
    levels = column.dropna().unique()
    few = len(levels) <= min(MOST_NUMBERED_CLASSES, column.count() // 2)
    digits = sorted(levels[:11]) == list(range(10))
    coded = (few or digits) and (levels % 1 == 0).all()
    return "classification" if len(levels) <= 2 or coded else "regression"
