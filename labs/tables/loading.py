"""Follow a recipe from a file's bytes to a clean table.

Exported scripts carry this source, so it imports nothing of Forest Lab and guesses nothing.
"""

import csv
import io
import re
import unicodedata
from typing import Any

import numpy as np
import pandas as pd

Recipe = dict[str, Any]

PLAIN_NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
# Thousands, or lakhs and crores, once the decimal mark is a point.
GROUPED_NUMBER = r"[-+]?[1-9][0-9]{0,2}(?:(?:[, '’][0-9]{3})+|(?:,[0-9]{2})+,[0-9]{3})(?:\.[0-9]*)?"


def open_sheet(data: bytes, name: str) -> Any:
    from python_calamine import CalamineWorkbook  # only workbooks need it installed

    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        return book.get_sheet_by_name(name, load_merged_cells=False)


def sheet_as_text(sheet: Any) -> str:
    """A sheet as comma-separated text, so that workbooks and text files share one path."""
    text = io.StringIO()
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    csv.writer(text).writerows(map(cell_as_shown, row) for row in rows)
    return text.getvalue()


def cell_as_shown(cell: Any) -> Any:
    """Workbooks store 2024 as 2024.0, and #DIV/0! as an object."""
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() and abs(cell) < 1e15 else cell
    return getattr(cell, "value", cell)


def tidy_text(text: str) -> str:
    """One kind of line end, space and accent, and no invisible padding."""
    for old, new in [("\r\n", "\n"), ("\r", "\n"), ("\xa0", " "), ("\u202f", " ")]:
        text = text.replace(old, new) if old[0] in text else text
    for invisible in "\0\x1a\u200b\ufeff":
        text = text.replace(invisible, "")
    return unicodedata.normalize("NFC", text)


def split_cells(
    text: str, separator: str, width: int, most_rows: int | None = None
) -> pd.DataFrame:
    """Every cell as stripped text, with rows and columns numbered from 1 as in a spreadsheet."""
    # A first row of letters fixes the width, and makes every column text faster than dtype=str.
    ruler = separator.join("x" * width) + "\n"
    cells = pd.read_csv(
        io.BytesIO((ruler + text).encode()),
        sep=r"\s+" if separator == " " else separator,
        header=None,
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=True,
        low_memory=False,
        nrows=most_rows and most_rows + 1,
    )
    return pd.DataFrame({index + 1: cells[index].iloc[1:].str.strip() for index in range(width)})


def data_rows(cells: pd.DataFrame, recipe: Recipe) -> pd.DataFrame:
    """The rows that hold data: no titles, headers, totals or empty rows."""
    rows = cells.loc[recipe["first_row"] :]
    keep = (rows != "").any(axis=1) & ~rows.index.isin(recipe["skipped_rows"])
    rows = rows if keep.all() else rows[keep]
    if recipe["mended_rows"]:
        rows.loc[list(recipe["mended_rows"])] = list(recipe["mended_rows"].values())
    return rows


def to_numbers(text: pd.Series, decimal: str, unit: str) -> pd.Series:
    """Numbers as people write them, such as 1.234,5 or $(4,533.75); anything else is NaN."""
    if decimal == ",":
        text = text.str.replace(".", "'").str.replace(",", ".")
    plain = text.str.fullmatch(PLAIN_NUMBER)
    if not plain.all():
        text = text.mask(~plain, plain_spelling(text[~plain], unit))
    if getattr(text.dtype, "storage", None) == "pyarrow":  # the same result, five times sooner
        text = text.astype("float64[pyarrow]")
    numbers = text.astype("float64")
    return numbers.where(np.isfinite(numbers))


def plain_spelling(text: pd.Series, unit: str) -> pd.Series:
    text = text.str.normalize("NFKC").str.replace("[−–]", "-", regex=True)
    if unit:
        sign = rf" *{re.escape(unit)} *"
        text = text.str.replace(rf"^{sign}-+$|^-+{sign}$", "0", regex=True)  # accountants' zero
        text = text.str.replace(sign, "", regex=True)
    text = text.str.replace(r"^\( *(.*?) *\)$", r"-\1", regex=True)
    text = text.str.replace(r"^([0-9].*?) *-$", r"-\1", regex=True)
    valid = text.str.fullmatch(f"{PLAIN_NUMBER}|{GROUPED_NUMBER}")
    return text.str.replace("[, '’]", "", regex=True).where(valid)


def to_dates(text: pd.Series, formats: list[str]) -> pd.Series:
    """Each cell by the first format that fits it, in UTC if it names a zone; otherwise NaT."""
    dates = pd.Series(pd.NaT, index=text.index, dtype="datetime64[us]")
    text = text.where(text.str.contains("[0-9]"))  # or pandas would read "today" off the clock
    for spelling in formats:
        found = pd.to_datetime(text[dates.isna()], format=spelling, errors="coerce", utc=True)
        dates = dates.fillna(found.dt.tz_localize(None).dt.as_unit("us"))
    return dates


def parse_column(text: pd.Series, column: Recipe) -> pd.Series:
    """One column's cells as numbers, dates or text."""
    if column["missing"]:
        text = text.mask(text.isin(column["missing"]))
    if column.get("respell"):
        text = text.replace(column["respell"])
    if column["type"] == "date":
        return to_dates(text, column["formats"])
    if column["type"] == "text":
        return text
    numbers = to_numbers(text, column["decimal"], column["unit"])
    if column["missing_codes"]:
        numbers = numbers.mask(numbers.isin(column["missing_codes"]))
    values = numbers.to_numpy()
    whole = np.all(values == values.round()) and np.all(np.abs(values) < 2**53)
    return numbers.astype("int64") if whole else numbers


def load_table(data: bytes, recipe: Recipe) -> pd.DataFrame:
    """The clean table that the recipe describes."""
    if recipe["sheet"] is None:
        text = data.decode(recipe["encoding"])
    else:
        text = sheet_as_text(open_sheet(data, recipe["sheet"]))
    rows = data_rows(split_cells(tidy_text(text), recipe["separator"], recipe["width"]), recipe)
    columns = {
        column["name"]: parse_column(rows[column["position"]], column)
        for column in recipe["columns"]
    }
    return pd.DataFrame(columns).reset_index(drop=True)
