"""From a file's bytes to a grid of text cells: its format, encoding and separator."""

import csv
import io
import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import charset_normalizer
import pandas as pd

from labs.tables import limits
from labs.tables.limits import TableError
from labs.tables.loading import PLAIN_NUMBER, Recipe, split_cells, tidy_text
from labs.tables.phrases import listed, numbered, quoted
from labs.tables.workbook import is_workbook, read_sheet

# Told apart unasked. Any further code page outbids these on files that are full of € or °.
DETECTED_ENCODINGS = ("ascii", "utf_8", "utf_16", "utf_32", "cp1252")
ENCODINGS = (
    *DETECTED_ENCODINGS[1:],
    *("latin_1", "mac_roman", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp1257", "cp874", "cp932", "gb18030", "big5", "cp949", "utf_16_le"),
)
CONTROL_CHARACTER = re.compile(r"[\x01-\x08\x0e-\x19]")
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
EMPTY = "The file is empty."
SAMPLE_CHARACTERS = 100_000
SAMPLE_ROWS = 200

csv.field_size_limit(limits.MAX_BYTES)


@dataclass(frozen=True, repr=False)
class Grid:
    cells: pd.DataFrame
    recipe: Recipe
    sheets: tuple[str, ...]
    notes: list[str]
    text: str

    @cached_property
    def widths(self) -> pd.Series:
        """How many cells each row had in the file, before the short ones were padded."""
        separator, lines = self.recipe["separator"], self.text.split("\n")
        if '"' in self.text or separator == " ":
            lines = [_spaced(line, separator).strip(" ") + "\n" for line in lines]
            counts = list(map(len, csv.reader(lines, delimiter=separator, skipinitialspace=True)))
        else:
            counts = [line.count(separator) + 1 for line in lines]
        return pd.Series(counts, index=range(1, len(counts) + 1)).reindex(self.cells.index)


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
        if others := [name for name in sheets if name != sheet]:
            notes.append(f"Read the sheet {quoted(sheet)}, and not {listed(others)}.")
    else:
        sheet, (text, encoding) = None, _decode(data, filename, encoding)
        separator = separator or _guess_separator(text)
        if not encoding.startswith(("ascii", "utf")):
            notes.append(f"Read the text as {encoding}; if letters look wrong, set the encoding.")
        if separator != ",":
            notes.append(f"Split the columns at {SEPARATORS.get(separator, quoted(separator))}.")
    cells = _split(text, separator)
    _check_not_packed(cells)
    if sheet is None and (swallowing := _swallowing_rows(text, cells, separator)):
        notes.append(
            f"A quoted cell in {numbered('row', swallowing)} runs over lines that look like rows; "
            "if they are rows, remove the stray quotation marks."
        )
    recipe = {"sheet": sheet, "encoding": encoding, "separator": separator, "width": cells.shape[1]}
    return Grid(cells, recipe, sheets, notes, text)


def _decode(data: bytes, filename: str, encoding: str | None) -> tuple[str, str]:
    """The text and its encoding. No threshold: by the standard of prose, every table is a mess."""
    candidates = [encoding] if encoding else list(DETECTED_ENCODINGS)
    match = charset_normalizer.from_bytes(data, cp_isolation=candidates, threshold=math.inf).best()
    start = str(match)[:SAMPLE_CHARACTERS]
    if match is None or len(CONTROL_CHARACTER.findall(start)) > len(start) / 50:
        raise TableError(
            f"{quoted(filename)} is not text in {encoding or 'a common encoding'}; "
            "set the encoding, or save the table as CSV (UTF-8) or .xlsx."
        )
    return tidy_text(str(match)), match.encoding


def _check_file(data: bytes, filename: str) -> None:
    if len(data) > limits.MAX_BYTES:
        raise TableError(
            f"The file is larger than {limits.MAX_BYTES // limits.MEGABYTE} MB; about "
            f"{100 * limits.MAX_BYTES // len(data)}% of it would fit."
        )
    for name, start in OTHER_FORMATS.items():
        if re.match(start, data[:1000]):
            raise TableError(
                f"{quoted(filename)} is {name}, not a table; save the table as CSV, TSV or .xlsx."
            )


def _spaced(text: str, separator: str) -> str:
    """Where spaces part the cells, so do tabs."""
    return text.replace("\t", " ") if separator == " " else text


def _first_rows(text: str, separator: str) -> list[list[str]]:
    sample = _spaced(text[:SAMPLE_CHARACTERS], separator)
    if len(text) > len(sample):
        sample = sample.rpartition("\n")[0] or sample
    rows = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    return [row for row in islice(rows, SAMPLE_ROWS) if row]


def _guess_separator(text: str) -> str:
    """The separator that cuts the most rows into the same number of cells."""

    def regularity(separator: str) -> float:
        rows = _first_rows(text, separator)
        if separator == " " and not _parted_by_spaces(rows, "\t" in text[:SAMPLE_CHARACTERS]):
            return 0
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if 2 * widths.total() < len(rows) and widths.total() < 2:
            return 0
        # Rows that leave off their empty last cells still speak for a separator.
        return max(widths.values(), default=0) + widths.total()

    best = max(SEPARATORS, key=regularity)
    if best == "\t" and regularity(" ") and _is_padded(_first_rows(text, best)):
        return " "
    return best if regularity(best) else ","


def _parted_by_spaces(rows: list[list[str]], has_tabs: bool) -> bool:
    """Mostly numbers, or fewer in rows of one width. Uneven rows with tabs may have empty cells."""
    cells = [cell for row in rows for cell in row if cell]
    share = sum(bool(re.fullmatch(PLAIN_NUMBER, cell)) for cell in cells) / max(len(cells), 1)
    widths = {sum(map(bool, row)) for row in rows}
    if len(widths) != 1:
        return share > 0.5 and not has_tabs
    return share > 0.5 or (share > 0.25 and min(widths) > 4)


def _is_padded(rows: list[list[str]]) -> bool:
    """Whether every row starts with several values that are lined up by runs of spaces."""
    return all(re.search(r"\S {2,}\S+ +\S", row[0]) for row in rows)


def _split(text: str, separator: str) -> pd.DataFrame:
    """Cut the text into cells, widening the grid when a later row is longer than the first ones."""
    if not text or text.isspace():
        raise TableError(EMPTY)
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
        return cells
    raise limits.too_many_columns()


def _width_needed(complaint: str) -> int:
    if longer := re.search(r"saw (\d+)", complaint):
        return int(longer[1])
    if unclosed := re.search(r"string starting at row (\d+)", complaint):
        raise TableError(
            f'Row {unclosed[1]} opens a quotation mark (") that is never closed; remove or close it.'
        ) from None
    raise TableError("The rows cannot be cut into columns; save the file again as CSV.") from None


def _swallowing_rows(text: str, cells: pd.DataFrame, separator: str) -> list[int]:
    """Two stray quotation marks swallow the rows between them into one cell."""
    if text.count("\n") + (text[-1] != "\n") <= len(cells):
        return []
    rows: set[int] = set()
    for _, column in cells.items():
        lines = column[column.str.contains("\n", regex=False)]
        breaks, cuts = lines.str.count("\n"), lines.str.count(re.escape(separator))
        rows.update(lines.index[(cuts > 0) & (cuts >= breaks * (cells.shape[1] - 1))])
    return sorted(rows)


def _check_not_packed(cells: pd.DataFrame) -> None:
    """A spreadsheet that opens a CSV with the wrong separator saves each row as a single cell."""
    if cells.shape[1] > 1:
        return
    for separator in "\t;,":
        if cells[1].head(SAMPLE_ROWS).str.contains(separator, regex=False).all():
            raise TableError(
                f"Each row is a single cell with {SEPARATORS[separator]} inside; split it into "
                "columns (in Excel, Data > Text to Columns) and save it again."
            )
