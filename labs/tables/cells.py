"""From a file's bytes to a grid of text cells: its format, encoding and separator."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass

import charset_normalizer
import pandas as pd

from labs.tables import limits
from labs.tables.limits import TableError
from labs.tables.loading import PLAIN_NUMBER, Recipe, split_cells, tidy_text
from labs.tables.phrases import listed, quoted
from labs.tables.workbook import is_workbook, read_sheet

# What spreadsheets and databases write. Rarer code pages only add wrong answers on short files.
ENCODINGS = (
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp874"),
    *("mac_roman", "latin_1", "cp932", "gb18030", "big5", "cp949"),
)
# In order of preference: a comma is the likeliest to be part of a value.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "vertical bars", ",": "commas", " ": "spaces"}
OTHER_FORMATS = {
    "a PDF document": rb"%PDF-",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "a compressed archive": rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ",
    "a Parquet file": rb"PAR1\x15",
    "a database": rb"SQLite format 3",
    "a rich-text document": rb"\{\\rtf",
    "a web page or XML": rb"(?i)\s*<(?:!doctype|html|\?xml|table)[\s>]",
    "JSON": rb"""\s*(?:\[\s*[\[{]|\{\s*"[^"\n]*"\s*:)""",
}
SAMPLE_CHARACTERS = 100_000
SAMPLE_ROWS = 200


@dataclass(frozen=True)
class Grid:
    cells: pd.DataFrame
    recipe: Recipe
    sheets: tuple[str, ...]
    notes: list[str]


def read_grid(
    data: bytes, filename: str, sheet: str | None, encoding: str | None, separator: str | None
) -> Grid:
    """The content decides the format, because files are often renamed."""
    _check_file(data, filename)
    notes = []
    sheets: tuple[str, ...] = ()
    if is_workbook(data):
        found = read_sheet(data, sheet)
        sheet, sheets, encoding, separator = found.name, found.all_names, None, ","
        text = tidy_text(found.text)
        if len(sheets) > 1:
            others = [name for name in sheets if name != sheet]
            notes.append(f"Read the sheet {quoted(sheet)}, and not {listed(others)}.")
    else:
        match = charset_normalizer.from_bytes(
            data, cp_isolation=[encoding] if encoding else list(ENCODINGS)
        ).best()
        if match is None:
            raise TableError(
                f"{quoted(filename)} is not text in {encoding or 'a known encoding'}; "
                "save the table as CSV (UTF-8) or .xlsx."
            )
        sheet, encoding, text = None, match.encoding, tidy_text(str(match))
        separator = separator or _guess_separator(text)
        if not encoding.startswith("utf"):
            notes.append(f"Read the text as {encoding}; if letters look wrong, set the encoding.")
        if separator != ",":
            notes.append(f"Split the columns at {SEPARATORS.get(separator, quoted(separator))}.")
    cells = _split(text, separator)
    recipe = {"sheet": sheet, "encoding": encoding, "separator": separator, "width": cells.shape[1]}
    return Grid(cells, recipe, sheets, notes)


def _check_file(data: bytes, filename: str) -> None:
    if len(data) > limits.MAX_BYTES:
        raise TableError(
            f"The file is larger than {limits.MAX_BYTES // limits.MEGABYTE} MB; about "
            f"{100 * limits.MAX_BYTES // len(data)}% of it would fit."
        )
    if not data or data.isspace():
        raise TableError("The file is empty.")
    for name, start in OTHER_FORMATS.items():
        if re.match(start, data[:1000]):
            raise TableError(
                f"{quoted(filename)} is {name}, not a table; save the table as CSV, TSV or .xlsx."
            )


def _first_rows(text: str, separator: str) -> list[list[str]]:
    sample = text[:SAMPLE_CHARACTERS]
    if len(text) > len(sample):
        sample = sample.rpartition("\n")[0] or sample
    rows = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    return [row for _, row in zip(range(SAMPLE_ROWS), rows, strict=False) if row]


def _guess_separator(text: str) -> str:
    """The separator that cuts the most rows into the same number of cells."""

    def regularity(separator: str) -> float:
        rows = _first_rows(text, separator)
        if separator == " " and not _mostly_numbers(rows):
            return 0
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if 2 * widths.total() < len(rows) and widths.total() < 2:
            return 0
        # Rows that leave off their empty last cells still speak for a separator.
        return max(widths.values(), default=0) + widths.total()

    best = max(SEPARATORS, key=regularity)
    return best if regularity(best) else ","


def _mostly_numbers(rows: list[list[str]]) -> bool:
    cells = [cell for row in rows for cell in row]
    return 2 * sum(bool(re.fullmatch(PLAIN_NUMBER, cell)) for cell in cells) > len(cells)


def _split(text: str, separator: str) -> pd.DataFrame:
    """Cut the text into cells, widening the grid when a later row is longer than the first ones."""
    width = max(map(len, _first_rows(text, separator)), default=1)
    while width <= limits.MAX_COLUMNS:
        most_rows = min(limits.MAX_LINES, limits.MAX_TEXT_CELLS // width)
        try:
            cells = split_cells(text, separator, width, most_rows + 1)
        except pd.errors.ParserError as error:
            needed = _width_needed(str(error))
            width = max(needed, min(width + width // 4 + 2, limits.MAX_COLUMNS))
            continue
        if len(cells) > limits.MAX_LINES:
            raise limits.too_many_rows()
        if len(cells) > most_rows:
            raise TableError(f"The table is too large; at its width, {most_rows:,} rows would fit.")
        if '"' in text:
            _check_quotes(cells, separator)
        return cells
    raise limits.too_many_columns()


def _width_needed(complaint: str) -> int:
    if longer := re.search(r"saw (\d+)", complaint):
        return int(longer[1])
    if unclosed := re.search(r"string starting at row (\d+)", complaint):
        raise _unclosed_quote(int(unclosed[1])) from None
    raise TableError("The rows cannot be cut into columns; save the file again as CSV.") from None


def _check_quotes(cells: pd.DataFrame, separator: str) -> None:
    """Two stray quotation marks swallow the rows between them into one cell."""
    if cells.shape[1] < 2 or separator == " ":
        return
    for _, column in cells.items():
        lines = column[column.str.contains("\n", regex=False)]
        breaks, cuts = lines.str.count("\n"), lines.str.count(re.escape(separator))
        swallowed = lines.index[(cuts > 0) & (cuts == breaks * (cells.shape[1] - 1))]
        # Where many cells have several lines, they are addresses or comments.
        if len(swallowed) and len(swallowed) == len(lines) <= 3:
            raise _unclosed_quote(swallowed[0])


def _unclosed_quote(row: int) -> TableError:
    return TableError(
        f'Row {row} opens a quotation mark (") that it does not close; remove or close it.'
    )
