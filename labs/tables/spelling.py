"""Recognise how a cell spells a number, a date or a missing value."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import islice

import pandas as pd

from .loading import DURATION, GROUPED_NUMBER, LONGEST_VALUE, PLAIN_NUMBER


def _in_any_case(*words: str) -> frozenset[str]:
    return frozenset(form for word in words for form in (word, word.lower(), word.upper()))


MISSING = _in_any_case(
    *("", "?", "NA", "N/A", "N.A.", "NaN", "NaT", "Null", "<NA>", "\\N"),
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"),
)
# Among words these can be real answers: a discount band of "None", a rhesus factor of "-".
MISSING_AMONG_VALUES = MISSING | _in_any_case(
    *("None", "Nil", "Missing", "Unknown", "Refused", "ND", "N.D.", "-", "--", "–", "—"),
    *(".", "..", "...", "0000-00-00", "0000-00-00 00:00:00"),
    *("Inf", "+Inf", "-Inf", "Infinity", "+Infinity", "-Infinity", "∞", "-∞"),
)
ISO = "ISO8601"
EITHER_MARK = r"[^0-9]*[1-9][0-9]{0,2}[.,][0-9]{3}(?:[^0-9.,eE][^0-9]*)?"

_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺₪฿₫₱₦]|USD|EUR|GBP|CHF|INR|JPY|CNY|CAD|AUD|Rs\.?|kr\.?)"
# A letter straight after digits is usually a code (12B), so only well-known units may touch them.
_UNIT = (
    rf"{_CURRENCY}|[%‰円元]|°[CF]?|[kmµμ]?g|[kcm]?m[23]?|km/h|mph|ml|lbs?|kWh?|ms|min|[KMGT]B"
    r"|(?<= )[^\W\d_][\w/.]{0,11}"
)
_WRITTEN_NUMBER = re.compile(
    rf"(?:[<>≤≥]=?)?[-−–+(]? ?(?P<before>{_CURRENCY})? ?[-−–+(]? ?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,'’]| (?=[0-9]{3}))*+(?:[eE][-+]?[0-9]+)?|(?<=\D)-*)"
    rf"[-+)]? ?(?P<after>{_UNIT})?\)?"
)
_VALID = re.compile(f"{PLAIN_NUMBER}|{GROUPED_NUMBER}")
_TIME = re.compile(
    r"(?P<gap>^|,? |T)\d{1,2}:\d\d(?P<seconds>:\d\d)?(?P<fraction>\.\d+)?"
    r"(?P<half> ?[AaPp][Mm])?(?P<zone> ?(?:Z|UTC|[-+]\d\d:?\d\d))?$"
)
_ISO = re.compile(r"\d{4}-\d\d(-\d\d([ T][\d:.]+ ?(Z|[-+][\d:]+)?)?)?|\d{8}T\d{4,6}Z?")
_WEEKDAY = re.compile(r"(?i)(?:mon|tue|wed|thu|fri|sat|sun)([a-z]*day)?(\.?,? )")
_PART = re.compile(r"(?i)\d+|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*")
# A date's shape, with n for a short number, Y for a long year and M for a month's name.
_SHAPES = {
    r"Y([-/.])n\1n|Y年n月n日|Y[-/ ]M[-/ ]n": "ymd",
    r"n([-/.])n\1Y|n([-/])n\2n|n\. n\. Y": "??y",
    r"n\.?[-/ ]?M\.?[-/ ]?,? ?[Yn]": "dmy",
    r"M\.?[- ]n,?[- ][Yn]": "mdy",
    r"M[- ]Y|n/Y": "my",
}


def is_number(cell: str) -> bool:
    return bool(_VALID.fullmatch(cell) or _written(cell))


def is_duration(cell: str) -> bool:
    return len(cell) <= LONGEST_VALUE and bool(re.fullmatch(DURATION, cell))


def is_value(cell: str) -> bool:
    """Whether a cell is a number, a duration or a date, as opposed to a word."""
    has_digit = any(map(str.isdigit, cell[:LONGEST_VALUE]))
    return has_digit and (is_number(cell) or is_duration(cell) or bool(date_format(cell, True)))


def is_word(cell: str) -> bool:
    return cell not in MISSING_AMONG_VALUES and not is_value(cell)


def _written(cell: str) -> re.Match[str] | None:
    if len(cell) > LONGEST_VALUE:
        return None
    found = _WRITTEN_NUMBER.fullmatch(unicodedata.normalize("NFKC", " ".join(cell.split())))
    if found and not found["digits"].strip("-"):
        return found if (found["before"] or found["after"]) and "-" in cell else None
    return found if found and _possible_marks(found["digits"]) else None


def _possible_marks(digits: str) -> str:
    swapped = digits.replace(".", "'").replace(",", ".")
    return "." * bool(_VALID.fullmatch(digits)) + "," * bool(_VALID.fullmatch(swapped))


def common_unit(sample: Sequence[str]) -> str:
    """The commonest currency sign or unit. Cells in any other will not be read as numbers."""
    matches = (_written(cell) for cell in sample if not _VALID.fullmatch(cell))
    units = Counter(found["before"] or found["after"] for found in matches if found)
    return next((unit.removesuffix("s") or unit for unit, _ in units.most_common() if unit), "")


def proven_decimal(cells: Sequence[str]) -> str | None:
    """The decimal mark, if the cells prove one. Neither 1.234 nor 1,234 does."""
    written = map(_written, islice((cell for cell in cells if "." in cell or "," in cell), 20))
    votes = Counter(_possible_marks(found["digits"]) for found in written if found)
    return max(".,", key=votes.__getitem__) if votes["."] or votes[","] else None


def date_format(cell: str, day_first: bool) -> str | None:
    """The format that a cell is written in, if it has the shape of a date or a time."""
    if len(cell) > LONGEST_VALUE:
        return None
    if _ISO.fullmatch(cell):
        return ISO
    time = _TIME.search(cell)
    if time is None:
        return _day_format(cell, day_first)
    day = _day_format(cell[: time.start()], day_first) if time.start() else ""
    pieces = [time["gap"], "%I:%M" if time["half"] else "%H:%M"]
    pieces += [":%S" * bool(time["seconds"]), ".%f" * bool(time["fraction"])]
    for group, code in [("half", "%p"), ("zone", "%Z" if "UTC" in time[0] else "%z")]:
        if time[group]:
            pieces.append(" " * time[group].startswith(" ") + code)
    return None if day is None else day + "".join(pieces)


def _day_format(date: str, day_first: bool) -> str | None:
    if weekday := _WEEKDAY.match(date):
        rest = _day_format(date[weekday.end() :], day_first)
        return rest and ("%A" if weekday[1] else "%a") + weekday[2] + rest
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


def date_formats(text: pd.Series, day_first: bool) -> list[str]:
    """The formats of a column's commonest arrangements of digits, letters and marks."""
    shapes = text.str.replace("[0-9]", "0", regex=True).str.replace("[A-Za-z]", "a", regex=True)
    examples = text.groupby(shapes, sort=False).first()[shapes.value_counts().index[:200]]
    found = dict.fromkeys(date_format(cell, day_first) for cell in examples)
    return [each for each in found if each][:8]
