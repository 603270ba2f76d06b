"""Work out how a column spells its dates."""

import re

import pandas as pd

from labs.tables.loading import to_dates

ISO = "ISO8601"
MOST_SHAPES = 200
MOST_SPELLINGS = 8

_TIME = re.compile(
    r"(?P<gap>^|,? |T)\d{1,2}:\d\d(?P<seconds>:\d\d)?(?P<fraction>\.\d+)?"
    r"(?P<half> ?[AaPp][Mm])?(?P<zone> ?(?:Z|UTC|[-+]\d\d:?\d\d))?$"
)
_ISO = re.compile(r"\d{4}-\d\d(-\d\d([ T][\d:.]+ ?(Z|[-+][\d:]+)?)?)?|\d{8}T\d{4,6}Z?")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_PART = re.compile(rf"\d+|(?:{_MONTHS})[a-z]*", re.IGNORECASE)
# A date's shape, with n for a short number, Y for a long year and M for a month's name.
_SHAPES = {
    r"Y([-/.])n\1n|Y年n月n日": "ymd",
    r"n([-/.])n\1Y|n([-/])n\2n|n\. n\. Y": "??y",
    r"n\.?[-/ ]?M\.?[-/ ]?,? ?[Yn]": "dmy",
    r"M\.?[- ]n,?[- ][Yn]": "mdy",
    r"Y[-/ ]M[-/ ]n": "ymd",
    r"M[- ]Y|n/Y": "my",
}


def spelling(cell: str, day_first: bool) -> str | None:
    """The format that a cell is written in, if it has the shape of a date or a time."""
    if len(cell) > 40:
        return None
    if _ISO.fullmatch(cell):
        return ISO
    time = _TIME.search(cell)
    if time is None:
        return _date_format(cell, day_first)
    date = _date_format(cell[: time.start()], day_first) if time.start() else ""
    return None if date is None else date + _time_format(time)


def _time_format(time: re.Match[str]) -> str:
    pieces = [time["gap"], "%I:%M" if time["half"] else "%H:%M"]
    pieces += [":%S" * bool(time["seconds"]), ".%f" * bool(time["fraction"])]
    for group, code in [("half", "%p"), ("zone", "%Z" if "UTC" in time[0] else "%z")]:
        if time[group]:
            pieces.append(" " * time[group].startswith(" ") + code)
    return "".join(pieces)


def _date_format(date: str, day_first: bool) -> str | None:
    shape = _PART.sub(lambda part: _shape(part[0]), date)
    order = next((order for form, order in _SHAPES.items() if re.fullmatch(form, shape)), None)
    if re.fullmatch(r"\d\d\.\d\d\.\d\d", date):  # with fewer digits it is a version number
        order = "??y"
    if order is None or len(_PART.findall(date)) != len(order):
        return None
    fields = iter(order.replace("??", "dm" if day_first else "md"))
    return _PART.sub(lambda part: _code(next(fields), part[0]), date)


def _shape(part: str) -> str:
    return "M" if part.isalpha() else {1: "n", 2: "n", 4: "Y"}.get(len(part), "?")


def _code(field: str, part: str) -> str:
    if part.isalpha():
        return "%b" if len(part) == 3 else "%B"
    return "%Y" if len(part) == 4 else f"%{field}"


def one_of_each_shape(text: pd.Series) -> list[str]:
    """A cell for each arrangement of digits, letters and marks, the commonest first."""
    distinct = text.drop_duplicates()
    shapes = distinct.str.replace("[0-9]", "0", regex=True).str.replace("[A-Za-z]", "a", regex=True)
    examples = distinct.groupby(shapes, sort=False).first()
    return examples[shapes.value_counts().index[:MOST_SHAPES]].tolist()


def date_formats(sample: list[str], day_first: bool) -> list[str]:
    found = dict.fromkeys(spelling(cell, day_first) for cell in sample)
    return [each for each in found if each][:MOST_SPELLINGS]


def read_both_ways(text: pd.Series, sample: list[str]) -> tuple[pd.Series, pd.Series]:
    """The column's distinct dates read day first, and read month first."""
    distinct = text.drop_duplicates()
    return (
        to_dates(distinct, date_formats(sample, day_first=True)),
        to_dates(distinct, date_formats(sample, day_first=False)),
    )
