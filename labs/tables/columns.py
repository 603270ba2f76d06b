"""Decide whether each column holds numbers, dates or text, and read it so."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from labs.tables import dates, numbers
from labs.tables.loading import Recipe, parse_column
from labs.tables.missing import MISSING, MISSING_AMONG_VALUES, missing_words, na_is_a_code

Type = Literal["number", "date", "text"]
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


def read_columns(texts: Mapping[str, pd.Series], choices: Choices, separator: str) -> list[Column]:
    """A column that could be read in two ways follows the others, then the file's habits."""
    surveys = {name: _survey(text, name, choices) for name, text in texts.items()}
    decimals = {survey.decimal for survey in surveys.values()} - {None}
    orders = {survey.day_first for survey in surveys.values()} - {None}
    decimal = decimals.pop() if len(decimals) == 1 else None
    day_first = orders.pop() if len(orders) == 1 else None
    columns = []
    for name, survey in surveys.items():
        if survey.type == "number":
            mark = choices.decimal or survey.decimal or decimal
            doubt = None if mark else survey.doubt
            spelling = _number_spelling(survey, mark or _usual_mark(doubt, separator), choices)
        elif survey.type == "date":
            known = [
                each
                for each in (survey.day_first, choices.day_first, day_first)
                if each is not None
            ]
            doubt = None if known else survey.doubt
            european = separator == ";" or "/" not in (doubt or "")
            order = known[0] if known else survey.monthly or european
            spelling = {"formats": dates.date_formats(survey.sample, order)}
        else:
            doubt, spelling = None, {}
        columns.append(_read(name, survey, spelling, doubt, choices))
    return columns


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
        return _survey_dates(text, present, sample)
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


def _usual_mark(doubt: str | None, separator: str) -> str:
    """Files with decimal commas are the reason for semicolons."""
    return "," if doubt and "," in doubt and separator == ";" else "."


def _number_spelling(survey: _Survey, decimal: str, choices: Choices) -> Recipe:
    return {
        "decimal": decimal,
        "unit": numbers.common_unit(survey.sample),
        "missing_codes": [float(word) for word in choices.missing if re.fullmatch(CODE, word)],
    }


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
    recipe = {"name": name, "type": "text", "missing": missing}
    return Column(recipe, parse_column(text, recipe), strays, survey.type, None)


def _few_enough(strays: pd.Series, values: pd.Series) -> bool:
    """Whether the strays are slips of the pen, and not a level of their own like 0, 1, 2, 3+."""
    if strays.empty:
        return True
    if strays.duplicated().any() and values.nunique() <= FEW_LEVELS:
        return False
    return values.count() >= 3 and len(strays) <= max(1, MOST_STRAYS * values.count())
