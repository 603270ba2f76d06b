"""Read a user's file into a clean table, and say what that took."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from . import limits, workbook
from .cells import ENCODINGS, read_grid, read_text
from .columns import Choices, Column, Type, read_columns
from .layout import find_header, name_columns
from .limits import TableError
from .loading import Recipe, data_rows
from .phrases import Notes, Repair, listed, quoted
from .rows import inspect_rows

CODES_FOR_MISSING = (-9, -99, -999, -9999, -99999, -100, -200, 999, 9999, 99999, 999999)


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """A clean table. It has no repr of its content, so that none can reach a log."""

    frame: pd.DataFrame
    written: pd.DataFrame  # the same cells, as the text that the file has
    notes: tuple[str, ...]
    repairs: tuple[Repair, ...]  # made or undone
    filename: str
    sheets: tuple[str, ...]  # empty for a text file
    sheet: str | None
    header_row: int | None
    file_rows: pd.Index  # each row's number in the file
    ambiguous: frozenset[str]  # the options worth offering: "decimal", "day_first"
    suspect_codes: tuple[str, ...]  # numbers such as -999, worth offering for `missing`
    recipe: Recipe
    choices: Choices


def read_table(
    data: bytes,
    filename: str,
    sheet: str | None = None,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    header_row: int | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    missing: Iterable[str] = (),
    types: Mapping[str, Type] | None = None,
    undo: Iterable[str] = (),
) -> Table:
    """Read a CSV, TSV or Excel file, or raise a TableError that names the cause.

    Each option replaces a guess. `header_row` counts from 1, and 0 means that there is no header.
    `missing` adds words or numbers that stand for a missing value. `types` fixes columns by name.
    `undo` holds the keys of the repairs to leave unmade.
    """
    _check(data, encoding, separator, decimal)
    notes, sheets = Notes(tuple(undo)), tuple[str, ...]()
    recipe: Recipe = {"sheet": sheet, "separator": separator, "decimal": decimal or "."}
    if data.startswith(workbook.STARTS):  # the content decides, because files are often renamed
        text, sheets = workbook.read_sheet(data, recipe, notes)
    else:
        text, encoding = read_text(data, filename, encoding, notes)
        recipe.update(sheet=None, encoding=encoding)
    with workbook.naming(recipe["sheet"], sheets):
        grid = read_grid(text, recipe, notes)
        header = find_header(grid, header_row, notes)
        recipe = grid.recipe | inspect_rows(grid, header, notes)
        rows = data_rows(grid.cells, recipe)
        if rows.empty:
            raise TableError("The table has a header but no rows of data.")
        limits.check_size(*rows.shape, limits.MAX_TEXT_CELLS, limits.MAX_ROWS)
    names = name_columns(header, rows, notes)
    written = rows[list(names)].rename(columns=names)
    choices = Choices(decimal, day_first, tuple(missing), dict(types or {}))
    columns = read_columns(written, choices, recipe["separator"], notes)
    placed = zip(names, columns, strict=True)
    recipe["columns"] = [{"position": place, **column.recipe} for place, column in placed]
    codes = _suspect_codes(columns, notes)
    options = {"number": "decimal", "date": "day_first"}
    return Table(
        frame=pd.DataFrame({each.name: each.values for each in columns}).reset_index(drop=True),
        written=written.reset_index(drop=True),
        notes=tuple(notes.said),
        repairs=tuple(notes.repairs),
        filename=filename,
        sheets=sheets,
        sheet=recipe["sheet"],
        header_row=header.row,
        file_rows=rows.index,
        ambiguous=frozenset(options[c.type] for c in columns if c.doubt and c.type != "text"),
        suspect_codes=codes,
        recipe=recipe,
        choices=choices,
    )


def _check(data: bytes, encoding: str | None, separator: str | None, decimal: str | None) -> None:
    if len(data) > limits.MAX_BYTES:
        raise TableError(
            f"The file is larger than {limits.MAX_BYTES // limits.MEGABYTE} MB; about "
            f"{100 * limits.MAX_BYTES // len(data)}% of it would fit."
        )
    if decimal not in (None, ".", ",") or (separator is not None and len(separator) != 1):
        raise TableError("A decimal mark is a point or a comma, and a separator one character.")
    try:
        b"a".decode(encoding or "ascii", errors="replace")
    except LookupError:
        raise TableError(f"The encoding is unknown; use one of {listed(ENCODINGS)}.") from None


def retype(table: Table, types: Mapping[str, Type]) -> tuple[Table, list[str]]:
    """Read text columns as numbers or dates after all, and say what that cost."""
    written, notes = table.written[list(types)].set_axis(table.file_rows), Notes()
    frame, recipes = table.frame.copy(deep=False), {}
    choices = replace(table.choices, types=types)
    for column in read_columns(written, choices, table.recipe["separator"], notes):
        if not column.values.count():
            raise TableError(f"Nothing in {quoted(column.name)} can be read as a {column.type}.")
        frame[column.name], recipes[column.name] = column.values.to_numpy(), column.recipe
    columns = [old | recipes.get(old["name"], {}) for old in table.recipe["columns"]]
    return replace(table, frame=frame, recipe=table.recipe | {"columns": columns}), notes.said


def _suspect_codes(columns: list[Column], notes: Notes) -> tuple[str, ...]:
    """Repeated extremes, such as −999, that may stand for "not measured"."""
    found = defaultdict(list)
    for column in (column for column in columns if column.type == "number"):
        values = column.values.dropna().to_numpy()
        for code in {values.min(initial=0), values.max(initial=0)}.intersection(CODES_FOR_MISSING):
            rest = values[values != code]
            if 1 < len(rest) < len(values) - 1 and (
                np.abs(rest - code).min() > np.ptp(rest) > 0 or code < 0 <= rest.min()
            ):
                found[str(int(code))].append(column.name)
    for code, names in found.items():
        notes.say(
            f"In {listed(names)}, {code} is repeated and far from the other values; it was kept as "
            "a number, so if it means “not measured”, mark it as missing."
        )
    return tuple(found)
