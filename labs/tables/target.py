"""Which column to predict, and whether it can be learned."""

from difflib import get_close_matches
from typing import Any

import pandas as pd

from .limits import MIN_ROWS, TableError
from .matrix import LARGEST, as_labels
from .phrases import counted, listed, quoted
from .roles import Role, Task, guess_roles, guess_task, natural_kind, words_of

MAX_CLASSES = 50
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


class LoneClass(TableError):
    """A class has one row. As `relabel`, `mend` joins it to a class spelled alike, or drops it."""

    def __init__(self, message: str, mend: dict[Any, Any]) -> None:
        super().__init__(message)
        self.mend = mend


def guess_target(frame: pd.DataFrame, roles: dict[str, Role] | None = None) -> str:
    """Of the columns that can be learned: one named like a target, the last, or the first."""
    roles = roles or guess_roles(frame)
    used = {name for name, role in roles.items() if role.kind != "ignored"}

    def usable(name: str, named: bool = False) -> bool:
        if name not in used or len(used) < 2:
            return False
        try:
            check_target(frame[name], guess_task(frame[name]))
        except LoneClass as error:  # a slip in what is plainly the target is asked about
            return bool(error.mend) and (named or None not in error.mend.values())
        except TableError:
            return len(frame) < MIN_ROWS  # as for a table that is only looked at
        return True

    last = next((name for name in frame.columns[::-1] if not _is_remark(frame[name])), "")
    # Beside an x, a y is a coordinate unless it comes last.
    has_x = "x" in frame or "X" in frame
    words = {name: words_of(name) for name in roles if name == last or not (has_x and name in "yY")}
    whole = {name: {"".join(each)} for name, each in words.items()}
    inside = {name: set(each) for name, each in words.items() if NOT_TARGETS.isdisjoint(each)}
    tiers = [(whole, TARGETS | BARE_TARGETS), (whole, OUTCOMES)]
    tiers += [(inside, TARGETS), (inside, OUTCOMES)]
    # "Price" may be an input of a table that ends in a yes or a no.
    ends = frame[last].dropna() if usable(last) else pd.Series()
    if ends.nunique() != 2 or (natural_kind(ends) == "number" and ends.max() != 1):
        tiers += [(names, {hint}) for names in (whole, inside) for hint in HINTS]
    named = [name for names, tell in tiers for name in reversed(names) if names[name] & tell]
    fitting = (name for name in (*named, last, *roles) if usable(name, name in named))
    return next(fitting, frame.columns[-1])


def _is_remark(column: pd.Series) -> bool:
    """A timestamp, a constant, or a flag on a few rows: these come after the target."""
    kind, sparse = natural_kind(column), 2 * column.count() < len(column)
    return kind == "date" or column.nunique() < 2 or (sparse and kind == "category")


def check_target(column: pd.Series, task: Task) -> tuple[str, ...]:
    """The classes in their natural order, once it is clear that the target can be learned."""
    name, sizes = quoted(column.name), column.value_counts().sort_index()
    if natural_kind(column) == "date":
        raise TableError(f"{name} holds dates; choose numbers or classes as the target.")
    if sizes.sum() < MIN_ROWS:
        raise TableError(
            f"{name} has a value in only {counted(sizes.sum(), 'row')}; "
            f"a forest and its test need at least {MIN_ROWS}."
        )
    if task == "classification" and len(sizes) > MAX_CLASSES:
        raise TableError(
            f"{name} has {len(sizes):,} different values and at most {MAX_CLASSES} classes can be "
            "learned; choose another target, or regression if these are numbers."
        )
    labels = as_labels(sizes.index[:MAX_CLASSES].to_series())
    if len(sizes) == 1:
        raise TableError(
            f"{name} has only one class or value, {listed(labels.tolist())}, "
            "so there is nothing to predict."
        )
    if task == "regression":
        if column.abs().max() > LARGEST:
            raise TableError(f"{name} has numbers too large to learn; rescale it below 1e38.")
        return ()
    if lone := labels[sizes == 1].tolist():
        mend = {old: new for old, new in mend_of(column).items() if sizes[old] == 1}
        raise LoneClass(
            f"In {name}, only one row {'is' if len(lone) == 1 else 'each is'} {listed(lone)}; "
            "a class needs at least two rows, one to learn from and one to test.",
            mend if (sizes > 1).sum() > 1 else {},
        )
    return tuple(labels)


def mend_of(column: pd.Series) -> dict[Any, Any]:
    """Join the spellings of one answer, and a class of one row to one like it, or else to None."""
    sizes = column.value_counts().sort_index()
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
