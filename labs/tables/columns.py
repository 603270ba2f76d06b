"""Decide whether each column holds numbers, dates or text, read it so, and say what changed."""

import datetime
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal
from unicodedata import normalize

import numpy as np
import pandas as pd

from . import spelling
from .loading import BOUND, PLAIN_NUMBER, Recipe, parse_column, plain_numbers, to_dates
from .phrases import Notes, listed, numbered, quoted

Type = Literal["number", "date", "text"]

SAMPLE_CELLS = 60
MOST_STRAYS = 0.05
MOST_STRAY_WORDS = 5
FEW_LEVELS = 10
MOST_LABELS = 200
NO_TIME_OF_DAY = "-[0-9]|[0-9]+ day|(?:2[4-9]|[3-9][0-9]|[0-9]{3,}):"
REGIONS = ("EU", "EMEA", "APAC", "LATAM")


@dataclass(frozen=True)
class Choices:
    """What the caller has settled. None leaves it to the file."""

    decimal: str | None = None
    day_first: bool | None = None
    missing: tuple[str, ...] = ()
    types: Mapping[str, Type] = field(default_factory=dict)


@dataclass(repr=False)
class Column:
    name: str
    text: pd.Series
    present: pd.Series  # the cells that are not missing
    type: Type
    spelling: Recipe = field(default_factory=dict)  # None where no cell proves it
    doubt: str = ""  # a cell that can be read in two ways
    changes: dict[str, dict[str, str]] = field(default_factory=dict)  # by repair, then by shape
    recipe: Recipe = field(default_factory=dict)
    values: pd.Series = field(init=False)

    def read(self, kind: Type, missing: list[str], **how: object) -> None:
        self.type, self.recipe = kind, {"name": self.name, "type": kind, "missing": missing, **how}
        self.values = parse_column(self.text, self.recipe)


def read_columns(
    cells: pd.DataFrame, choices: Choices, separator: str, notes: Notes
) -> list[Column]:
    """A spelling follows the caller, else the column's own cells, else the other columns."""
    columns = [_survey(str(name), text, choices) for name, text in cells.items()]
    marks = {column.spelling.get("decimal") for column in columns} - {None}
    orders = {column.spelling.get("day_first") for column in columns} - {None}
    for column in columns:
        if column.type == "number":
            _settle_decimal(column, marks, separator)
        elif column.type == "date":
            _settle_dates(column, orders, separator)
        if column.type == "text" or not _read_values(column, choices, notes):
            _read_text(column, choices)
    _list_repairs(columns, choices, notes)
    for column in columns:
        if column.doubt and column.type != "text":
            remedy = "the decimal mark" if column.type == "number" else "the order of dates"
            example = _example(column, (column.text == column.doubt).idxmax())
            notes.say(
                f"In {quoted(column.name)}, read {example}. It can be read in two ways: "
                f"check {remedy}."
            )
    return columns


def _survey(name: str, text: pd.Series, choices: Choices) -> Column:
    absent = text.isin([*spelling.MISSING_AMONG_VALUES, *choices.missing])
    present = text[~absent] if absent.any() else text
    step = len(present) // SAMPLE_CELLS + 1
    sample = list(dict.fromkeys(present.array.take(np.arange(0, len(present), step)).tolist()))
    forced = choices.types.get(name)

    def mostly(fits: Callable[[str], bool]) -> bool:
        return 2 * sum(map(fits, sample)) > len(sample)

    clocked = forced in (None, "number") and mostly(spelling.is_duration)
    if clocked and (forced or present.str.match(NO_TIME_OF_DAY).any()):
        return Column(name, text, present, "number", {"decimal": None, "unit": ":"})
    kind: Type = "number" if mostly(spelling.is_number) else "text"
    kind = "date" if kind == "text" and mostly(spelling.is_value) else kind
    column = Column(name, text, present, forced or kind)
    if column.type == "number":
        mark = choices.decimal or spelling.proven_decimal(sample)
        if not mark and len(marked := present[present.str.contains("[.,]")]):
            either = marked.str.fullmatch(spelling.EITHER_MARK)
            mark = spelling.proven_decimal(marked[~either].head(100).tolist())
            column.doubt = "" if mark else next(iter(marked[either].head(1)), "")
        column.spelling = {"decimal": mark, "unit": spelling.common_unit(sample)}
    elif column.type == "date":
        order = _proven_order(column) if choices.day_first is None else choices.day_first
        column.spelling = {"day_first": order}
    return column


def _proven_order(column: Column) -> bool | None:
    """Whether the day comes first, if more cells are dates that way than the other."""
    cells = column.present.drop_duplicates()
    formats = [spelling.date_formats(cells, day_first) for day_first in (True, False)]
    if formats[0] == formats[1]:
        return None
    by_day, by_month = (to_dates(cells, each) for each in formats)
    if by_day.count() != by_month.count():
        return bool(by_day.count() > by_month.count())
    column.doubt = next(iter(cells[by_day.notna() & (by_day != by_month)].head(1)), "")
    return None


def _settle_decimal(column: Column, marks: set[object], separator: str) -> None:
    """Between commas, "3,7" in another column may be a list, and says nothing about this one."""
    if doubt := column.doubt:
        # Points between thousands leave the small numbers without one.
        fits = "," in doubt or separator == ";" or not column.present.str.contains(r"\.").all()
        comma = marks == {","} or (not marks and separator == ";" and "," in doubt)
        if comma and fits and separator != ",":
            column.spelling["decimal"] = ","
        elif marks == {"."} or ("." in doubt and separator == ","):
            column.doubt = ""
    column.spelling["decimal"] = column.spelling["decimal"] or "."


def _settle_dates(column: Column, orders: set[object], separator: str) -> None:
    day_first, cells = column.spelling["day_first"], column.present.drop_duplicates()
    if day_first is None and len(orders) == 1:
        day_first, column.doubt = True in orders, ""
    elif day_first is None:
        monthly = cells.str.match("0?1/").all()
        day_first = monthly or separator == ";" or "/" not in column.doubt
    formats, last_year = spelling.date_formats(cells, day_first), 2068
    if short := [each for each in formats if "%y" in each]:
        last_year = _last_year(column.name, to_dates(cells, short).dt.year.dropna().unique())
    column.spelling = {"formats": formats, "last_year": last_year}


def _last_year(name: str, years: np.ndarray) -> int:
    """The end of the century that keeps two-digit years closest together, and near today."""
    now = datetime.date.today().year
    ahead = 0 if re.search("(?i)birth|born|dob", name) else 10
    ends = sorted(range(1999, now + 3 * ahead + 1), key=lambda end: abs(end - now - ahead))
    return min(ends, key=lambda end: np.ptp((end - years) % 100) if len(years) else 0)


def _read_values(column: Column, choices: Choices, notes: Notes) -> bool:
    """Read a column as numbers or dates, unless that would lose what its cells say."""
    text, present, kind, how = column.text, column.present, column.type, column.spelling
    forced, name = column.name in choices.types, quoted(column.name)
    if kind == "number" and not forced and _are_codes(present):
        notes.say(f"Kept {name} as text, because as numbers its codes would lose digits.")
        return False
    missing = sorted(text.drop(present.index).unique()) if len(present) < len(text) else []
    column.read(kind, missing, **how)
    lost = column.values.count() < len(present)
    strays = present[column.values.isna()] if lost else present.iloc[:0]
    where = lost and f"{listed(strays.unique().tolist())} in {numbered('row', strays.index)}"
    if how.get("unit") == "%" and _has_shares(column):
        note = f"In {name}, read percentages as shares (25% as 0.25), like its other numbers."
        if notes.repair(f"shares in {column.name}", note):
            column.read(kind, missing, **(how := how | {"shares": True}))
    examples = _examples(column)
    bounded = any(re.search(BOUND, shape) for shape in examples)
    if not forced and (lost or bounded) and not _are_slips(strays, column):
        if lost:
            notes.say(f"Kept {name} as text, because not every cell is a {kind}: {where}.")
        return False
    codes = [float(word) for word in choices.missing if re.fullmatch(PLAIN_NUMBER, word)]
    if kind == "number" and codes and (coded := column.values.isin(codes)).any():
        column.read(kind, missing := sorted({*missing, *text[coded]}), **how)
    column.changes = {
        "limits" if bounded else f"{kind}s {how.get('unit', '')}".strip(): examples,
        "gaps": _as_missing(missing),
        f"strays in {column.name}": {"": f"{where} as missing"} if lost else {},
    }
    return True


def _has_shares(column: Column) -> bool:
    """Whether cells such as 0.36 stand beside cells such as 19%."""
    sizes, marked = column.values.abs(), column.text.str.contains("%")
    return bool(sizes[~marked & (sizes > 0)].quantile(0.9) <= 1 < sizes[marked].median())


def _examples(column: Column) -> dict[str, str]:
    """How a cell of each shape was read, unless it is a plain number or an ISO date."""
    plain = r"\d{4}-\d\d-\d\d(?:[ T][\d:.]+Z?)?"
    if column.type == "number":
        plain = PLAIN_NUMBER if column.recipe["decimal"] == "." else r"-?\d+"
    quick = plain == PLAIN_NUMBER and plain_numbers(column.present) is not None
    if quick or (is_plain := column.present.str.fullmatch(plain)).all():
        return {}
    cells = column.present[~is_plain][column.values.notna()].drop_duplicates()
    shapes = cells.str.replace("^-|[0-9A-Za-z ]", "", regex=True).drop_duplicates()
    return {shape: _example(column, row) for row, shape in shapes.head(FEW_LEVELS).items()}


def _example(column: Column, row: Any) -> str:
    value = column.values[row]
    if pd.isna(value) or column.type == "number":
        return f"{quoted(column.text[row])} as {'missing' if pd.isna(value) else f'{value:.15g}'}"
    shown = f"{value.day} {value.month_name()} {value.year} {value.time()}"
    shown = shown.removeprefix("1 January 1900 ").removesuffix(" 00:00:00")
    return f"{quoted(column.text[row])} as {shown}"


def _as_missing(words: list[str]) -> dict[str, str]:
    return {word: f"{quoted(word)} as missing" for word in words if word}


def _are_codes(cells: pd.Series) -> bool:
    """Digits that a number would not keep: 00123, 16 or more of them, or 1.10 beside 1.1."""
    if all(map(str.isdigit, cells.head(SAMPLE_CELLS).tolist())):
        return bool(cells.str.match("0..|.{16}").any() and cells.str.isdigit().all())
    tenths = cells.str.endswith(".10")
    clash = tenths.any() and cells.isin(cells[tenths].str[:-1].unique()).any()
    return bool(clash and cells.str.fullmatch(r"[0-9]+(?:\.(?:0|[1-9][0-9]?))?").all())


def _are_slips(strays: pd.Series, column: Column) -> bool:
    """Whether the odd cells are slips or words for a gap, and not labels like 0, 1, 2, 3+."""
    values, kinds = column.values.dropna(), strays.nunique()
    levels = values.nunique()
    scale = levels <= min(FEW_LEVELS, len(values) / 2) and (strays.empty or kinds < len(strays))
    worded = len(strays) and not strays.str.contains("[0-9]").any()
    rare = len(strays) <= max(1, MOST_STRAYS * len(values))
    codes = kinds > MOST_STRAY_WORDS and strays.str.fullmatch("[A-Z]+[0-9]+|[0-9]+[A-Z]").all()
    labels = codes or (scale and not (worded and rare))
    if column.type == "number" and labels and (values % 1 == 0).all():
        return False
    few_words = kinds <= min(MOST_STRAY_WORDS, levels / 3) and (worded or strays.empty)
    return bool(few_words or (len(values) >= 3 and rare))


def _read_text(column: Column, choices: Choices) -> None:
    counts = column.text.value_counts()
    gaps = counts.index.isin([*spelling.MISSING, *choices.missing])
    missing, labels = sorted(counts.index[gaps]), counts.index[~gaps]
    if "NA" in missing and "NA" not in choices.missing:
        codes = len(labels) > 2 and labels.str.fullmatch("[A-Z]{2}").all()
        if codes or labels.isin(REGIONS).any():  # Namibia, or North America
            missing.remove("NA")
    few = len(labels) <= MOST_LABELS and column.name not in choices.types
    respell = _respellings(labels.tolist()) if few else {}
    column.read("text", missing, respell=respell)
    pairs = {old: f"{quoted(old)} as {quoted(new)}" for old, new in respell.items()}
    column.changes = {"missing": _as_missing(missing), f"labels in {column.name}": pairs}


def _respellings(labels: list[str]) -> dict[str, str]:
    """Map "MALE" and "male." to "male", if that comes first. In Aa or AaBb, capitals have meaning."""
    groups = defaultdict(list)
    for label in labels:
        groups[" ".join(normalize("NFKC", label).lower().split()).removesuffix(".")].append(label)
    return {
        label: same[0]
        for word, same in groups.items()
        if (len(word) > 2 and not spelling.is_value(word)) or word == "no" or {*groups} == {*"yn"}
        if not any(re.search("[a-z][A-Z]", label) for label in same)
        for label in same[1:]
    }


def _list_repairs(columns: list[Column], choices: Choices, notes: Notes) -> None:
    """One repair for each kind of change. Undone, it leaves its columns as text, as written."""
    names, examples = defaultdict(list), defaultdict[str, dict[str, str]](dict)
    for column in columns:
        keys = [key for key, changes in column.changes.items() if changes]
        if undone := [key for key in keys if key in notes.undo]:
            column.read("text", ["", *choices.missing], respell={})
        for key in undone or keys:
            names[key].append(column.name)
            examples[key] |= column.changes[key] | examples[key]
    for key, touched in names.items():
        how = listed(examples[key].values(), quote=False)
        notes.repair(key, f"In {listed(touched)}, read {how}.")
