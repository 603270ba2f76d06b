"""Below the header: find the rows that the evidence shows are not data."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from .cells import Grid
from .layout import REMARK, Header, Row, filled_cells
from .limits import TableError
from .loading import Recipe, to_numbers
from .phrases import Notes, counted, numbered, quoted
from .spelling import common_unit, is_number, is_value, is_word, proven_decimal

TOTAL = r"\b(?:(?:sub-?)?total[se]?|sum|summe|gesamt|totaal)\b|итого|合计|合計"
STATISTICS: dict[str, Callable[[pd.DataFrame], pd.Series]] = {
    "average|mean|avg": pd.DataFrame.mean,
    "median": pd.DataFrame.median,
    r"s\.?d\.?|std?\.? ?(dev)?": pd.DataFrame.std,
    "min(imum)?": pd.DataFrame.min,
    "max(imum)?": pd.DataFrame.max,
    "count|n": pd.DataFrame.count,
}
FOOTNOTE = re.compile(r"(?i)(sources?|notes?|generated|exported)\b|[*©]|\(?\d{1,9} rows")
PROSE = re.compile(r"[^:]*:(\s|$)|(\S+\s+){3}")
TWO_NUMBERS = r"-?[0-9]+(?:[.,][0-9]+)? -?[0-9]+(?:[.,][0-9]+)?"
MOST_SUMMED = 6
FEW_ROWS = 12
MOST_MISSES = 200


def inspect_rows(grid: Grid, header: Header, notes: Notes) -> Recipe:
    """Which rows to read, to skip and to mend."""
    first, last = header.first_data_row, len(grid.cells)
    if start := _second_table(grid, header):
        note = f"Skipped row {start} and all below it, where another table begins."
        last = start - 1 if notes.repair("second table", note) else last
    filled = grid.filled.loc[first:last]
    if empty := int((filled == 0).sum()):
        notes.say(f"Skipped {counted(empty, 'empty row')}.")
    rows, skipped = grid.cells.loc[first:last], list[int]()
    rows = rows[filled > 0] if empty else rows
    for key, find, reason in [
        ("remarks", _remarks, "with a title or remark in place of data"),
        ("repeated headers", _repeated_headers, "where the header is repeated"),
        ("long rows", _overlong, "with more cells than the header, so they fit no columns"),
        ("totals", _totals, "with totals or statistics of other rows"),
    ]:
        if len(rows) and (found := find(rows, grid, header)):
            example = quoted(" ".join(rows.loc[found[:1]].to_numpy()[0]))
            if notes.repair(key, f"Skipped {numbered('row', found)}, {reason} ({example})."):
                rows, skipped = rows.drop(found), skipped + found
    mended = _mend(rows, grid, header)
    note = f"Split two numbers that shared a cell in {numbered('row', mended)}, and filled the gap."
    mended = mended if mended and notes.repair("shared cells", note) else {}
    width = max((at for at, name in enumerate(header.names, 1) if name), default=rows.shape[1])
    if len(short := rows.index[grid.widths[rows.index] < width].difference(list(mended))):
        notes.say(
            f"Too few cells in {numbered('row', short)}: the last columns were read as missing, "
            "so check that no value has slipped to the left."
        )
    return {"first_row": first, "last_row": last, "skipped_rows": skipped, "mended_rows": mended}


def _second_table(grid: Grid, header: Header) -> int | None:
    """After an empty row and perhaps a title, other names stand where the numbers were."""
    filled = grid.filled.loc[header.first_data_row :]
    apart = (filled.shift(1) == 0) | ((filled.shift(2) == 0) & (filled.shift(1) == 1))
    for number in filled.index[apart & (filled > 1) & (filled.shift(-1) > 1)][:FEW_ROWS]:
        row = grid.cells.loc[number].tolist()
        words = {row[index] for index in header.typed if is_word(row[index])}
        narrower = filled.loc[number:].max() < filled.loc[: number - 1].median()
        new = [cell.lower() for cell in row] != [cell.lower() for cell in header.cells]
        if new and len(words) > 1 - narrower and not any(map(is_value, row)):
            return int(number - (filled[number - 1] == 1))
    return None


def _repeated_headers(rows: pd.DataFrame, grid: Grid, header: Header) -> list[int]:
    for place, name in enumerate(header.cells, start=1):
        if name and (rows := rows[rows[place].str.lower() == name.lower()]).empty:
            break
    return rows.index.tolist() if header.row else []


def _remarks(rows: pd.DataFrame, grid: Grid, header: Header) -> list[int]:
    """Titles within the table and notes below it, where they cannot be a row of data with gaps."""

    def among_values(test: Callable[[str], bool], number: int) -> int:
        return sum(test(str(rows.at[number, index + 1])) for index in header.typed)

    filled = grid.filled[rows.index]
    full = filled.index[filled >= max(filled.median(), 2)]
    # A note with commas in it can fill as many cells as a row does.
    ends = full[::-1][:MOST_MISSES]
    of_data = (n for n in ends if among_values(is_word, n) < max(among_values(is_value, n), 1))
    last = next(of_data, 0)
    thin = rows[(filled == 1) | (rows.index > last)].tail(MOST_MISSES)
    if not last or thin.empty:
        return []
    repeats, after = set(_repeated_headers(rows, grid, header)), grid.filled.loc[last:]
    footer = min(after.index[after == 0], default=np.inf)
    found, prose = [], []
    for number, row in zip(thin.index.tolist(), thin.to_numpy().tolist(), strict=True):
        cells, valued = filled_cells(row), among_values(is_value, number)
        if number > last and FOOTNOTE.match(cells[0]):
            footer = min(footer, number)
        worded = number > last and PROSE.match(cells[0])
        coded = len(cells) > 1 and any(cell[-1].isdigit() for cell in cells)  # such as sample S12
        misplaced = among_values(is_word, number) and not coded and (worded or number not in full)
        titles = number + 1 in repeats or number + 2 in repeats or REMARK.match(cells[0])
        if (number >= footer and (worded or not valued)) or (not valued and (titles or misplaced)):
            found.append(number)
        elif worded and not valued:
            prose.append(number)
    for number in reversed(prose):  # the first lines of a note
        found += [number] if number + 1 in found else []
    return sorted(found)


def _overlong(rows: pd.DataFrame, grid: Grid, header: Header) -> list[int]:
    """The rows that run past the header's end. If all do alike, names are missing instead."""
    if header.names[-1] or (widths := grid.widths[rows.index]).nunique() == 1:
        return []
    expected = grid.widths[header.row] if header.row else widths.mode().max()
    beyond = rows.index[(rows.iloc[:, expected:] != "").any(axis=1)].tolist()
    if len(beyond) <= max(1, len(rows) // 5):
        return beyond
    if not header.row:
        return []
    raise TableError(
        f"The header has {counted(expected, 'cell')} but there are more in "
        f"{numbered('row', beyond)}; put quotation marks around values that hold the separator."
    )


def _numbers(text: pd.Series) -> pd.Series:
    sample = text.tail(FEW_ROWS).tolist()
    return to_numbers(text.mask(text == ""), proven_decimal(sample) or ".", common_unit(sample))


def _totals(rows: pd.DataFrame, grid: Grid, header: Header) -> list[int]:
    """Totals above or below their rows, and closing statistics, if the arithmetic agrees."""
    ends = rows.iloc[[0, len(rows) // 2, -1]].to_numpy()
    summed = [at + 1 for at in header.typed if any(map(is_number, ends[:, at]))]
    summed = [place for place in summed if not any(map(is_word, ends[:, place - 1]))]
    summed = sorted(summed, key=lambda place: is_number(ends[-1, place - 1]))[-MOST_SUMMED:]
    if not summed or len(rows) < 3:
        return []
    numbers = pd.DataFrame({place: _numbers(rows[place]) for place in summed})
    labels = [rows[at + 1] for at, cells in enumerate(ends.T) if any(cells)][:3]
    claims = pd.Series(None, rows.index, dtype="str")  # a label with "total" in it, or no label
    for column in labels:
        each = column.drop_duplicates()
        found = column.isin(each[each.str.contains(TOTAL, case=False)])
        found |= (column == "") & claims.isna()
        claims = column.where(found, claims) if found.any() else claims
    kept = claims.drop(_statistics(rows, numbers, claims.fillna("") != ""))
    kept.iloc[[0, -1]] = kept.iloc[[0, -1]].fillna("")
    for _ in ("downwards", "upwards"):
        kept = kept.drop(_sums(numbers.loc[kept.index].to_numpy(), kept)).iloc[::-1]
    # A total that is out of date still stands far above every row that it once summed.
    if re.fullmatch(f"(?i)(grand )?(?:{TOTAL}):?", str(kept.iloc[-1])):
        parts, last = numbers.loc[kept.index[:-1]], numbers.loc[kept.index[-1]]
        towers = (last > 2 * parts.abs().max()).sum() > last.count() / 2
        kept = kept.iloc[:-1] if towers else kept
    return rows.index.difference(kept.index).tolist()


@np.errstate(all="ignore")
def _sums(numbers: np.ndarray, claims: pd.Series) -> list[int]:
    """The rows with a claim that add up the rows since the start, or since an earlier total."""
    values, places = np.nan_to_num(numbers), np.flatnonzero(claims.iloc[1:].notna()) + 1
    # Mixed signs add up to anything by chance, so such a column's parts do not count.
    tallies = np.array([values.T, ((values != 0) & (values.min(axis=0) >= 0)).T])
    running = np.add.reduceat(tallies, np.r_[0, places], axis=2).cumsum(axis=2).transpose(2, 0, 1)
    counted_twice = np.zeros_like(running[0])
    starts, found, misses = [counted_twice], list[int](), list[str]()
    for at, label, above in zip(places, claims.iloc[places].tolist(), running, strict=False):
        if (len(misses) > MOST_MISSES and at < len(values) - 1) or (label and label in misses):
            continue  # a label that failed once is a category, such as a brand
        sums, parts = (above - counted_twice - np.array(starts[:1] + starts[-50:])).swapaxes(0, 1)
        if _adds_up(values[at], sums, parts, bool(label)):
            starts.append(above - counted_twice)
            found.append(int(at))
            counted_twice = counted_twice + tallies[:, :, at]
        else:
            misses.append(label)
    return claims.index[found].tolist()


def _adds_up(row: np.ndarray, sums: np.ndarray, parts: np.ndarray, labelled: bool) -> bool:
    """A label allows for rounding. Without one, the sums must be too large to agree by chance."""
    agree = (np.abs(sums - row) <= (2e-3 if labelled else 1e-7) * np.abs(row)) & (row != 0)
    share = agree.sum(axis=1) / max(np.count_nonzero(row), 1)
    sizes = np.log10(1 + np.abs(row))
    digits = (sizes * (agree & (parts > (1 if labelled else 2)))).sum(axis=1)
    if labelled:
        return bool(np.any((digits > 1) | ((share == 1) & (sizes.sum() > 1))))
    return bool(np.any((digits > 2.5) & (share >= 0.5)))


def _statistics(rows: pd.DataFrame, numbers: pd.DataFrame, labelled: pd.Series) -> list[int]:
    """Closing rows such as "Mean" whose numbers are that statistic of the rows above."""
    claims: dict[int, Callable[[pd.DataFrame], pd.Series]] = {}
    end = len(rows)
    while end > max(len(rows) - FEW_ROWS, 3):
        label = filled_cells(rows.iloc[end - 1].tolist())[0].lower().removesuffix(":")
        if name := next((name for name in STATISTICS if re.fullmatch(name, label)), None):
            if STATISTICS[name] in claims.values():
                return []  # a word that comes twice is a category, such as a rating
            claims[rows.index[end - 1]] = STATISTICS[name]
        elif not labelled.iloc[end - 1]:
            break
        end -= 1
    data, found = numbers.iloc[:end][~labelled.iloc[:end]], []
    for number, statistic in claims.items():
        stated = numbers.loc[number].dropna()
        true = statistic(data[stated.index])
        # Rounding to a whole number agrees by chance too easily, unless the number is large.
        near = [np.isclose(true.round(places), stated) for places in range(1, 5)]
        agrees = np.any([*near, np.isclose(true, stated, rtol=2e-3)], axis=0)
        # A column that never varies agrees with its own mean in any row.
        telling = (data[stated.index] != stated).any().to_numpy()
        if (agrees & telling).sum() > telling.sum() / 2:
            found.append(number)
    # Max is also a person, and may well have the highest score.
    alone = len(found) == 1 and claims[found[0]] in (pd.DataFrame.min, pd.DataFrame.max)
    return [] if alone else found


def _mend(rows: pd.DataFrame, grid: Grid, header: Header) -> dict[int, Row]:
    """Rows that lost a separator: parting two numbers fills a column's only gap, and all fits."""

    def fits(cell: str, column: pd.Series) -> bool:
        numbers, (number,) = _numbers(column), _numbers(pd.Series([cell]))
        return bool((column == cell).any() or numbers.min() <= number <= numbers.max())

    mended, gappy = {}, rows[grid.filled[rows.index] < rows.shape[1]]
    shared = {at: gappy[at + 1].str.fullmatch(TWO_NUMBERS) for at in header.typed if len(gappy)}
    lone = [(at, int(gappy.index[found][0])) for at, found in shared.items() if found.sum() == 1]
    for at, number in lone[:3]:
        row, others = rows.loc[[number]].to_numpy()[0].tolist(), rows.drop(number)
        gap = next((later for later in range(at, len(row)) if not row[later]), None)
        if gap and not is_value(row[at]) and (others[gap + 1] != "").all():
            new = [*row[:at], *row[at].split(), *row[at + 1 : gap], *row[gap + 1 :]]
            if all(fits(new[index], others[index + 1]) for index in range(at, gap + 1)):
                mended[number] = new
    return mended
