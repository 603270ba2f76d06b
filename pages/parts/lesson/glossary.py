"""The glossary. Every term that a step shows anywhere can be tapped on that step."""

import re
import tomllib
from functools import lru_cache
from typing import NamedTuple

from pages.parts.draw.markup import EMPTY, Markup, h
from pages.parts.lesson.controls import card
from pages.parts.lesson.course import DATA


class Term(NamedTuple):
    name: str
    meaning: str
    step: str = ""  # the id of the step that explains it
    also: tuple[str, ...] = ()
    sheet: bool = False

    @property
    def id(self) -> str:
        return "term-" + self.name.replace(" ", "-")


TERMS = tuple(
    Term(name, **entry | {"also": tuple(entry.get("also", ()))})
    for name, entry in tomllib.loads((DATA / "glossary.toml").read_text("utf-8")).items()
)
_BY_SPELLING = {form.lower(): term for term in TERMS for form in (term.name, *term.also)}
_SPELLINGS = "|".join(map(re.escape, sorted(_BY_SPELLING, key=len, reverse=True)))
_TERM = re.compile(rf"(?<![\w-])({_SPELLINGS})s?(?![\w-])", re.IGNORECASE)
_TEXT = re.compile(r">([^<]*[^\W\d][^<]*)")
# A link or a button cannot hold another button, and code is not prose.
_PARTS = re.compile(r"(<a\b.*?</a>|<button\b.*?</button>|<code\b.*?</code>|<[^>]*>)")


@lru_cache(maxsize=8192)
def _terms_in_text(text: str) -> frozenset[Term]:
    return frozenset(_BY_SPELLING[spelling.lower()] for spelling in _TERM.findall(text))


def terms_in(markup: Markup) -> tuple[Term, ...]:
    """In the glossary's order."""
    found = frozenset().union(*map(_terms_in_text, set(_TEXT.findall(f">{markup}"))))
    return tuple(term for term in TERMS if term in found)


def _button(term: Term, shown: str) -> Markup:
    return h.button["term"](shown, type="button", popovertarget=term.id)


@lru_cache(maxsize=1024)
def tappable(words: Markup) -> Markup:
    """Our own prose, with the first mention of each term as a button. The step must show `cards`."""
    seen: set[Term] = set()

    def first_mention(match: re.Match[str]) -> str:
        term = _BY_SPELLING[match[1].lower()]
        if term in seen:
            return match[0]
        seen.add(term)
        return _button(term, match[0])

    parts = _PARTS.split(str(words))
    marked = (part if part[:1] == "<" else _TERM.sub(first_mention, part) for part in parts)
    return Markup("".join(marked))


@lru_cache(maxsize=256)
def cards(terms: tuple[Term, ...]) -> Markup:
    """A row of these terms, and the card that each of their buttons opens."""
    if not terms:
        return EMPTY
    buttons = ((" ", _button(term, term.name)) for term in terms)
    meanings = (card(term.id, h.b(term.name), term.meaning) for term in terms)
    return h.div["words"](h.p["note"](h.b("Words on this step:"), buttons), meanings)
