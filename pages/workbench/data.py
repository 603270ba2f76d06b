"""The Data step: what was read, and the means to correct it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from labs.tables import ENCODINGS, SEPARATORS, Repair, Table
from labs.tables.cells import ENCODING_NOTE
from labs.tables.matrix import as_labels
from labs.workbench.examples import EXAMPLES
from labs.workbench.source import Opened
from pages.parts.draw.markup import EMPTY, Markup, h, join
from pages.parts.draw.picture import sets
from pages.parts.draw.table import row, scrolling, table
from pages.parts.draw.words import count, listed
from pages.parts.host import state
from pages.parts.lesson.controls import action
from pages.workbench.desk import Desk
from pages.workbench.pieces import bench, menu, pick, text

DECIMALS = {".": "A point: 1,234.5", ",": "A comma: 1.234,5"}
DATE_ORDERS = {True: "Day first: 31/12", False: "Month first: 12/31"}
LAST_HEADER_ROW = 1_000
KINDS = {"number": "Number", "category": "Category", "date": "Date", "ignored": "Left out"}
FIRST_ROWS = 8


def show(desk: Desk) -> Markup:
    if not (opened := desk.opened):
        return bench(_reading_controls(desk))
    shown = bench(_reading_controls(desk), report(desk), _columns(desk, opened))
    return shown + _first_rows(opened.table)


def _read_with(desk: Desk, option: str, value: Any) -> None:
    desk.chosen.reading = replace(desk.chosen.reading, **{option: value})


def _include(desk: Desk, option: str, word: str, wanted: bool = True) -> None:
    words = {*getattr(desk.chosen.reading, option)} - {word}
    _read_with(desk, option, tuple(sorted(words | {word} if wanted else words)))


def _reading_controls(desk: Desk) -> Iterator[Markup]:
    read = desk.opened and desk.opened.table

    def option(label: str, name: str, choices: Mapping[Any, str]) -> Markup:
        guess = "Guessed: please check" if read and name in read.ambiguous else "Detected"
        keep = partial(_read_with, desk, name)
        return pick(label, {None: guess, **choices}, getattr(desk.chosen.reading, name), keep)

    yield _missing_words(desk)
    yield option("Decimal mark", "decimal", DECIMALS)
    yield option("Dates", "day_first", DATE_ORDERS)
    rows = {number: f"Row {number}" for number in range(1, LAST_HEADER_ROW + 1)}
    yield option("Header row", "header_row", {0: "No header", **rows})
    if not (read and read.sheets):
        marks = {mark: name.capitalize() for mark, name in SEPARATORS.items()}
        yield option("Separator", "separator", marks)
        yield option("Encoding", "encoding", {name: name.replace("_", "-") for name in ENCODINGS})


def _missing_words(desk: Desk) -> Markup:
    def add(sent: state.Sent) -> None:
        if word := sent["word"].strip():
            _include(desk, "missing", word)

    def remover(word: str) -> Markup:
        remove, name = partial(_include, desk, "missing", word, False), f"Remove {word}"
        return action((text(word, 24), " ×"), remove, name, aria_label=name)

    box = h.input(type="text", name="word", placeholder="A word or a number", maxlength=100)
    return h.form["row-of missing"](
        h.label["field"](h.span("Also means missing"), box),
        h.button("Add"),
        h.div["pills"](map(remover, desk.chosen.reading.missing))
        if desk.chosen.reading.missing
        else None,
        **state.on("missing", add),
    )


def _remarks(desk: Desk, read: Table) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The notes and the warnings."""
    if desk.answered and desk.dataset:
        return (*read.notes, *desk.dataset.notes), desk.dataset.warnings
    return read.notes, ()


def glance(desk: Desk) -> Markup:
    """The size of the table, and a way to its notes that is in view on every step."""
    if not desk.opened:
        return EMPTY
    rows, columns = desk.opened.table.frame.shape
    notes, warnings = _remarks(desk, desk.opened.table)
    found = [
        count(len(each), noun) for each, noun in ((warnings, "warning"), (notes, "note")) if each
    ]
    return h.button["glance quiet"](
        h.span(f"{count(rows, 'row')}, {count(columns, 'column')} "),
        h.b(listed(found)) if found else h.span("read as it is"),
        **sets(step="data"),
    )


def encodings(desk: Desk, chosen: str | None) -> Markup:
    """A menu of the same words of the file in each encoding."""

    def choose(sent: state.Sent) -> None:
        if sent["preview"] in ENCODINGS:
            _read_with(desk, "encoding", sent["preview"])

    previews = desk.source.previews if desk.source else {}
    options = {} if chosen in previews else {"": "Choose the line that reads right"}
    options |= {name: f"{name.replace('_', '-')}: {words}" for name, words in previews.items()}
    drawn = menu("preview", "Encoding, with a preview", options, chosen or "")
    return h.span["encodings"](drawn, **state.on("preview", choose))


def report(desk: Desk) -> Markup:
    """Everything that was skipped, changed or left out, and what could flatter the scores."""
    if not desk.opened:
        return EMPTY
    read = desk.opened.table
    notes, warnings = _remarks(desk, read)
    repairs, encoding = {each.note for each in read.repairs}, read.recipe["encoding"]
    items = [
        *(h.li["warning"](h.b("Take care."), " ", each) for each in warnings),
        *(_repair(desk, each) for each in read.repairs),
        *(
            h.li(note, note == ENCODING_NOTE.format(encoding) and encodings(desk, encoding))
            for note in notes
            if note not in repairs
        ),
    ]
    offers = (
        action(f"Treat {code} as missing", partial(_include, desk, "missing", code))
        for code in read.suspect_codes
    )
    about = "" if desk.uploaded else EXAMPLES[desk.chosen.example].about
    opening = h.p(h.b(_summary(read)), " ", about, not notes and " Nothing was skipped or changed.")
    return h.div["report"](opening, h.ul(items) if items else None, offers)


def _summary(read: Table) -> str:
    rows, columns = read.frame.shape
    sheet = f", sheet “{read.sheet}”" if read.sheet else ""
    return f"Read {count(rows, 'row')} and {count(columns, 'column')} from {read.filename}{sheet}."


def _repair(desk: Desk, repair: Repair) -> Markup:
    undone = repair.key in desk.chosen.reading.undo
    word, change = "Redo" if undone else "Undo", partial(_include, desk, "undo", repair.key)
    name = f"{word}: {repair.note}"
    button = action(word, partial(change, not undone), name, aria_label=name)
    return h.li(join(h.b("Undone: "), h.s(repair.note)) if undone else repair.note, " ", button)


def _cells(column: pd.Series) -> list[Markup]:
    gap = h.span["note"]("missing")
    return [gap if pd.isna(label) else text(label, 24) for label in as_labels(column)]


def _columns(desk: Desk, opened: Opened) -> Markup:
    """A line for each column, with a menu of what it can be used as."""

    def change(sent: state.Sent) -> None:
        kinds = dict(desk.chosen.question.kinds)
        for place, (name, profile) in enumerate(opened.profiles.items()):
            kind = next((each for each in profile.kinds if each == sent.get(str(place))), None)
            if kind == profile.role.kind:
                kinds.pop(name, None)
            elif kind:
                kinds[name] = kind
        desk.chosen.question = replace(desk.chosen.question, kinds=kinds)

    asked, head, rows = opened.settle(desk.chosen.question), opened.table.frame.head(3), []
    for place, (name, profile) in enumerate(opened.profiles.items()):
        options: dict[str, str] = {kind: KINDS[kind] for kind in profile.kinds}
        use = menu(place, f"Use of {name}", options, asked.kinds.get(name, profile.role.kind))
        values = join(*_cells(head[name]), between=" · ")
        counts = f"{profile.gaps:,}", f"{profile.distinct:,}"
        rows.append(
            row(text(name), h.b("Target") if name == asked.target else use, *counts, values)
        )
    drawn = table(["Column", "Used as", "Missing", "Different", "First values"], rows, "data uses")
    to = state.on(f"uses {state.fingerprint(*opened.profiles)}", change)
    return h.div(scrolling("Columns", drawn, kind="tall"), **to)


def _first_rows(read: Table) -> Markup:
    head = read.frame.head(FIRST_ROWS)
    cells = zip(read.file_rows.tolist(), *(_cells(head[name]) for name in head), strict=False)
    drawn = table(["Row in file", *map(text, head)], (row(*each) for each in cells), "data rows")
    return h.p["caption"]("The first rows, as read") + scrolling("First rows", drawn)
