"""Read a user's file into a clean table, and say what that took."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import pandas as pd

from labs.tables.cells import EMPTY, read_grid
from labs.tables.column_notes import describe_columns
from labs.tables.columns import Choices, Column, Type, read_columns
from labs.tables.layout import find_header, name_columns
from labs.tables.limits import MAX_ROWS, TableError, too_many_rows
from labs.tables.loading import Recipe, data_rows
from labs.tables.missing import suspect_code
from labs.tables.phrases import listed, quoted
from labs.tables.rows import inspect_rows


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """A clean table. It has no repr of its content, so that none can reach a log."""

    frame: pd.DataFrame
    notes: tuple[str, ...]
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
) -> Table:
    """Read a CSV, TSV or Excel file, or raise a TableError that names the cause.

    Each option replaces a guess. `header_row` counts from 1, and 0 means that there is no header.
    `missing` adds words or numbers that stand for a missing value. `types` fixes columns by name.
    """
    if decimal not in (None, ".", ",") or (separator is not None and len(separator) != 1):
        raise TableError(
            "The decimal mark is a point or a comma, and a separator is one character."
        )
    grid = read_grid(data, filename, sheet, encoding, separator)
    filled = (grid.cells != "").sum(axis=1)
    if not filled.any():
        raise TableError(EMPTY)
    header = find_header(grid, filled, header_row)
    body = inspect_rows(grid, filled, header)
    recipe: Recipe = grid.recipe | {
        "first_row": header.first_data_row,
        "skipped_rows": body.skipped,
        "mended_rows": body.mended,
    }
    rows = data_rows(grid.cells, recipe)
    if rows.empty:
        raise TableError("The file has a header but no rows of data.")
    if len(rows) > MAX_ROWS:
        raise too_many_rows()

    names, name_notes = name_columns(grid, header, rows)
    texts = {name: rows[place] for place, name in names.items()}
    choices = Choices(decimal, day_first, tuple(missing), dict(types or {}))
    columns = read_columns(texts, choices, recipe)
    recipe["columns"] = [
        {"position": place, **column.recipe} for place, column in zip(names, columns, strict=True)
    ]
    codes, code_notes = _suspect_codes(columns)
    notes = [*grid.notes, *header.notes, *body.notes, *name_notes]
    options = {"number": "decimal", "date": "day_first"}
    return Table(
        frame=_frame(columns),
        notes=(*notes, *describe_columns(columns, texts), *code_notes),
        filename=filename,
        sheets=grid.sheets,
        sheet=recipe["sheet"],
        header_row=header.row,
        file_rows=rows.index,
        ambiguous=frozenset(options[column.likely] for column in columns if column.doubt),
        suspect_codes=codes,
        recipe=recipe,
        choices=choices,
    )


def retype(table: Table, types: Mapping[str, Type]) -> tuple[Table, list[str]]:
    """Read text columns as numbers or dates after all, and say what that cost."""
    texts = {name: table.frame[name].fillna("").set_axis(table.file_rows) for name in types}
    columns = read_columns(texts, replace(table.choices, types=types), table.recipe)
    frame, recipes = table.frame.copy(deep=False), {}
    for name, column in zip(texts, columns, strict=True):
        if not column.values.count():
            raise TableError(f"Nothing in {quoted(name)} can be read as a {types[name]}.")
        frame[name], recipes[name] = column.values.to_numpy(), column.recipe
    merged = [_merged(old, recipes.get(old["name"])) for old in table.recipe["columns"]]
    changed = replace(table, frame=frame, recipe=table.recipe | {"columns": merged})
    return changed, describe_columns(columns, texts)


def _merged(old: Recipe, new: Recipe | None) -> Recipe:
    """The second reading never saw the words that the first one had already made missing."""
    return (
        old if new is None else old | new | {"missing": sorted({*old["missing"], *new["missing"]})}
    )


def _frame(columns: list[Column]) -> pd.DataFrame:
    values = {column.recipe["name"]: column.values for column in columns}
    return pd.DataFrame(values).reset_index(drop=True)


def _suspect_codes(columns: list[Column]) -> tuple[tuple[str, ...], list[str]]:
    found = defaultdict(list)
    for column in columns:
        if column.recipe["type"] == "number" and (code := suspect_code(column.values)):
            found[str(code)].append(column.recipe["name"])
    notes = [
        f"In {listed(names)}, {code} is repeated and far from the other values; it was kept as a "
        "number, so if it means “not measured”, mark it as missing."
        for code, names in found.items()
    ]
    return tuple(found), notes
