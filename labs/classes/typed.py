"""What people type, made fit to keep, or refused with a sentence."""

import unicodedata

LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"  # no look-alikes, and no vowels to spell a word with
LONGEST_NAME, LONGEST_TYPED = 60, 2**14


class Refusal(Exception):
    """Its message is a sentence for the screen."""


class Unavailable(Refusal):
    """The database is at fault, and not the request."""


def as_code(typed: str) -> str:
    """Without regard to case, spaces and dashes."""
    plain = unicodedata.normalize("NFKC", typed[:100]).upper()
    return "".join(filter(str.isalnum, plain))


def as_line(typed: str, what: str, longest: int = LONGEST_NAME, needed: bool = False) -> str:
    """`what` is such as "your name"."""
    start = typed[:LONGEST_TYPED]
    letters = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in start)
    line = " ".join("".join(letters).split())
    if needed and not line:
        raise Refusal(f"Type {what}.")
    if len(line) > longest or len(typed) > LONGEST_TYPED:
        raise Refusal(f"Shorten {what}: the limit is {longest:,} characters.")
    return line
