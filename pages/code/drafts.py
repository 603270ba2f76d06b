"""The editor, and what the learner's progress holds of each stage."""

from functools import partial

from labs.coding.stages import LONGEST_DRAFT, STAGES, Stage
from labs.progress import Event, now
from pages.parts.draw.markup import Markup, h
from pages.parts.host import progress, state

KEYS = "Tab indents. To leave the editor, press Esc and then Tab. Ctrl+Enter or ⌘+Enter runs."
UNSAVED = "This browser cannot save your drafts. Download the file below before you leave."


def _latest() -> dict[str, Event]:
    events = progress.ledger().events
    return {each.subject: each for each in events if each.kind == "draft"}


def texts() -> dict[str, str]:
    return {name: draft.given for name, draft in _latest().items() if name in STAGES}


def passed() -> set[str]:
    return {each.subject for each in progress.ledger().events if each.kind == "code" and each.right}


def _next_moment(stage: Stage) -> int:
    """After the last draft, even if that came from a machine whose clock is ahead."""
    last = _latest().get(stage.id)
    return max(now(), last.at + 1 if last else 0)


def _keep(stage: Stage, sent: state.Sent) -> None:
    text = sent["draft"]
    if text != texts().get(stage.id, stage.starter) and len(text) <= LONGEST_DRAFT:
        progress.ledger().add([Event(_next_moment(stage), "draft", stage.id, given=text)])


def editor(stage: Stage) -> Markup:
    book = progress.ledger()
    box = h.textarea(
        "\n" + texts().get(stage.id, stage.starter),  # HTML drops a first line break
        name="draft",
        readonly=not book.reported,  # or typing could replace a draft that has yet to arrive
        wrap="off",
        spellcheck="false",
        autocapitalize="off",
        autocomplete="off",
        autocorrect="off",
        aria_label=f"Your code for {stage.name}",
        aria_describedby="keys",
        data_stage=stage.id,
        data_starter=stage.starter,
        data_longest=LONGEST_DRAFT,
        data_at=_next_moment(stage),
        **state.on(f"draft {stage.id}", partial(_keep, stage)),
    )
    tools = h.div["edits"](
        h.button["quiet"]("⇥ Indent", data_edit="indent"),
        h.button["quiet"]("⇤ Unindent", data_edit="unindent"),
        h.button["quiet"]("Undo", data_edit="undo"),
        h.button["quiet"]("Start again", data_edit="restart"),
    )
    return h.div["editor"](
        tools,
        h.div["lines"](h.pre(aria_hidden=True, data_own=True), box),
        h.p["note"](KEYS, id="keys"),
        h.p["trouble"](UNSAVED) if book.fault or book.refusal else None,
    )
