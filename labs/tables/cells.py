"""From a file's bytes to a grid of text cells: its format, encoding, separator and quoting."""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

import charset_normalizer
import numpy as np
import pandas as pd

from . import limits
from .limits import TableError
from .loading import PLAIN_NUMBER, Recipe, split_cells, tidy_text, without_backslashes
from .phrases import Notes, counted, quoted
from .spelling import is_value

# Told apart unasked. Any further code page outbids these on files that are full of € or °.
DETECTED_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]
ENCODINGS = (
    *DETECTED_ENCODINGS[1:],
    *("latin_1", "mac_roman", "cp1250", "iso8859_2", "cp1251", "cp1253", "cp1254", "cp1255"),
    *("cp1256", "cp1257", "cp874", "cp932", "gb18030", "big5", "cp949", "utf_16_le"),
)
ENCODING_NOTE = "Read the text as {}; if letters look wrong, choose another encoding."
CHOOSE_ENCODING = "choose its encoding"
SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "vertical bars", " ": "spaces"}
OTHER_FORMATS = {
    "a PDF document": rb"%PDF-",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "a compressed archive": rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ",
    "a Parquet file": rb"PAR1\x15",
    "a database": rb"SQLite format 3",
    "an ARFF file": rb"(?i)(?:\s|%[^\n]*+)*+@relation\s",
    "a rich-text document": rb"\{\\rtf",
    "a web page or XML": rb"(?i)\s*+<(?:!doctype|html|\?xml|table)[\s>]",
    "JSON": rb"""\s*+(?:\[\s*+[\[{]|\{\s*+"[^"\n]*+"\s*+:)""",
}
SAMPLE_CHARACTERS = 100_000
SAMPLE_ROWS = 200

csv.field_size_limit(limits.MAX_BYTES)


@dataclass(frozen=True, repr=False)
class Grid:
    cells: pd.DataFrame
    filled: pd.Series  # how many cells of each row are not empty
    widths: pd.Series  # how many cells each row had, before the short ones were padded
    recipe: Recipe


def read_text(data: bytes, filename: str, encoding: str | None, notes: Notes) -> tuple[str, str]:
    """The text and its encoding. No threshold: by the standard of prose, every table is a mess."""
    for name, start in OTHER_FORMATS.items():
        if re.match(start, data[:SAMPLE_CHARACTERS]):
            raise TableError(
                f"{quoted(filename)} is {name}, not a table; save the table as CSV, TSV or .xlsx."
            )
    if not encoding:
        found = charset_normalizer.from_bytes(
            data, cp_isolation=DETECTED_ENCODINGS, threshold=math.inf
        )
        encoding = next((match.encoding for match in found), None)
    text = data.decode(encoding, errors="replace") if encoding else ""
    head = text[:SAMPLE_CHARACTERS]
    if not encoding or len(re.findall(r"[\x01-\x08\x0e-\x19]", head)) > len(head) / 50:
        raise TableError(
            f"{quoted(filename)} is not text in {encoding or 'a common encoding'}; "
            f"{CHOOSE_ENCODING}, or save the table as CSV (UTF-8) or .xlsx."
        )
    if not encoding.startswith(("ascii", "utf")):
        notes.say(ENCODING_NOTE.format(encoding))
    if damaged := text.count("\ufffd"):
        notes.say(f"Found {counted(damaged, 'damaged letter')}, shown as “\ufffd”.")
    return text, encoding


def read_grid(text: str, recipe: Recipe, notes: Notes) -> Grid:
    text = tidy_text(text)
    separator = recipe["separator"] or _guess_separator(text[:SAMPLE_CHARACTERS])
    if separator != ",":
        notes.say(f"Split the columns at {SEPARATORS.get(separator, quoted(separator))}.")
    if text.count(separator) > limits.MAX_TEXT_CELLS:
        raise TableError(f"The table has more than {limits.MAX_TEXT_CELLS:,} cells.")
    quotes, widths = _measure(text, separator, notes)
    width = max([1, *widths])
    limits.check_size(len(widths), width, limits.MAX_TEXT_CELLS)
    recipe = recipe | {"separator": separator, "quotes": quotes, "width": width}
    try:
        cells = split_cells(text, recipe)
    except pd.errors.ParserError:
        raise TableError("The rows cannot be cut into columns; save the file again.") from None
    filled = pd.Series(np.sum([cells[place] != "" for place in cells], axis=0), cells.index)
    if not filled.any():
        raise TableError("The file is empty.")
    for mark in "\t;," if filled.max() == 1 else "":
        if cells[1].str.contains(mark, regex=False).all():
            raise TableError(
                f"Each row is a single cell with {SEPARATORS[mark]} inside; split it into "
                "columns (in Excel, Data > Text to Columns) and save it again."
            )
    return Grid(cells, filled, pd.Series([0, *widths]).reindex(cells.index), recipe)


def _rows(text: str, separator: str, **dialect: Any) -> Iterator[list[str]]:
    """Where spaces part the cells, so do tabs."""
    lines = io.StringIO(text.replace("\t", " ") if separator == " " else text)
    trimmed = (line.strip(" \n") + "\n" for line in lines)
    rows = csv.reader(trimmed, delimiter=separator, skipinitialspace=True, **dialect)
    return islice(rows, limits.MAX_LINES + 1)


def _measure(text: str, separator: str, notes: Notes) -> tuple[str, list[int]]:
    """How quotation marks are used, and so each row's width. The rules of CSV come first."""
    lines = text.removesuffix("\n").split("\n", limits.MAX_LINES)
    plain = [line.count(separator) + 1 for line in lines]
    simple = '"' not in text or (
        len({*plain}) == 1 and '\\"' not in text and not any(line.count('"') % 2 for line in lines)
    )
    if simple and separator != " ":
        return "doubled", plain
    with suppress(csv.Error):
        return "doubled", list(map(len, _rows(text, separator, strict=True)))
    with suppress(csv.Error):
        widths = list(map(len, _rows(without_backslashes(text), separator, strict=True)))
        if notes.repair("quotes", 'Read \\" as a quotation mark inside a cell.'):
            return "backslash", widths
    rows = enumerate(_rows(text, separator), start=1)
    unclosed = next((number for number, row in rows if "\n" in "".join(row)), None)
    if unclosed is None:
        return "doubled", list(map(len, _rows(text, separator)))
    even = len({width for width, line in zip(plain, lines, strict=True) if line}) == 1
    if even and notes.repair("stray quotes", "Read quotation marks as ordinary characters."):
        return "plain", plain
    raise TableError(
        f'A quotation mark (") in row {unclosed} or below is not closed; remove or close it.'
    )


def _guess_separator(text: str) -> str:
    """The one that cuts most rows into as many cells; of equals, the most text into values."""

    def merit(separator: str) -> tuple[float, ...]:
        rows = [row for row in islice(_rows(text, separator), SAMPLE_ROWS) if row]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        cells = [cell.strip() for row in rows[-10:] for cell in row[:20] if cell]
        if widths.total() < min(2, len(rows) / 2) or not cells:
            return (0, separator == ",")
        if separator == " ":
            numbers = sum(bool(re.fullmatch(PLAIN_NUMBER, cell)) for cell in cells) / len(cells)
            even = len(widths) == 1
            enough = 0.25 if even and min(widths) > 4 else 0.5
            if numbers <= enough or ("\t" in text and not even):
                return (0,)
        values = sum(map(len, filter(is_value, cells))) / (sum(map(len, cells)) or 1)
        # Rows that leave off their empty last cells still speak for a separator.
        return max(widths.values()) + widths.total(), values, separator == "\t", max(widths)

    if re.fullmatch(r"[^\W\d]++(?:\n-?\d++(?:,\d++)?)++\n?", text):
        return ";"  # one column, with decimal commas
    return max(SEPARATORS, key=merit)
