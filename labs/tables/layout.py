"""Find the header within the grid, and name the columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import count, dropwhile, pairwise
from statistics import median_low

import pandas as pd

from .cells import Grid
from .limits import TableError
from .phrases import Notes, listed, numbered, quoted
from .spelling import MISSING, is_value, is_word

Row = list[str]
TOP_ROWS = 60
FEWEST_TO_REPEAT = 10
REMARK = re.compile(r"#\s|```|sep=.?$")
IMPORT_ID = re.compile(r"\{.ImportId")
SURVEY_LINE = re.compile(f"(Open-Ended )?Response$|{IMPORT_ID.pattern}")


@dataclass(frozen=True, repr=False)
class Header:
    row: int | None
    first_data_row: int
    cells: Row  # as the file has them
    names: Row
    typed: list[int]  # the indices of the columns that hold numbers or dates


def filled_cells(row: Row) -> Row:
    return [cell for cell in row if cell]


def find_header(grid: Grid, chosen: int | None, notes: Notes) -> Header:
    """Find the row of names, or take the chosen one; 0 says that there is none."""
    cells, used = grid.cells, grid.filled.index[grid.filled > 0]
    if chosen and chosen not in used:
        raise TableError(f"Row {chosen} is empty or past the end, so it cannot be the header.")
    numbers = used[used >= (chosen or 0)][:TOP_ROWS]
    top = dict(zip(numbers.tolist(), cells.loc[numbers].to_numpy().tolist(), strict=True))
    later = list(top.values())[max(len(top) // 3, 1) :][-12:] or top.values()  # clear of any title
    columns = enumerate(zip(*later, strict=True))
    typed = [at for at, column in columns if _mostly_values(column)]
    row, named = _guess_header(top, typed) if chosen is None else (min(top), chosen > 0)
    lines = _header_lines(row, top, typed) if named and chosen is None else [row]
    if len(lines) > 1:
        note = f"Read {numbered('row', lines)} together as the header."
        lines = lines if notes.repair("header lines", note) else lines[:1]
    if len(above := used[used < lines[0]]):
        start = quoted(" ".join(cells.loc[above[0]]))
        note = f"Skipped {numbered('row', above)} above the table, starting {start}."
        if chosen:
            notes.say(note)
        elif not notes.repair("titles", note):
            lines = [min(top)]
    row, first = lines[0], lines[-1] + 1
    if named and chosen is None and not any(is_word(top[n][at]) for n in lines for at in typed):
        note = f"Took row {row} for the column names, although it looks like the rows below."
        named = notes.repair("header", note)
    if not named:
        notes.say("No row of column names was found, so the columns are numbered.")
        return Header(None, row, [""] * cells.shape[1], [""] * cells.shape[1], typed)
    names = reduce(_joined, [top[number] for number in lines])
    extra = grid.widths[used[used >= first]] - grid.widths[row]
    # R writes no name, not even an empty one, above its row names.
    one_short = (extra == 1).all() and (cells.iloc[first - 1 :, -1] != "").mean() > 0.5
    if one_short and cells[1][extra.index].is_unique:
        note = "The header is one name short, so the first column was taken for row names."
        names = ["", *names[:-1]] if notes.repair("row names", note) else names
    elif names[0] == "#" and (extra == -1).all() and grid.recipe["separator"] == " ":
        names = [*names[1:], ""]  # NumPy writes its header as a comment
    return Header(row, first, top[row], names, typed)


def _guess_header(top: dict[int, Row], typed: list[int]) -> tuple[int, bool]:
    """The table's first row, and whether it holds names."""
    usual = median_low(len(filled_cells(row)) for row in list(top.values())[len(top) // 3 :])
    wide = {number: row for number, row in top.items() if _is_wide(row, usual)} or top
    start, empty_above = min(wide), {number: number - at for at, number in enumerate(top)}
    if any(IMPORT_ID.match(row[0]) for row in wide.values()):
        return start, True
    valued = (n for n in wide if _mostly_values([top[n][index] for index in typed]))
    data = next((n for n in valued if len(filled_cells(top[n])) >= min(usual, 3)), None)
    if data is None:
        full = [n for n in list(wide)[:5] if len(filled_cells(top[n])) >= usual - (not top[n][0])]
        start = min(full, default=start)
        return start, not _recurs(start, wide)

    def names_in(number: int) -> int:
        return len({*filled_cells(top[number])}) + (not top[number][0])

    def has_names(number: int) -> bool:
        return number in top and any(is_word(top[number][index]) for index in typed)

    # A survey's second line may be the fuller one, and yet be empty above every number.
    named = [n for n in wide if n < data and (has_names(n) or (has_names(n - 1) and not top[n][0]))]
    best = max(named, key=lambda number: (names_in(number), empty_above[number]), default=None)
    if best and (names_in(best) >= usual or not _counts_up(top[data], typed)):
        return best, True
    if best or _counts_up(top[start], typed):
        return data if best else start, True
    # Some names may be numbers or dates, if another stands alone above a column of values.
    words = [index for index in typed if is_word(top[start][index])]
    return start, any(not any(is_word(wide[n][at]) for n in wide if n > start) for at in words)


def _is_wide(row: Row, usual: int) -> bool:
    """Titles, remarks and "Exported: today" lines are not."""
    cells = filled_cells(row)
    remark = REMARK.match(cells[0]) and len(cells) < max(usual, 2)
    label = cells[0].endswith(":") and len(cells) == 2
    return 2 * len(cells) + (not row[0]) > usual and not remark and not label


def _mostly_values(cells: Sequence[str]) -> bool:
    return sum(map(is_value, cells)) > sum(map(is_word, cells))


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


def _header_lines(row: int, top: dict[int, Row], typed: list[int]) -> list[int]:
    """With a line of groups above the names, and lines of units or answers below them."""
    lines, names, groups = [row], top[row], top.get(row - 1, [])
    completes = any(upper and not lower for upper, lower in zip(groups, names, strict=False))
    repeats = len({*filled_cells(names)}) < len(filled_cells(names))
    if len(filled_cells(groups)) > 1 and (completes or repeats) and not groups[0].endswith(":"):
        lines.insert(0, row - 1)
    for number in (number for number in top if number > row):
        if not _continues(number, top[lines[-1]], top, typed):
            break
        lines.append(number)
    return lines


def _continues(number: int, above: Row, top: dict[int, Row], typed: list[int]) -> bool:
    """Whether a row cannot be data. "Sample 1, absent, absent" can."""

    def has_values(row: Row) -> bool:
        return any(is_value(row[index]) for index in typed)

    row, below = top[number], [top[later] for later in top if later > number]
    if not below or has_values(row):
        return False
    data = [*dropwhile(lambda other: not has_values(other), below)] or below
    fresh = [cell for at, cell in enumerate(row) if all(cell != other[at] for other in data)]
    if any(map(SURVEY_LINE.match, [*fresh, below[0][0]])):
        return True
    units = [row[index] for index in typed if row[index] not in MISSING]
    pairs = enumerate(zip(above, row, strict=True))
    labelled = any(is_word(cell) and cell != name for at, (name, cell) in pairs if at not in typed)
    telling = len({*filter(is_word, units)}) > 1 or any(unit[0] in "([" for unit in units)
    telling &= 2 * len(units) >= len(typed)
    return bool(units) and {*units} <= {*fresh} and (telling or not labelled)


def _joined(first: Row, second: Row) -> Row:
    """Where the first line only names groups, the second joins it: "Before mean", "Before sd"."""
    names, group = [], ""
    for upper, lower in zip(first, second, strict=True):
        group = upper or (group if lower else "")
        adds = lower != group and is_word(lower) + is_value(lower) and not SURVEY_LINE.match(lower)
        names.append(f"{group} {lower}".strip() if adds else upper)
    return names if len({*filled_cells(names)}) > len({*filled_cells(first)}) else first


def name_columns(header: Header, rows: pd.DataFrame, notes: Notes) -> dict[int, str]:
    """A distinct name for each column that has values, by position."""
    given = {place: " ".join(cell.split()) for place, cell in enumerate(header.names, start=1)}
    filled = {place: (rows[place] != "").to_numpy() for place in given}
    places = [place for place in given if filled[place].any()]
    if empty := [name for place, name in given.items() if name and place not in places]:
        notes.say(f"Left out {listed(empty)}, with no values.")
    gaps = (place for place in given if place > places[0] and not (given[place] or place in places))
    gap = next(gaps, len(given))
    beside = [place for place in places if place > gap]
    if beside and not any(filled[place][len(rows) // 2 :].any() for place in beside):
        note = f"Left out {numbered('column', beside)}: a short table or notes beside the table."
        places = places[: -len(beside)] if notes.repair("side table", note) else places
    taken, names = {*given.values()}, dict[int, str]()
    for place in places:
        name = stem = given[place] or f"Column {place}"
        if name in names.values() or (not given[place] and name in taken):
            name = next(new for n in count(2) if (new := f"{stem} ({n})") not in taken)
        taken.add(name)
        names[place] = name
    if header.row and (made := [name for place, name in names.items() if name != given[place]]):
        notes.say(f"Where the header gives no name or repeats one, used {listed(made)}.")
    return names
