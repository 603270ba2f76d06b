"""Export, import and reset, and what to say when the browser cannot keep progress."""

from collections.abc import Callable
from dataclasses import dataclass

from labs.coding.stages import STAGES
from labs.progress import MOST_BYTES, ProgressError, brought, latest_drafts, read, write
from pages.parts.draw.icons import icon
from pages.parts.draw.markup import EMPTY, Markup, h
from pages.parts.draw.words import count
from pages.parts.host import progress, state
from pages.parts.host.progress import Ledger, Sitting
from pages.parts.lesson import controls

EXPORTED, UNREAD = "forest-lab-progress.json", "forest-lab-unread.json"
FAULTS = {
    "blocked": "This browser does not let the page store anything.",
    "full": "This browser’s storage for the page is full.",
}
AT_RISK = (
    "This browser has not agreed to keep your progress, and may delete it after a week away. An "
    "exported file is safe."
)
TWO_DRAFTS = "In “{}”, the editor holds {} later draft, and {} is under “Earlier drafts”."
KEPT = "This browser has agreed to keep your progress until you clear its data."


@dataclass
class _Said:
    sentence: str = ""


def warning(book: Ledger) -> Markup:
    if book.refusal:
        trouble = f"The progress stored in this browser {book.refusal}. It has been left as it is."
    else:
        trouble = FAULTS.get(book.fault, "")
    advice = "What you do now lasts until you close or reload this tab. Export it under Progress."
    return h.p["trouble"](f"{trouble} {advice}", role="alert") if trouble else EMPTY


@dataclass
class _Exported:
    latest: int = 0  # the sitting's, at the time


def _export(book: Ledger, label: str) -> Markup:
    def text() -> str:
        state.kept(_Exported).latest = state.kept(Sitting).latest
        return write(book.events)

    return _download(label, EXPORTED, text)


def offer(book: Ledger) -> Markup:
    """Under every step, while this sitting has work that only the browser holds."""
    if book.lasting or state.kept(Sitting).latest <= state.kept(_Exported).latest:
        return EMPTY
    risk = h.p(h.b("Stopping for today? "), AT_RISK)
    return h.div["offer"](risk, _export(book, "Export my progress"))


def tools(book: Ledger) -> Markup:
    buttons = (
        _export(book, "Export"),
        book.refusal and _download("Download the stored text", UNREAD, lambda: book.refused_text),
        controls.upload("Import", MOST_BYTES, lambda file: _say(_import(file))),
        controls.dialog((icon("reset"), "Reset"), "Reset your progress", _last_chance),
    )
    return h.div["storage"](
        h.h2("It stays in this browser"),
        h.p(
            "There is no account. To carry your progress to another browser, export it here and "
            "import it there. An import adds to what is already here."
        ),
        h.p(KEPT if book.lasting else AT_RISK) if book.events else None,
        h.div["row-of"](buttons),
        h.p["said"](state.kept_until_input(_Said).sentence, role="status"),
    )


def _download(label: str, filename: str, text: Callable[[], str]) -> Markup:
    def save() -> None:
        state.download(filename, text().encode(errors="backslashreplace"))

    return controls.action((icon("download"), label), save, label)


def _last_chance() -> Markup:
    warned = h.p("This erases all progress in this browser, and cannot be undone.")
    return warned + h.p(controls.action("Erase my progress", _erase))


def _say(sentence: str) -> None:
    state.kept_until_input(_Said).sentence = sentence


def _import(file: controls.Upload) -> str:
    """What came of it."""
    if file.refusal:
        return f"{file.refusal} Nothing was changed."
    try:
        events = read(file.data)
    except ProgressError as error:
        return f"That file {error}. Nothing was changed."
    book = progress.ledger()
    before, new = latest_drafts(book.events), brought(book.events, events)
    if new:
        book.add(new)
    taken = sum(each in new or each._replace(kind="kept") in new for each in events)
    entries = count(taken, "new entry", "new entries")
    said = [f"Imported {entries} of {len(events):,} in the file."]
    for stage, theirs in latest_drafts(events).items():
        if stage in STAGES and before.get(stage, theirs).given != theirs.given:
            whose = ("the file’s", "yours") if theirs in new else ("your", "the file’s")
            said.append(TWO_DRAFTS.format(STAGES[stage].name, *whose))
    return " ".join(said)


def _erase() -> None:
    progress.erase()
    _say("Your progress has been erased.")
