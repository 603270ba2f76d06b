"""CSV files in which a user's text stays text."""

import csv
import re

import pandas as pd

from .reporting import Report, unreported

ROWS_AT_ONCE = 4_000
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
NUMBER = re.compile(r"[-+]?\d+(\.\d+)?([eE][-+]?\d+)?")


def _defused(cell: object) -> object:
    """A leading apostrophe makes a spreadsheet take the cell as text."""
    risky = isinstance(cell, str) and FORMULA.match(cell) and not NUMBER.fullmatch(cell)
    return f"'{cell}" if risky else cell


def as_csv(frame: pd.DataFrame, report: Report = unreported) -> bytes:
    """UTF-8 with the mark that Excel looks for, and with no cell that it would run."""
    names, parts = [str(_defused(name)) for name in frame.columns], []
    for start in range(0, len(frame) or 1, ROWS_AT_ONCE):
        report(start / (len(frame) or 1))
        safe = frame.iloc[start : start + ROWS_AT_ONCE].set_axis(range(len(names)), axis=1)
        for place in safe.select_dtypes(exclude="number"):
            safe[place] = safe[place].map(_defused)
        header = False if start else names
        parts.append(safe.to_csv(index=False, header=header, quoting=csv.QUOTE_NONNUMERIC))
    return "".join(parts).encode("utf-8-sig")
