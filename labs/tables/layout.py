"""Find the table within the grid: its header, its names and the rows that are not data."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import count, pairwise
from statistics import median_low

import numpy as np
import pandas as pd

from labs.tables.cells import Grid
from labs.tables.dates import spelling
from labs.tables.limits import TableError
from labs.tables.missing import MISSING, MISSING_AMONG_VALUES
from labs.tables.numbers import looks_like_number
from labs.tables.phrases import listed, numbered, quoted

Row = list[str]
TOP_ROWS = 60
FEWEST_TO_REPEAT = 10
REMARK = re.compile(r"#\s|```|sep=.?$")


@dataclass(frozen=True)
class Header:
    row: int | None
    first_data_row: int
    cells: Row
    typed: list[int]  # the indices of the columns that hold numbers or dates
    notes: list[str]
    below: Row | None = None  # the header's second line


def is_value(cell: str) -> bool:
    """Whether a cell is a number or a date, as opposed to a word."""
    has_digit = any(map(str.isdigit, cell))
    return has_digit and (looks_like_number(cell) or spelling(cell, day_first=True) is not None)


def is_word(cell: str) -> bool:
    return cell not in MISSING_AMONG_VALUES and not is_value(cell)


def row_at(cells: pd.DataFrame, number: int) -> Row:
    return cells.loc[[number]].to_numpy()[0].tolist()


def filled_cells(row: Row) -> Row:
    return [cell for cell in row if cell]


def find_header(grid: Grid, filled: pd.Series, chosen: int | None) -> Header:
    """Find the row of names, or take the chosen one; 0 says that there is none."""
    cells, used = grid.cells, filled.index[filled > 0]
    if chosen and chosen not in used:
        raise TableError(f"Row {chosen} is empty or past the end, so it cannot be the header.")
    numbers = used[used >= (chosen or 0)][:TOP_ROWS]
    top = dict(zip(numbers.tolist(), cells.loc[numbers].to_numpy().tolist(), strict=True))
    typed = _typed_columns(list(top.values()))
    if chosen is None:
        row, first = _guess_header(top, typed)
    else:
        row, first = chosen or None, chosen + 1
    notes = []
    if len(above := used[used < (row or first)]):
        start = quoted(" ".join(row_at(cells, above[0])))
        notes.append(f"Skipped {numbered('row', above)} above the table, starting {start}.")
    if row is None:
        notes.append("No row of column names was found, so the columns are numbered.")
        return Header(None, first, [""] * cells.shape[1], typed, notes)
    for number in used[(used > row) & (used < first)]:
        units = quoted(" ".join(top[number]))
        notes.append(f"Skipped row {number}, {units}, as a second line of the header.")
    names = top[row]
    if not chosen and any(is_value(names[index]) for index in typed):
        notes.append(f"Took row {row} for the column names, although it holds numbers or dates.")
    if not chosen and not typed:
        notes.append(
            f"Took row {row} for the column names, although the rows below are words too; "
            "if it is data, set the header row to 0."
        )
    if grid.recipe["separator"] == " " and names[0] == "#" and _ends_empty(cells, first):
        names = [*names[1:], ""]  # NumPy writes its header as a comment
    elif _omits_row_names(grid, row, first):
        names = ["", *names[:-1]]
        notes.append("The header is one name short, so the first column was taken for row names.")
    return Header(row, first, names, typed, notes, top.get(row + 1) if first > row + 1 else None)


def _ends_empty(cells: pd.DataFrame, first: int) -> bool:
    return bool((cells.loc[first:, cells.shape[1]] == "").all())


def _omits_row_names(grid: Grid, row: int, first: int) -> bool:
    """R writes no name, not even an empty one, above its row names."""
    rows, width = grid.cells.loc[first:], grid.cells.shape[1]
    if grid.cells.at[row, width] or rows.empty or (rows[width] == "").mean() > 0.5:
        return False
    full = (grid.widths.loc[first:][rows[1] != ""] == width).all()
    return bool(full and grid.widths[row] == width - 1 and rows[1][rows[1] != ""].is_unique)


def _typed_columns(rows: list[Row]) -> list[int]:
    """Judged by the later rows, which are clear of any title."""
    later = rows[max(len(rows) // 3, 1) :][-12:] or rows
    return [
        index
        for index, column in enumerate(zip(*later, strict=True))
        if sum(map(is_value, column)) > sum(map(is_word, column))
    ]


def _guess_header(top: dict[int, Row], typed: list[int]) -> tuple[int | None, int]:
    """The header's row number, if there is a header, and where the data begins."""
    usual = median_low(len(filled_cells(row)) for row in list(top.values())[len(top) // 3 :])
    wide = {number: row for number, row in top.items() if _is_wide(row, usual)} or top
    start = next(iter(wide))
    data = next((number for number, row in wide.items() if _is_data(row, typed, usual)), None)
    if data is None:
        start = max(list(wide)[:5], key=lambda number: _fills(wide[number], usual))
        return (None, start) if _recurs(start, wide) else (start, start + 1)
    above = [number for number in wide if number < data]
    named = [number for number in above if any(is_word(wide[number][index]) for index in typed)]
    if not named:
        row = wide[start]
        unnamed = all(not row[index] for index in typed) and not _recurs(start, wide)
        is_header = unnamed or _counts_up(row, typed) or _has_lone_word(start, wide, typed)
        return (start, start + 1) if is_header else (None, start)
    header = _fullest(named, top)
    if _counts_up(wide[data], typed) and len(set(filled_cells(wide[header]))) < usual:
        return data, data + 1
    last = header
    while last + 1 in top and _is_units(top[last + 1], typed) and last < header + 2:
        last += 1
    return header, last + 1


def _fullest(numbers: list[int], rows: dict[int, Row]) -> int:
    """The row with most different names. Of equals, the first one after the last empty row."""

    def merit(number: int) -> tuple[int, int]:
        empty_above = number - list(rows).index(number)
        return len(set(filled_cells(rows[number]))), empty_above

    return max(numbers, key=merit)


def _fills(row: Row, usual: int) -> bool:
    return len(filled_cells(row)) >= usual - (not row[0])


def _is_wide(row: Row, usual: int) -> bool:
    """Titles, remarks and "Exported: today" lines are not."""
    cells = filled_cells(row)
    remark = REMARK.match(cells[0]) and len(cells) < max(usual, 2)
    label = cells[0].endswith(":") and len(cells) == 2 and is_word(cells[0])
    return 2 * len(cells) + (not row[0]) > usual and not remark and not label


def _is_data(row: Row, typed: list[int], usual: int) -> bool:
    cells = [row[index] for index in typed]
    values = sum(map(is_value, cells))
    return values > sum(map(is_word, cells)) and len(filled_cells(row)) >= min(usual, 3)


def _is_units(row: Row, typed: list[int]) -> bool:
    """No values, and either words where the numbers go or nothing but units and dashes."""
    cells = [row[index] for index in typed]
    worded = 2 * sum(map(is_word, cells)) >= len(cells)
    labelled = any(is_word(cell) for index, cell in enumerate(row) if index not in typed)
    dashed = not labelled and any(cell not in MISSING for cell in cells)
    return (worded or dashed) and not any(map(is_value, row))


def _has_lone_word(number: int, rows: dict[int, Row], typed: list[int]) -> bool:
    """Whether only this row has a word in a column of values, as a partly numeric header does."""
    below = [row for other, row in rows.items() if other > number]
    return any(
        is_word(rows[number][index])
        and not re.search("[0-9]", rows[number][index])
        and not any(is_word(row[index]) for row in below)
        for index in typed
    )


def _recurs(number: int, rows: dict[int, Row]) -> bool:
    """Names stand once in their columns; categories come again."""
    others = [row for row in rows.values() if row != rows[number]]
    again = []
    for index, cell in enumerate(rows[number]):
        seen = {row[index] for row in others}
        # A column in which nothing comes again, such as people's names, says nothing either way.
        if cell and not len(seen) == len(others) >= FEWEST_TO_REPEAT:
            again.append(cell in seen)
    return 2 * sum(again) > len(again)


def _counts_up(row: Row, typed: list[int]) -> bool:
    """Whether the row's numbers are names: years, or a scale such as 0, 1, 2."""
    cells = [row[index] for index in typed if is_value(row[index])]
    if len(cells) < 2 or not all(re.fullmatch("[0-9]{1,4}", cell) for cell in cells):
        return False
    numbers = [int(cell) for cell in cells]
    steps = {after - before for before, after in pairwise(numbers)}
    years = min(numbers) >= 1800 and max(numbers) <= 2100 and steps in ({1}, {-1}, {5}, {10})
    evenly = len(steps) == 1 and min(steps) > 0 and len(numbers) > (2 if numbers[0] == 0 else 4)
    return years or evenly


def _joined_names(header: Header) -> Row | None:
    """Both lines of a header whose first only names groups: "Before mean", "Before sd"."""
    pairs = list(zip(header.cells, header.below, strict=True)) if header.below else []
    names, group = [], ""
    for upper, lower in pairs:
        group = upper or (group if is_word(lower) else "")
        names.append(f"{group} {lower}".strip() if is_word(lower) else upper)
    tells_more = len(set(filled_cells(names))) > len(set(filled_cells(header.cells)))
    return names if tells_more else None


def name_columns(
    grid: Grid, header: Header, rows: pd.DataFrame
) -> tuple[dict[int, str], list[str]]:
    """A distinct name for each column that has values, by position, and what was changed."""
    joined = _joined_names(header)
    given = {
        place: " ".join(cell.split()) for place, cell in enumerate(joined or header.cells, start=1)
    }
    empty = [place for place in given if np.all(rows[place] == "")]
    taken = Counter(given.values())
    names: dict[int, str] = {}
    for place in [place for place in given if place not in empty]:
        name = stem = given[place] or f"Column {place}"
        if name in names.values() or (not given[place] and taken[name]):
            name = next(new for n in count(2) if not taken[new := f"{stem} ({n})"])
        taken[name] += 1
        names[place] = name
    notes = ["Joined the header's two lines to name the columns."] if joined else []
    if named := [given[place] for place in empty if given[place]]:
        notes.append(f"Left out {listed(named)}, with no values.")
    blank = [place for place in empty if not given[place]]
    # The grid is wider than the table where a skipped row was too long.
    if blank and (blank := [place for place in blank if place <= grid.widths[rows.index[0]]]):
        notes.append(f"Left out the empty {numbered('column', blank)}.")
    if header.row and (made := [names[place] for place in names if not given[place]]):
        notes.append(f"Where the header gives no name, used {listed(made)}.")
    if again := [name for place, name in names.items() if given[place] not in ("", name)]:
        notes.append(f"Where a column name is repeated, used {listed(again)}.")
    return names, notes
