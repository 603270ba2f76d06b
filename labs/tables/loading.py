"""Follow a recipe from a file's bytes to a clean table.

Exported scripts carry this source, so it imports nothing of Forest Lab and guesses nothing.
"""

import contextlib
import csv
import datetime
import io
import re
import unicodedata
from typing import Any

import numpy as np
import pandas as pd

Recipe = dict[str, Any]

LONGEST_VALUE = 60  # a longer cell meets no pattern but PLAIN_NUMBER, which cannot backtrack
PLAIN_NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
# Thousands, or lakhs and crores, once the decimal mark is a point.
GROUPED_NUMBER = r"[-+]?[1-9][0-9]{0,2}(?:(?:[, '’][0-9]{3})+|(?:,[0-9]{2})+,[0-9]{3})(?:\.[0-9]*)?"
DURATION = r"(-?)(?:([0-9]+) days?,? )?(?:([0-9]+):)?([0-9]+):([0-5][0-9](?:\.[0-9]+)?)"
BOUND = r"^[<>≤≥]=? ?|\+$"


def open_sheet(data: bytes, name: str) -> Any:
    from python_calamine import CalamineWorkbook  # only workbooks need it installed

    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        return book.get_sheet_by_name(name, load_merged_cells=True)


def sheet_as_text(sheet: Any, recipe: Recipe) -> str:
    """A sheet as comma-separated text, so that workbooks and text files share one path."""
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if recipe["merged"] else ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    text, decimal = io.StringIO(), recipe["decimal"]
    csv.writer(text).writerows([cell_as_shown(cell, decimal) for cell in row] for row in rows)
    return text.getvalue()


def cell_as_shown(cell: Any, decimal: str) -> Any:
    """Workbooks store 2024 as 2024.0, and #DIV/0! as an object."""
    if isinstance(cell, float):
        whole = cell.is_integer() and abs(cell) < 1e15
        return int(cell) if whole else repr(cell).replace(".", decimal)
    if isinstance(cell, datetime.timedelta):
        days, rest = divmod(abs(cell), datetime.timedelta(days=1))
        return f"{'-' * (cell.days < 0)}{days} days {rest}"
    return getattr(cell, "value", cell)


def tidy_text(text: str) -> str:
    """One kind of line end, space and accent, and no invisible padding."""
    for old, new in [("\r\n", "\n"), ("\r", "\n"), ("\xa0", " "), ("\u202f", " ")]:
        text = text.replace(old, new) if old[0] in text else text
    for invisible in "\0\x1a\u200b\ufeff":
        text = text.replace(invisible, "")
    return unicodedata.normalize("NFC", text)


def without_backslashes(text: str) -> str:
    return re.sub(r'\\(["\\])', lambda found: found[1].replace('"', '""'), text)


def split_cells(text: str, recipe: Recipe) -> pd.DataFrame:
    """Every cell as stripped text, with rows and columns numbered from 1 as in a spreadsheet."""
    separator, width, quotes = recipe["separator"], recipe["width"], recipe["quotes"]
    # A first row of letters fixes the width, and makes every column text faster than dtype=str.
    text = separator.join("x" * width) + "\n" + text
    cells = pd.read_csv(
        io.BytesIO((without_backslashes(text) if quotes == "backslash" else text).encode()),
        sep=r"\s+" if separator == " " else separator,
        quoting=csv.QUOTE_NONE if quotes == "plain" else csv.QUOTE_MINIMAL,
        header=None,
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=True,
        low_memory=False,
    )
    return pd.DataFrame({index + 1: cells[index].iloc[1:].str.strip() for index in range(width)})


def data_rows(cells: pd.DataFrame, recipe: Recipe) -> pd.DataFrame:
    """The rows that hold data: no titles, headers, totals or empty rows."""
    rows = cells.loc[recipe["first_row"] : recipe["last_row"]]
    keep = (rows != "").any(axis=1) & ~rows.index.isin(recipe["skipped_rows"])
    rows = rows if keep.all() else rows[keep]
    if recipe["mended_rows"]:
        rows.loc[list(recipe["mended_rows"])] = list(recipe["mended_rows"].values())
    return rows


def to_numbers(text: pd.Series, decimal: str, unit: str) -> pd.Series:
    """Numbers as people write them, such as 1.234,5 or $(4,533.75); anything else is NaN."""
    if unit == ":":
        parts = text.where(text.str.len() <= LONGEST_VALUE).str.extract(f"^{DURATION}$")
        seconds = parts[[1, 2, 3, 4]].replace("", None).astype("float64") * [86_400, 3_600, 60, 1]
        return seconds.sum(axis=1, min_count=1) * np.where(parts[0] == "-", -1, 1)
    if decimal == ",":
        text, unit = text.str.replace(".", "'").str.replace(",", "."), unit.replace(".", "'")
    if (numbers := plain_numbers(text)) is None:
        unusual = ~text.str.fullmatch(PLAIN_NUMBER)
        numbers = text.mask(unusual, plain_spelling(text[unusual], unit)).astype("float64")
    return pd.Series(np.where(np.isinf(values := numbers.to_numpy()), np.nan, values), text.index)


def plain_numbers(text: pd.Series) -> pd.Series | None:
    """If every cell is plain, Arrow gives the same numbers five times sooner than a pattern."""
    if getattr(text.dtype, "storage", None) == "pyarrow":
        with contextlib.suppress(ValueError):
            return text.astype("float64[pyarrow]").astype("float64")
    return None


def plain_spelling(text: pd.Series, unit: str) -> pd.Series:
    text = text.where(text.str.len() <= LONGEST_VALUE).str.normalize("NFKC")
    text = text.str.replace("[−–]", "-", regex=True)
    if unit:
        sign = rf" *{re.escape(unit)}s? *"
        text = text.str.replace(rf"^{sign}-+$|^-+{sign}$", "0", regex=True)  # accountants' zero
        text = text.str.replace(rf"^([^0-9]*?){sign}|{sign}(\)?)$", r"\1\2", regex=True)
    text = text.str.replace(BOUND, "", regex=True)
    text = text.str.replace(r"^\( *([^ ].*?) *\)$|^([0-9].*?) *-$", r"-\1\2", regex=True)
    valid = text.str.fullmatch(f"{PLAIN_NUMBER}|{GROUPED_NUMBER}")
    return text.str.replace("[, '’]", "", regex=True).where(valid)


def to_dates(text: pd.Series, formats: list[str], last_year: int = 2068) -> pd.Series:
    """Each cell by the first format that fits it, in UTC if it names a zone; otherwise NaT."""
    dates = pd.Series(pd.NaT, index=text.index, dtype="datetime64[us]")
    # Without a digit, pandas would read "today" off the clock.
    text = text.where(text.str.contains("[0-9]") & (text.str.len() <= LONGEST_VALUE))
    for spelling in formats:
        found = pd.to_datetime(text[dates.isna()], format=spelling, errors="coerce", utc=True)
        found = found.dt.tz_localize(None).dt.as_unit("us")
        if "%y" in spelling:
            found = found.mask(found.dt.year > last_year, found - pd.DateOffset(years=100))
        dates = dates.fillna(found)
    return dates


def parse_column(text: pd.Series, column: Recipe) -> pd.Series:
    """One column's cells as numbers, dates or text."""
    if column["missing"]:
        text = text.mask(text.isin(column["missing"]))
    if column["type"] == "date":
        return to_dates(text, column["formats"], column["last_year"])
    if column["type"] == "text":
        return text.replace(column["respell"]) if column["respell"] else text
    numbers = to_numbers(text, column["decimal"], column["unit"])
    if column.get("shares"):
        numbers = numbers.mask(text.str.contains("%"), numbers / 100)
    values = numbers.to_numpy()
    whole = np.all(values == values.round()) and np.all(np.abs(values) < 2**53)
    return numbers.astype("int64") if whole else numbers


def load_table(data: bytes, recipe: Recipe) -> pd.DataFrame:
    """The clean table that the recipe describes."""
    if recipe["sheet"] is None:
        text = data.decode(recipe["encoding"], errors="replace")
    else:
        text = sheet_as_text(open_sheet(data, recipe["sheet"]), recipe)
    rows = data_rows(split_cells(tidy_text(text), recipe), recipe)
    columns = {
        column["name"]: parse_column(rows[column["position"]], column)
        for column in recipe["columns"]
    }
    return pd.DataFrame(columns).reset_index(drop=True)
