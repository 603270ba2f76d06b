"""The questions and model answers of data/questions.toml."""

import random
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

LEVELS = {1: "Basic", 2: "Standard", 3: "Deep"}


class Point(NamedTuple):
    """Something that a full answer to the opening question says."""

    id: str
    topic: str
    text: str
    link: str
    see: str  # what the link shows


class Pitch(NamedTuple):
    asks: str
    seconds: int
    short: list[list[str]]  # sentences, each with the id of the point that it makes
    long: list[str]  # paragraphs


@dataclass(frozen=True)
class Question:
    id: str  # learners' progress holds it, so it never changes
    topic: str
    level: int
    asks: str
    right: str
    tempting: str
    others: list[str]
    answer: str
    fails: str  # why the tempting answer does
    link: str
    see: str
    points: list[str] = field(default_factory=list)
    probes: list[list[str]] = field(default_factory=list)  # each a question and its answer
    code: str = ""
    source: str = ""
    runs: list[str] = field(default_factory=list)
    retired: bool = False

    @property
    def words(self) -> str:
        """All that is said about it, right or wrong."""
        said = self.asks, self.code, *self.options(0), *self.points, self.answer, self.fails
        return " ".join(said)

    def options(self, shuffle: object) -> list[str]:
        """In an order that depends on the question and on `shuffle` alone."""
        options = [self.right, self.tempting, *self.others]
        random.Random(f"{self.id} {shuffle}").shuffle(options)
        return options


_FILE = Path(__file__).parents[2] / "data" / "questions.toml"
_BANK = tomllib.loads(_FILE.read_text(encoding="utf-8"))

TOPICS: dict[str, str] = _BANK["topics"]
PITCH = Pitch(**_BANK["pitch"])
POINTS = {each["id"]: Point(**each) for each in _BANK["point"]}
EVER_ASKED = {each["id"]: Question(**each) for each in _BANK["question"]}
QUESTIONS = {name: each for name, each in EVER_ASKED.items() if not each.retired}

_FILLERS = re.compile(r"\b(?:a|an|and|are|i|in|is|it|of|that|the|this|to)\b")


def _stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall(r"\w+", _FILLERS.sub("", text.lower()))}


def shares_a_word(typed: str, model: str) -> bool:
    """A lenient test. It stops only words about something else altogether, and never a figure."""
    return any(map(str.isnumeric, typed)) or bool(_stems(typed) & _stems(model))
