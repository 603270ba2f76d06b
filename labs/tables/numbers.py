"""Work out how a column spells its numbers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import pandas as pd

from labs.tables.loading import GROUPED_NUMBER, PLAIN_NUMBER

_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺₪฿₫₱₦]|USD|EUR|GBP|CHF|INR|JPY|CNY|CAD|AUD|Rs\.?|kr\.?)"
# A letter straight after digits is usually a code (12B), so only well-known units may touch them.
_UNIT = (
    rf"{_CURRENCY}|[%‰円元]|°[CF]?|[kmµμ]?g|[kcm]?m[23]?|km/h|mph|ml|lbs?|kWh?|ms|min|[KMGT]B"
    r"|(?<= )[^\W\d_][\w/.]{0,11}"
)
_WRITTEN_NUMBER = re.compile(
    rf"[-−–+(]? *(?P<before>{_CURRENCY})? *[-−–+(]? *"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,'’]| (?=[0-9]{3}))*(?:[eE][-+]?[0-9]+)?|(?<=\D)-*)"
    rf"[-)]? *(?P<after>{_UNIT})?\)?"
)
_VALID = re.compile(f"{PLAIN_NUMBER}|{GROUPED_NUMBER}")
_EITHER_MARK = r"[^0-9]*[1-9][0-9]{0,2}[.,][0-9]{3}(?:[^0-9.,eE][^0-9]*)?"
EXACT_DIGITS = 15


def _match(cell: str) -> re.Match[str] | None:
    if len(cell) > 60:
        return None
    found = _WRITTEN_NUMBER.fullmatch(unicodedata.normalize("NFKC", " ".join(cell.split())))
    if found is None:
        return None
    digits = found["digits"]
    if not digits.strip("-"):
        return found if (found["before"] or found["after"]) and "-" in cell else None
    swapped = digits.replace(".", "'").replace(",", ".")
    return found if _VALID.fullmatch(digits) or _VALID.fullmatch(swapped) else None


def looks_like_number(cell: str) -> bool:
    return bool(_VALID.fullmatch(cell) or _match(cell))


def common_unit(sample: Sequence[str]) -> str:
    """The commonest currency sign or unit. Cells in any other will not be read as numbers."""
    matches = (_match(cell) for cell in sample if not _VALID.fullmatch(cell))
    units = Counter(found["before"] or found["after"] for found in matches if found)
    return next((unit for unit, _ in units.most_common() if unit), "")


def marked_cells(text: pd.Series) -> pd.Series:
    return text[text.str.contains(".", regex=False) | text.str.contains(",", regex=False)]


def proven_decimal(sample: Sequence[str], text: pd.Series) -> str | None:
    """The decimal mark, if the column proves one. Neither 1.234 nor 1,234 does."""
    votes = _decimal_votes(sample)
    if not votes and len(marked := marked_cells(text)):
        votes = _decimal_votes(marked[~marked.str.fullmatch(_EITHER_MARK)].head(100).tolist())
    return votes.most_common(1)[0][0] if votes else None


def _decimal_votes(cells: Sequence[str]) -> Counter[str]:
    votes: Counter[str] = Counter()
    for cell in cells:
        if ("." in cell or "," in cell) and (found := _match(cell)):
            point = bool(_VALID.fullmatch(found["digits"]))
            comma = bool(_VALID.fullmatch(found["digits"].replace(".", "'").replace(",", ".")))
            if point != comma:
                votes["." if point else ","] += 1
    return votes


def is_code(text: pd.Series) -> bool:
    """Digits that arithmetic would damage: 00123, or more of them than a float holds."""
    if not text.str.isdigit().all():
        return False
    lengths = text.str.len()
    return bool(((text.str.startswith("0") & (lengths > 2)) | (lengths > EXACT_DIGITS)).any())
