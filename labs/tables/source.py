"""A file, the learner's corrections to how it is read, and a look at each of its columns."""

import io
import re
import zipfile
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import cast

from .cells import ENCODINGS, SEPARATORS
from .dataset import Dataset, prepare
from .limits import MAX_UNPACKED_BYTES
from .reading import Table, read_table
from .roles import Kind, Role, Task, guess_roles, guess_task
from .target import guess_target

Label = str | int | float | bool | None
PREVIEW_BYTES = 40
SAMPLED = 101  # one byte in this many is looked at, to count the cells
# What reading takes at its peak, with a copy of the result: for a cell, a byte of text and one of XML.
CELL_BYTES, TEXT_BYTES, XML_BYTES = 40, 10, 5


@dataclass(frozen=True, eq=False, repr=False)
class Source:
    filename: str
    data: bytes

    @cached_property
    def bytes_to_read(self) -> int:
        """An estimate that takes no time to make."""
        with (
            suppress(zipfile.BadZipFile, ValueError, NotImplementedError),
            zipfile.ZipFile(io.BytesIO(self.data)) as book,
        ):
            unpacked = sum(part.file_size for part in book.infolist())
            return XML_BYTES * min(unpacked, MAX_UNPACKED_BYTES)
        sample = self.data[::SAMPLED]
        cells = SAMPLED * sum(sample.count(mark.encode()) for mark in (*SEPARATORS, "\n"))
        return CELL_BYTES * cells + TEXT_BYTES * len(self.data)

    @cached_property
    def previews(self) -> dict[str, str]:
        """The first words with a letter beyond ASCII, as each encoding reads them."""
        found = re.search(rb"[\x80-\xff]", self.data)
        at = found.start() if found else 0
        start = max(self.data.rfind(b"\n", 0, at) + 1, at - PREVIEW_BYTES // 4)
        words = self.data[start : start + PREVIEW_BYTES]
        return {name: " ".join(words.decode(name, "replace").split()) for name in ENCODINGS}


@dataclass(frozen=True, repr=False)
class Reading:
    """The options of `read_table`. None leaves one to be guessed."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None
    decimal: str | None = None
    day_first: bool | None = None
    missing: tuple[str, ...] = ()
    undo: tuple[str, ...] = ()


@dataclass(frozen=True, repr=False)
class Question:
    """What to predict, and from what. Whatever it leaves open is guessed."""

    target: str | None = None
    task: Task | None = None
    kinds: tuple[tuple[str, Kind], ...] = ()
    relabel: tuple[tuple[Label, Label], ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Opened:
    """A table, and what takes too long to work out about its columns for every view."""

    table: Table
    roles: dict[str, Role]
    tasks: dict[str, Task]  # if that column were the target
    counts: dict[str, tuple[int, int]]  # of missing cells, and of different values
    likely_target: str

    def settle(self, question: Question) -> Question:
        """The question with its guesses filled in, less any column that this table lacks."""
        kinds = tuple(pair for pair in dict(question.kinds).items() if pair[0] in self.roles)
        if question.target not in (None, *self.roles):
            question = Question()
        target = question.target or self.likely_target
        return Question(target, question.task or self.tasks[target], kinds, question.relabel)


def open_source(source: Source, reading: Reading) -> Opened:
    table = read_table(source.data, source.filename, **asdict(reading))
    roles = guess_roles(frame := table.frame)
    tasks = {name: guess_task(frame[name]) for name in roles}
    counts = {name: (len(frame) - frame[name].count(), frame[name].nunique()) for name in roles}
    return Opened(table, roles, tasks, counts, guess_target(frame, roles))


def prepare_alone(table: Table, question: Question) -> Dataset:
    """`prepare`, less a table that it has not changed, which another process need not send back."""
    dataset = prepare(table, **asdict(question))
    return replace(dataset, table=cast(Table, None)) if dataset.table is table else dataset
