"""The editor, and what the learner's progress holds of each stage."""

from functools import partial

from labs.coding.stages import LONGEST_DRAFT, STAGES, Stage
from labs.progress import Event, latest_drafts, now
from pages.parts.draw.fields import AS_TYPED
from pages.parts.draw.markup import Markup, h
from pages.parts.host import progress, state

KEYS = "Tab indents. To leave the editor, press Esc and then Tab. Ctrl+Enter or ⌘+Enter runs."
UNSAVED = "This browser cannot save your drafts. Download the file below before you leave."


def texts() -> dict[str, str]:
    latest = latest_drafts(progress.ledger().events)
    return {name: draft.given for name, draft in latest.items() if name in STAGES}


def _kept() -> list[Event]:
    return [each for each in progress.ledger().events if each.kind == "kept"]


def best() -> dict[str, str]:
    """Each stage's last passing draft or, if it has none, its latest."""
    return texts() | {each.subject: each.given for each in _kept() if each.right}


def keep_passing(stage: str, text: str) -> None:
    passing = [each for each in _kept() if each.subject == stage and each.right]
    if len(text) <= LONGEST_DRAFT and not (passing and passing[-1].given == text):
        at = max(now(), passing[-1].at + 1 if passing else 0)
        progress.ledger().add([Event(at, "kept", stage, True, text)])


def passed() -> set[str]:
    return {each.subject for each in progress.ledger().events if each.kind == "code" and each.right}


def _next_moment(stage: Stage) -> int:
    """After the last draft, even if that came from a machine whose clock is ahead."""
    last = latest_drafts(progress.ledger().events).get(stage.id)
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
        **AS_TYPED,
        aria_label=f"Your code for {stage.name}",
        aria_describedby="keys",
        data_stage=stage.id,
        data_longest=LONGEST_DRAFT,
        data_at=_next_moment(stage),
        **state.on(f"draft {stage.id}", partial(_keep, stage)),
    )
    tools = h.div["edits"](
        h.button["quiet"]("⇥ Indent", data_edit="indent"),
        h.button["quiet"]("⇤ Unindent", data_edit="unindent"),
        h.button["quiet"]("Undo", data_edit="undo"),
        h.button["quiet"]("Start again", data_edit="put", data_text=stage.starter),
    )
    return h.div["editor"](
        tools,
        h.div["lines"](h.pre(aria_hidden=True, data_own=True), box),
        h.p["note"](KEYS, id="keys"),
        h.p["trouble"](UNSAVED) if book.fault or book.refusal else None,
    )


def earlier(stage: Stage) -> Markup:
    """Each that passed or was replaced, the latest first."""
    kept = [each for each in reversed(_kept()) if each.subject == stage.id]
    passing = {each.given for each in kept if each.right}

    def entry(text: str) -> Markup:
        back = h.button("Bring it back", data_edit="put", data_text=text)
        return h.div(h.p["spread"]("Passed" if text in passing else "Set aside", back), h.pre(text))

    entries = [entry(text) for text in dict.fromkeys(each.given for each in kept)]
    title = h.summary(f"Earlier drafts: {len(entries)}, of which {len(passing)} passed")
    return h.details["earlier"](title, entries, hidden=not entries)
