"""Choose a workbook's sheet and read it, after checking that it fits in memory."""

import io
import math
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree import ElementTree

import python_calamine as calamine

from . import limits
from .limits import MAX_SHEET_CELLS, TableError, check_size
from .loading import Recipe, open_sheet, sheet_as_text
from .phrases import Notes, listed, quoted

XLSX_START = b"PK\x03\x04"
STARTS = (XLSX_START, b"\xd0\xcf\x11\xe0")
# A cell that closes at once (<c r="A1" s="3"/>) has a style but no value, and takes no room.
FILLED_CELL = re.compile(rb"""<(?:\w++:)?c(?=[^<>]*+(?<!/)>)[^<>]*?\sr=["']([A-Za-z]++[0-9]++)""")
DAMAGE = (calamine.CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError)


def read_sheet(data: bytes, recipe: Recipe, notes: Notes) -> tuple[str, tuple[str, ...]]:
    """The text of the recipe's sheet, or else of the first table, and the names of all sheets."""
    try:
        sheet, names = _open_sheet(data, recipe["sheet"])
        with naming(sheet.name, names):
            if sheet.end is None:
                raise TableError("It is empty.")
            check_size(sheet.end[0] + 1, sheet.end[1] + 1, MAX_SHEET_CELLS)
        if others := [name for name in names if name != sheet.name]:
            notes.say(f"Read the sheet {quoted(sheet.name)}, and not {listed(others)}.")
        covered = sum(abs(bottom - top) for (top, _), (bottom, _) in sheet.merged_cell_ranges)
        merged = 0 < covered <= MAX_SHEET_CELLS and notes.repair(
            "merged cells", "Gave the value of each merged cell to all the rows that it covers."
        )
        recipe.update(sheet=sheet.name, encoding=None, separator=",", merged=merged)
        return sheet_as_text(sheet, recipe), names
    except TableError:
        raise
    except (*DAMAGE, EOFError, RuntimeError, OverflowError, ValueError):
        raise TableError(
            "The workbook is damaged or has a password; save it again as a plain .xlsx or CSV file."
        ) from None


@contextmanager
def naming(sheet: str | None, sheets: tuple[str, ...]) -> Iterator[None]:
    """Make a refusal name the sheet, and carry the others to choose from."""
    try:
        yield
    except TableError as error:
        if sheet is not None:
            cause = str(error)[0].lower() + str(error)[1:]
            error.args = (f"The sheet {quoted(sheet)} cannot be read: {cause}",)
            error.sheets = tuple(dict.fromkeys((sheet, *sheets)))
        raise


def _open_sheet(data: bytes, wanted: str | None) -> tuple[calamine.CalamineSheet, tuple[str, ...]]:
    """Pass over empty sheets, covers and summaries. Failing a table, take the largest of them."""
    extents = _extents(data) if data.startswith(XLSX_START) else {"": (0, 0)}
    with calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != calamine.SheetVisibleEnum.Visible)
        names, sizes = tuple(sheet.name for sheet in sheets), {}
        if not names or wanted not in (None, *names):
            raise TableError(f"There is no sheet {quoted(wanted)}, only {listed(names)}.")
        for name in names if wanted is None else [wanted]:
            with naming(name, names):
                check_size(*extents.get(name, extents[""]), MAX_SHEET_CELLS)
            sheet = book.get_sheet_by_name(name, load_merged_cells=True)
            if sheet.height > limits.MIN_ROWS and sheet.width > 1:
                return sheet, names
            sizes[name] = sheet.height * sheet.width
    return open_sheet(data, max(sizes, key=sizes.__getitem__)), names


def _extents(data: bytes) -> dict[str, tuple[int, int]]:
    """How far each sheet's cells reach. Under "" is the furthest, for a sheet that is not found."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > limits.MAX_UNPACKED_BYTES:
            raise TableError(
                f"The workbook unpacks to {math.ceil(unpacked / limits.MEGABYTE):,} MB and "
                f"{limits.MAX_UNPACKED_BYTES // limits.MEGABYTE} MB would fit; save the sheet you "
                "need as CSV."
            )
        parts = defaultdict[str, bytearray](bytearray)
        for part in archive.infolist():
            with archive.open(part) as packed:  # reading fails if the stated size is untrue
                parts[_last_name(part.filename)] += packed.read(part.file_size)
    if not {"workbook.xml", "workbook.xml.rels"} <= parts.keys():
        raise TableError(
            "The file is a zip archive or a document, but not an .xlsx workbook; "
            "unpack it, or save the table as .xlsx or CSV."
        )
    reach = {name: _extent(xml) for name, xml in parts.items() if b"sheetData" in xml}
    furthest = max(reach.values(), key=lambda size: size[0] * size[1], default=(0, 0))
    links = ElementTree.fromstring(parts["workbook.xml.rels"])
    linked = {link.get("Id"): reach.get(_last_name(link.get("Target", ""))) for link in links}
    return {"": furthest} | {
        sheet.get("name", ""): linked.get(link) or furthest
        for sheet in ElementTree.fromstring(parts["workbook.xml"]).iterfind(".//{*}sheet")
        for attribute, link in sheet.items()
        if attribute.endswith("}id")
    }


def _last_name(path: str) -> str:
    return path.lower().replace("\\", "/").rpartition("/")[2]


def _extent(sheet_xml: bytearray) -> tuple[int, int]:
    """The last filled row and column, from the cells: a sheet's stated size is often wrong."""
    addresses = b" ".join(FILLED_CELL.findall(sheet_xml)).upper()
    rows = set(addresses.translate(None, b"ABCDEFGHIJKLMNOPQRSTUVWXYZ").split())
    columns = set(addresses.translate(None, b"0123456789").split())
    places = (sum((c - ord("@")) * 26**n for n, c in enumerate(name[:5][::-1])) for name in columns)
    return max((int(row[:10]) for row in rows), default=0), max(places, default=0)
