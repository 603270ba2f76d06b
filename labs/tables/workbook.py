"""Choose a workbook's sheet and read it, after checking that it fits in memory."""

import io
import re
import zipfile
import zlib
from dataclasses import dataclass

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from labs.tables.limits import (
    MAX_COLUMNS,
    MAX_LINES,
    MAX_SHEET_CELLS,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    MIN_ROWS,
    TableError,
    too_many_columns,
    too_many_rows,
)
from labs.tables.loading import sheet_as_text
from labs.tables.phrases import counted, listed, quoted

XLSX_START = b"PK\x03\x04"
XLS_START = b"\xd0\xcf\x11\xe0"
# A cell that closes at once (<c r="A1" s="3"/>) has a style but no value, and takes no room.
FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]+[0-9]+)["'][^>]*(?<!/)>""")
DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OverflowError)


@dataclass(frozen=True)
class Sheet:
    name: str
    text: str
    all_names: tuple[str, ...]


def is_workbook(data: bytes) -> bool:
    return data.startswith((XLSX_START, XLS_START))


def read_sheet(data: bytes, wanted: str | None) -> Sheet:
    """The sheet of that name or, without one, the first that holds a table."""
    try:
        if data.startswith(XLSX_START):
            _check_archive(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            names = _sheet_names(book)
            if wanted is not None and wanted not in names:
                raise TableError(
                    f"The workbook has no sheet {quoted(wanted)}; it has {listed(names)}."
                )
            sheet = _choose_sheet(book, names if wanted is None else (wanted,))
        _check_size(sheet)
        return Sheet(sheet.name, sheet_as_text(sheet), names)
    except DAMAGE:
        raise TableError(
            "The workbook is damaged or has a password; save it again as a plain .xlsx or CSV file."
        ) from None


def _sheet_names(book: CalamineWorkbook) -> tuple[str, ...]:
    """The sheets that have cells, hidden ones last."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    return tuple(sheet.name for sheet in sheets)


def _choose_sheet(book: CalamineWorkbook, names: tuple[str, ...]) -> CalamineSheet:
    """Pass over empty sheets, and over a cover sheet or a short summary if a table follows it."""
    cover = short = None
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.height > MIN_ROWS and sheet.width > 1:
            return sheet
        if short is None and sheet.height > 2 and sheet.width > 1:
            short = sheet
        if cover is None and sheet.end is not None:
            cover = sheet
    if cover is None:
        raise TableError(
            f"The sheet {listed(names)} is empty." if len(names) == 1 else "Every sheet is empty."
        )
    return cover if short is None else short


def _check_size(sheet: CalamineSheet) -> None:
    last_row, last_column = sheet.end or (0, 0)
    if last_row >= MAX_LINES:
        raise too_many_rows()
    if last_column >= MAX_COLUMNS:
        raise too_many_columns()
    _check_extent(last_row + 1, last_column + 1)


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if not any(part.filename.lower() == "xl/workbook.xml" for part in parts):
            raise TableError(
                "The file is a zip archive or a document, but not an .xlsx workbook; "
                "unpack it, or save the table as .xlsx or CSV."
            )
        unpacked = sum(part.file_size for part in parts)
        if unpacked > MAX_UNPACKED_BYTES:
            raise TableError(
                f"The workbook unpacks to {unpacked / MEGABYTE:,.0f} MB and "
                f"{MAX_UNPACKED_BYTES // MEGABYTE} MB would fit; save the sheet you need as CSV."
            )
        for part in parts:
            with archive.open(part) as packed:
                content = packed.read(part.file_size)  # fails if the stated size is untrue
            if b"sheetData" in content:
                _check_extent(*_extent(content))


def _extent(sheet_xml: bytes) -> tuple[int, int]:
    """The last filled row and column, from the cells: a sheet's stated size is often wrong."""
    addresses = b" ".join(FILLED_CELL.findall(sheet_xml)).upper()
    rows = set(addresses.translate(None, b"ABCDEFGHIJKLMNOPQRSTUVWXYZ").split())
    columns = set(addresses.translate(None, b"0123456789").split())
    return max((int(row[:10]) for row in rows), default=0), max(map(_place, columns), default=0)


def _place(letters: bytes) -> int:
    """A is 1 and AA is 27."""
    return sum((letter - ord("@")) * 26**power for power, letter in enumerate(letters[:5][::-1]))


def _check_extent(rows: int, columns: int) -> None:
    if rows * columns > MAX_SHEET_CELLS:
        raise TableError(
            f"A sheet spans {counted(rows, 'row')} by {counted(columns, 'column')} and "
            f"{MAX_SHEET_CELLS:,} cells would fit; clear any stray far-off cells, or save the "
            "sheet you need as CSV."
        )
