"""How files say that a value is missing."""

from collections.abc import Collection

import numpy as np
import pandas as pd


def _in_any_case(*words: str) -> frozenset[str]:
    return frozenset(form for word in words for form in (word, word.lower(), word.upper()))


MISSING = _in_any_case(
    *("", "?", "NA", "N/A", "N.A.", "NaN", "NaT", "Null", "<NA>", "\\N"),
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"),
)
# Among words these can be real answers: a discount band of "None", a rhesus factor of "-".
MISSING_AMONG_VALUES = MISSING | _in_any_case(
    *("None", "Nil", "Missing", "Unknown", "-", "--", "–", "—", ".", "..", "..."),
    *("0000-00-00", "0000-00-00 00:00:00"),
    *("Inf", "+Inf", "-Inf", "Infinity", "+Infinity", "-Infinity", "∞", "-∞"),
)
REGIONS = ("EU", "EMEA", "APAC", "LATAM")


def missing_words(text: pd.Series, words: Collection[str]) -> list[str]:
    """Which of the words occur in the column."""
    return sorted(text[text.isin(words)].unique())


def na_is_a_code(text: pd.Series) -> bool:
    """Among other two-letter codes or sales regions, NA is Namibia or North America."""
    others = text[~text.isin(MISSING)]
    codes = others.nunique() > 2 and others.str.fullmatch("[A-Z]{2}").all()
    return bool(codes or others.isin(REGIONS).any())


def suspect_code(numbers: pd.Series) -> int | None:
    """A repeated extreme, such as −999, that may stand for "not measured"."""
    values = numbers.dropna().to_numpy()
    if not len(values):
        return None
    for extreme in (values.min(), values.max()):
        low = extreme in (-9, -99, -999, -9999, -99999, -100, -200)
        if not (low or extreme in (999, 9999, 99999, 999999)):
            continue
        rest = values[values != extreme]
        if len(values) - len(rest) > 1 and len(rest) > 1:
            far_off = np.abs(rest - extreme).min() > np.ptp(rest) > 0
            if far_off or (low and rest.min() >= 0):
                return int(extreme)
    return None
