"""Below the header: find the rows that are not data, and mend those that slipped."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from labs.tables.cells import Grid
from labs.tables.layout import REMARK, Header, Row, filled_cells, is_value, is_word, row_at
from labs.tables.limits import TableError
from labs.tables.loading import to_numbers
from labs.tables.numbers import common_unit, proven_decimal
from labs.tables.phrases import counted, numbered, quoted

TOTAL = re.compile(
    r"(?i)((grand |sub-?)?total[se]?|sum|summe|gesamt|totaal|average|mean|итого|合计|合計)\s*:?"
)
STATISTIC = re.compile(r"(?i)(median|m(in|ax)(imum)?|count|s\.?d\.?|std?\.? ?(dev)?|avg)\s*:?")
SUBTOTAL = r"(?i).+ total|sub-?total.*|total .+"
FOOTNOTE = re.compile(r"(?i)(sources?|notes?|generated|exported)\b|[*©]|\(?\d+ rows")
TWO_NUMBERS = r"-?[0-9]+(?:[.,][0-9]+)? -?[0-9]+(?:[.,][0-9]+)?"
MOST_MENDED = 20
FEWEST_SUMMED = 5  # with fewer rows, one may be the sum of the others by chance
MOST_SUMS_TRIED = 6
MOST_TOTALS = 8


@dataclass(frozen=True)
class Body:
    skipped: list[int]
    mended: dict[int, Row]
    notes: list[str]


def inspect_rows(grid: Grid, filled: pd.Series, header: Header) -> Body:
    rows, filled = grid.cells.loc[header.first_data_row :], filled.loc[header.first_data_row :]
    repeats = _repeated_headers(rows, header)
    remarks = [row for row in _remarks(rows, filled, header, repeats) if row not in repeats]
    data = filled.index[(filled > 0) & ~filled.index.isin([*repeats, *remarks])]
    reasons = {
        "where the header is repeated": repeats,
        "with a title or remark in place of data": remarks,
        "with totals in place of data": _totals(rows, data, header),
        "with too many cells, as when a text holds an unquoted separator": (
            _overlong(grid, rows, header)
        ),
    }
    notes = [
        f"Skipped {numbered('row', found)}, {reason} ({quoted(' '.join(row_at(rows, found[0])))})."
        for reason, found in reasons.items()
        if found
    ]
    if empty := int((filled == 0).sum()):
        notes.append(f"Skipped {counted(empty, 'empty row')}.")
    skipped = sorted({row for found in reasons.values() for row in found})
    kept = (filled > 0) & ~filled.index.isin(skipped)
    gappy = rows[kept & (filled < (len(filled_cells(header.cells)) or rows.shape[1]))]
    mended = _mend(gappy, header)
    if short := [row for row in _short(grid, gappy, header) if row not in mended]:
        notes.append(
            f"Too few cells in {numbered('row', short)}: the last columns were read as missing, "
            "so check that no value has slipped to the left."
        )
    if mended:
        notes.append(
            f"Split two numbers that shared a cell in {numbered('row', mended)}, "
            "and moved the cells after them to the right, into the gap."
        )
    return Body(skipped, mended, notes)


def _repeated_headers(rows: pd.DataFrame, header: Header) -> list[int]:
    named = {place: name for place, name in enumerate(header.cells, start=1) if name}
    for place, name in named.items():
        rows = rows[rows[place].str.lower() == name.lower()]
        if rows.empty:
            return []
    return rows.index.tolist() if named else []


def _remarks(
    rows: pd.DataFrame, filled: pd.Series, header: Header, repeats: list[int]
) -> list[int]:
    """Lone words in the first column, where they cannot be a row with gaps."""
    full = filled.index[filled > 1]
    if full.empty or len(full) == len(filled):
        return []
    index = next(index for index, place in enumerate(rows) if (rows[place] != "").any())
    first = rows.iloc[:, index]
    lone = first[(filled == 1) & (first != "")]
    gaps = filled.index[(filled == 0) & (filled.index > full[-1])]
    footer = gaps[0] if len(gaps) else float("inf")
    titles = {repeat - step for repeat in repeats for step in (1, 2)}
    return [
        row
        for row, cell in zip(lone.index.tolist(), lone.tolist(), strict=True)
        if (row in titles or row > footer or REMARK.match(cell))
        or (row > full[-1] and FOOTNOTE.match(cell))
        or (index in header.typed and is_word(cell))
    ]


def _totals(rows: pd.DataFrame, data: pd.Index, header: Header) -> list[int]:
    """Closing totals, known by their label or their sums, and the subtotals of a grand total."""
    totals = _labelled_totals(rows, data[-MOST_TOTALS:].tolist())
    if not totals:
        return [int(data[-1])] if _ends_in_sums(rows, data, header) else []
    row = row_at(rows, totals[-1])
    label = filled_cells(row)[0]
    if not label.lower().startswith("grand"):
        return totals
    labels = rows[row.index(label) + 1]
    parts = labels[labels.str.fullmatch(SUBTOTAL)]
    # A name that comes again is a category, such as a brand, unless it sums up another one.
    of_group = parts.str.replace("(?i) ?total:?$", "", regex=True).isin(labels[labels != ""])
    parts = parts[~parts.duplicated(keep=False) | of_group | parts.str.match("(?i)sub-?total")]
    return sorted({*totals, *parts.index.tolist()})


def _ends_in_sums(rows: pd.DataFrame, data: pd.Index, header: Header) -> bool:
    """Whether the last row has a label of its own, or none, and adds up the rows above it."""
    if len(data) <= FEWEST_SUMMED:
        return False
    row = row_at(rows, data[-1])
    first = next((index for index, cell in enumerate(row) if cell or header.cells[index]), 0)
    label = row[first]
    if is_value(label) or (label and (rows[first + 1] == label).sum() > 1):
        return False
    summed = [index for index in header.typed if is_value(row[index])]
    sums = sum(_is_summed(rows[index + 1][data]) for index in summed[-MOST_SUMS_TRIED:])
    one_will_do = len(header.typed) == 1 or len(filled_cells(row)) == 1 or TOTAL.match(label)
    return sums >= (1 if one_will_do else 2)


def _is_summed(text: pd.Series) -> bool:
    sample = text.tail(20).tolist()
    numbers = to_numbers(text, proven_decimal(sample, text) or ".", common_unit(sample))
    parts, last = numbers.iloc[:-1].dropna(), numbers.iloc[-1]
    enough = np.count_nonzero(parts) >= FEWEST_SUMMED and abs(last) > parts.abs().max()
    return bool(enough and np.isclose(parts.sum(), last, rtol=1e-4, atol=0))


def _labelled_totals(rows: pd.DataFrame, last: list[int]) -> list[int]:
    """Closing rows labelled "Total", unless that is one of the column's categories."""
    totals: list[int] = []
    statistics: list[int] = []
    for number in reversed(last):
        row = row_at(rows, number)
        label = filled_cells(row)[0]
        is_total = TOTAL.fullmatch(label)
        if not (is_total or STATISTIC.fullmatch(label)):
            break
        if (rows[row.index(label) + 1] == label).sum() > 1:
            break
        (totals if is_total else statistics).insert(0, number)
    # Max is also a person, and SD a state: only the company they keep makes them statistics.
    if len(statistics) == 1 and totals and statistics[0] < totals[0]:
        return totals
    return sorted(totals + statistics) if totals else []


def _overlong(grid: Grid, rows: pd.DataFrame, header: Header) -> list[int]:
    """The rows that run past the header's end. If all do alike, names are missing instead."""
    if header.cells[-1] or rows.empty:
        return []
    widths = grid.widths[rows.index[(rows != "").any(axis=1)]]
    if widths.empty:
        return []
    expected = grid.widths[header.row] if header.row else widths.mode().max()
    beyond = rows.index[(rows.iloc[:, expected:] != "").any(axis=1)].tolist()
    if len(beyond) <= max(1, len(widths) // 5):
        return beyond
    if widths.nunique() == 1 or not header.row:
        return []
    raise TableError(
        f"The header has {counted(expected, 'cell')} but there are more in "
        f"{numbered('row', beyond)}; put quotation marks around values that hold the separator."
    )


def _short(grid: Grid, gappy: pd.DataFrame, header: Header) -> list[int]:
    """The rows that end before the last named column."""
    named = [place for place, name in enumerate(header.cells, start=1) if name]
    last = named[-1] if named else gappy.shape[1]
    ends_empty = gappy.index[gappy[last] == ""]
    if ends_empty.empty:
        return []
    return ends_empty[
        grid.widths[ends_empty] < (last if named else grid.widths.mode().max())
    ].tolist()


def _mend(gappy: pd.DataFrame, header: Header) -> dict[int, Row]:
    """Rows that lost a separator: two numbers share a cell, and a later cell is empty."""
    mended = {}
    for index in header.typed if len(gappy) else []:
        joined = gappy.index[gappy[index + 1].str.fullmatch(TWO_NUMBERS)]
        for number in joined[: MOST_MENDED + 1].tolist():
            row = row_at(gappy, number)
            gaps = [at for at in range(index + 1, len(row)) if not row[at] and header.cells[at]]
            if gaps and not is_value(row[index]):
                del row[gaps[0]]
                mended[number] = [*row[:index], *row[index].split(), *row[index + 1 :]]
    return mended if len(mended) <= MOST_MENDED else {}
