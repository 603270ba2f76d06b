"""The Data step: what was read, and the means to correct it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from labs.tables import ENCODINGS, SEPARATORS, Kind, Repair, Table
from labs.tables.cells import ENCODING_NOTE
from labs.tables.matrix import as_labels
from labs.tables.roles import natural_kind
from labs.tables.source import Opened, Reading
from labs.workbench.examples import EXAMPLES
from pages.parts.draw.markup import EMPTY, Markup, h, join, sets
from pages.parts.draw.table import row, scrolling, table
from pages.parts.draw.words import count, listed
from pages.parts.host import state
from pages.parts.lesson.controls import action
from pages.workbench.choices import Choices
from pages.workbench.desk import Work
from pages.workbench.pieces import bench, menu, pick, text, use_as

DECIMALS = {".": "A point: 1,234.5", ",": "A comma: 1.234,5"}
DATE_ORDERS = {True: "Day first: 31/12", False: "Month first: 12/31"}
LAST_HEADER_ROW = 1_000
KINDS: dict[Kind, str] = {"number": "Number", "date": "Date", "category": "Category"}
KINDS["ignored"] = "Left out"
FIRST_ROWS = 8


def show(work: Work) -> Markup:
    if not (opened := work.opened):
        return EMPTY
    controls = (
        _missing_words(work),
        _option(work, "Decimal mark", "decimal", DECIMALS),
        _option(work, "Dates", "day_first", DATE_ORDERS),
        layout_options(work),
    )
    read = work.dataset.table if work.dataset else opened.table
    return bench(controls, report(work), _columns(work, opened, read)) + _first_rows(read)


def _read_with(work: Work, option: str, value: Any) -> None:
    work.choices.ask(reading=replace(work.choices.reading, **{option: value}))


def _include(work: Work, option: str, word: str, wanted: bool = True) -> None:
    words = {*getattr(work.choices.reading, option)} - {word}
    _read_with(work, option, tuple(sorted(words | {word} if wanted else words)))


def _option(work: Work, label: str, name: str, choices: Mapping[Any, str]) -> Markup:
    doubt = work.opened and name in work.opened.table.ambiguous
    options = {None: "Guessed: please check" if doubt else "Detected", **choices}
    chosen = getattr(work.choices.reading, name)
    return pick(label, options, chosen, partial(_read_with, work, name))


def sheet_menu(work: Work) -> Markup:
    read, file = work.opened.table if work.opened else None, work.choices.file
    if len(sheets := read.sheets if read else work.last.sheets) < 2:
        return EMPTY
    names = {name: name for name in sheets}
    shown = work.choices.reading.sheet or (read and read.sheet) or sheets[0]
    return pick("Sheet", names, shown, lambda sheet: Choices(file, reading=Reading(sheet)).ask())


def layout_options(work: Work) -> Iterator[Markup]:
    """The options that can make an unreadable file readable."""
    whose = "" if work.opened else " of that file"
    rows = {number: f"Row {number}" for number in range(1, LAST_HEADER_ROW + 1)}
    yield _option(work, f"Header row{whose}", "header_row", {0: "No header", **rows})
    if not (work.opened.table.sheets if work.opened else work.last.sheets):
        marks = {mark: name.capitalize() for mark, name in SEPARATORS.items()}
        yield _option(work, f"Separator{whose}", "separator", marks)
        names = {name: name.replace("_", "-") for name in ENCODINGS}
        yield _option(work, f"Encoding{whose}", "encoding", names)


def _missing_words(work: Work) -> Markup:
    def add(sent: state.Sent) -> None:
        if word := sent["word"].strip():
            _include(work, "missing", word)

    def remover(word: str) -> Markup:
        remove, name = partial(_include, work, "missing", word, False), f"Remove {word}"
        return action((text(word, 24), " ×"), remove, name, aria_label=name)

    box = h.input(type="text", name="word", placeholder="A word or a number", maxlength=100)
    words = work.choices.reading.missing
    return h.form["row-of missing"](
        h.label["field"](h.span("Also means missing"), box),
        h.button("Add"),
        h.div["pills"](map(remover, words)) if words else None,
        **state.on("missing", add),
    )


def _notes(work: Work) -> list[str]:
    parts = work.opened and work.opened.table, work.dataset
    return [note for part in parts if part for note in part.notes]


def glance(work: Work) -> Markup:
    """The size of the table, and a way to its notes that is in view on every step."""
    if not work.opened:
        return EMPTY
    remarks = {"warning": work.dataset.warnings if work.dataset else (), "note": _notes(work)}
    found = [count(len(each), noun) for noun, each in remarks.items() if each]
    return h.button["glance quiet"](
        h.span(_size(work.opened.table, ", "), " "),
        h.b(listed(found)) if found else h.span("read as it is"),
        **sets(step="data"),
    )


def encodings(work: Work, chosen: str | None) -> Markup:
    """A menu of the same words of the file in each encoding."""

    def choose(sent: state.Sent) -> None:
        if sent["preview"] in ENCODINGS:
            _read_with(work, "encoding", sent["preview"])

    previews = work.source.previews if work.source else {}
    options = {} if chosen in previews else {"": "Choose the line that reads right"}
    options |= {name: f"{name.replace('_', '-')}: {words}" for name, words in previews.items()}
    drawn = menu("preview", "Encoding, with a preview", options, chosen or "")
    return h.span["encodings"](drawn, **state.on(f"preview {bool(work.opened)}", choose))


def report(work: Work) -> Markup:
    """Everything that was skipped, changed or left out, and what could flatter the scores."""
    if not work.opened:
        return EMPTY
    read, notes, warnings = work.opened.table, _notes(work), work.dataset and work.dataset.warnings
    repairs, encoding = {each.note for each in read.repairs}, read.recipe["encoding"]
    items = [h.li["warning"](h.b("Take care."), " ", each) for each in warnings or ()]
    items += [_repair(work, each) for each in read.repairs]
    for note in (note for note in notes if note not in repairs):
        previews = note == ENCODING_NOTE.format(encoding) and encodings(work, encoding)
        items.append(h.li(note, previews))
    offers = (
        action(f"Treat {code} as missing", partial(_include, work, "missing", code))
        for code in read.suspect_codes
    )
    about = "" if work.choices.uploaded else EXAMPLES[work.choices.file].about
    sheet = f", sheet “{read.sheet}”" if read.sheet else ""
    size = f"Read {_size(read, ' and ')} from {read.filename}{sheet}."
    opening = h.p(h.b(size), " ", about, not notes and " Nothing was skipped or changed.")
    return h.div["report"](opening, h.ul(items) if items else None, offers)


def _size(read: Table, between: str) -> str:
    return between.join(map(count, read.frame.shape, ("row", "column")))


def _repair(work: Work, repair: Repair) -> Markup:
    undone = repair.key in work.choices.reading.undo
    word, change = "Redo" if undone else "Undo", partial(_include, work, "undo", repair.key)
    name = f"{word}: {repair.note}"
    button = action(word, partial(change, not undone), name, aria_label=name)
    return h.li(join(h.b("Undone: "), h.s(repair.note)) if undone else repair.note, " ", button)


def _cells(column: pd.Series) -> list[Markup]:
    gap = h.span["note"]("missing")
    return [gap if pd.isna(label) else text(label, 24) for label in as_labels(column)]


def _columns(work: Work, opened: Opened, read: Table) -> Markup:
    """A line for each column, with a menu of what it can be used as."""

    def change(sent: state.Sent) -> None:
        places = enumerate(opened.roles)
        kinds = {name: kind for at, name in places for kind in KINDS if kind == sent.get(str(at))}
        use_as(work.choices, kinds)

    asked, head, rows = opened.settle(work.choices.question), read.frame.head(3), []
    kinds = dict(asked.kinds)
    for place, (name, role) in enumerate(opened.roles.items()):
        # Only text can become numbers or dates.
        barred = {"number": "date", "date": "number"}.get(natural_kind(opened.table.frame[name]))
        options = {str(kind): words for kind, words in KINDS.items() if kind != barred}
        uses = menu(place, f"Use of {name}", options, kinds.get(name, role.kind))
        use = h.b("Target") if name == asked.target else uses
        counts = (f"{each:,}" for each in opened.counts[name])
        values = join(*_cells(head[name]), between=" · ")
        rows.append(row(text(name), use, *counts, values))
    drawn = table(["Column", "Used as", "Missing", "Different", "First values"], rows, "data uses")
    to = state.on(f"uses {state.fingerprint(*opened.roles)}", change)
    return h.div(scrolling("Columns", drawn, kind="tall"), **to)


def _first_rows(read: Table) -> Markup:
    head = read.frame.head(FIRST_ROWS)
    cells = zip(read.file_rows.tolist(), *(_cells(head[name]) for name in head), strict=False)
    drawn = table(["Row in file", *map(text, head)], (row(*each) for each in cells), "data rows")
    return h.p["caption"]("The first rows, as read") + scrolling("First rows", drawn)
