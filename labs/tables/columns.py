"""Decide whether each column holds numbers, dates or text, and read it so."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeVar

import pandas as pd

from labs.tables import dates, numbers
from labs.tables.labels import respellings
from labs.tables.loading import Recipe, parse_column
from labs.tables.missing import MISSING, MISSING_AMONG_VALUES, missing_words, na_is_a_code

Type = Literal["number", "date", "text"]
Finding = TypeVar("Finding")

SAMPLE_CELLS = 60
MOST_STRAYS = 0.05
FEW_LEVELS = 10
CODE = r"-?[0-9]{1,15}(?:\.[0-9]+)?"


@dataclass(frozen=True)
class Choices:
    """What the caller has settled. None leaves it to the file."""

    decimal: str | None = None
    day_first: bool | None = None
    missing: tuple[str, ...] = ()
    types: Mapping[str, Type] = field(default_factory=dict)


@dataclass(frozen=True)
class Column:
    recipe: Recipe
    values: pd.Series
    strays: pd.Series  # the cells that are neither missing nor of the column's likely type
    likely: Type  # differs from the recipe's type where the column had to stay text
    doubt: str | None  # a cell that can be read in two ways, if nothing settled which


@dataclass(frozen=True)
class _Survey:
    """What a column shows of its spelling, before the other columns are heard."""

    text: pd.Series
    present: pd.Series
    sample: list[str]
    type: Type
    decimal: str | None = None
    day_first: bool | None = None
    doubt: str | None = None
    monthly: bool = False


def read_columns(texts: Mapping[str, pd.Series], choices: Choices, source: Recipe) -> list[Column]:
    """A column that could be read in two ways follows the caller, then the other columns."""
    surveys = {name: _survey(text, name, choices) for name, text in texts.items()}
    decimal = _agreed({survey.decimal for survey in surveys.values()})
    day_first = _agreed({survey.day_first for survey in surveys.values()})
    columns = []
    for name, survey in surveys.items():
        spelling: Recipe = {}
        doubt = None
        if survey.type == "number":
            spelling, doubt = _number_spelling(survey, choices, decimal, source)
        elif survey.type == "date":
            spelling, doubt = _date_spelling(survey, choices, day_first, source)
        columns.append(_read(name, survey, spelling, doubt, choices))
    return columns


def _agreed(findings: set[Finding | None]) -> Finding | None:
    findings.discard(None)
    return findings.pop() if len(findings) == 1 else None


def _survey(text: pd.Series, name: str, choices: Choices) -> _Survey:
    absent = text.isin([*MISSING_AMONG_VALUES, *choices.missing])
    present = text[~absent] if absent.any() else text
    sample = present.iloc[:: len(present) // SAMPLE_CELLS + 1].tolist()
    kind = choices.types.get(name) or _likely_type(sample)
    if kind == "number":
        mark = numbers.proven_decimal(sample, present)
        marked = [] if mark else numbers.marked_cells(present).head(20).tolist()
        doubt = next(filter(numbers.looks_like_number, marked), None)
        return _Survey(text, present, sample, kind, decimal=mark, doubt=doubt)
    if kind == "date":
        return _survey_dates(text, present, dates.one_of_each_shape(present))
    return _Survey(text, present, sample, kind)


def _survey_dates(text: pd.Series, present: pd.Series, sample: list[str]) -> _Survey:
    by_day, by_month = dates.read_both_ways(present, sample)
    if by_day.count() != by_month.count():
        return _Survey(text, present, sample, "date", day_first=by_day.count() > by_month.count())
    differing = by_day.index[by_day.notna() & (by_day != by_month)]
    doubt = present[differing[0]] if len(differing) else None
    monthly = bool((by_day.dropna().dt.day == 1).all())
    return _Survey(text, present, sample, "date", doubt=doubt, monthly=monthly)


def _likely_type(sample: list[str]) -> Type:
    if 2 * sum(map(numbers.looks_like_number, sample)) > len(sample):
        return "number"
    dated = [cell for cell in sample if any(map(str.isdigit, cell)) and dates.spelling(cell, True)]
    return "date" if 2 * len(dated) > len(sample) else "text"


def _number_spelling(
    survey: _Survey, choices: Choices, elsewhere: str | None, source: Recipe
) -> tuple[Recipe, str | None]:
    """How to read the numbers, and the cell in doubt if that is only a guess."""
    doubt = survey.doubt or ""
    # A workbook's own numbers have a point, and never a zero at the end.
    stored = "." if source["sheet"] and "." in doubt and not doubt.endswith("0") else None
    known = survey.decimal or choices.decimal or elsewhere or stored
    usual = "," if "," in doubt and source["separator"] == ";" else "."
    spelling = {
        "decimal": known or usual,
        "unit": numbers.common_unit(survey.sample),
        "missing_codes": [float(word) for word in choices.missing if re.fullmatch(CODE, word)],
    }
    return spelling, None if known else survey.doubt


def _date_spelling(
    survey: _Survey, choices: Choices, elsewhere: bool | None, source: Recipe
) -> tuple[Recipe, str | None]:
    """How to read the dates, and the cell in doubt if that is only a guess."""
    known = [each for each in (survey.day_first, choices.day_first, elsewhere) if each is not None]
    usual = survey.monthly or source["separator"] == ";" or "/" not in (survey.doubt or "")
    formats = dates.date_formats(survey.sample, known[0] if known else usual)
    return {"formats": formats}, None if known else survey.doubt


def _read(
    name: str, survey: _Survey, spelling: Recipe, doubt: str | None, choices: Choices
) -> Column:
    """Read a column as its likely type, and fall back to text if that would lose too much."""
    text, present, forced = survey.text, survey.present, name in choices.types
    strays = present.iloc[:0]
    is_code = survey.type == "number" and not forced and numbers.is_code(present)
    if survey.type != "text" and not is_code:
        words = [*MISSING_AMONG_VALUES, *choices.missing]
        missing = missing_words(text, words) if len(present) < len(text) else []
        recipe = {"name": name, "type": survey.type, "missing": missing, **spelling}
        values = parse_column(text, recipe)
        if values.count() < len(present):
            uncoded = parse_column(present[values.isna()], recipe | {"missing_codes": []})
            strays = present.loc[uncoded.index[uncoded.isna()]]
        if forced or _few_enough(strays, values):
            return Column(recipe, values, strays, survey.type, doubt)
    missing = missing_words(text, [*MISSING, *choices.missing])
    if "NA" in missing and "NA" not in choices.missing and na_is_a_code(text):
        missing.remove("NA")
    respell = {} if forced else respellings(present)
    recipe = {"name": name, "type": "text", "missing": missing, "respell": respell}
    return Column(recipe, parse_column(text, recipe), strays, survey.type, None)


def _few_enough(strays: pd.Series, values: pd.Series) -> bool:
    """Whether the strays are slips of the pen, and not a level of their own like 0, 1, 2, 3+."""
    if strays.empty:
        return True
    if strays.duplicated().any() and values.nunique() <= FEW_LEVELS:
        return False
    return values.count() >= 3 and len(strays) <= max(1, MOST_STRAYS * values.count())
