"""Recall first: answer with nothing in sight, then tick the key points that the answer made."""

from collections.abc import Callable, Mapping

from labs.interview.bank import shares_a_word
from pages.interview.desk import Attempt
from pages.parts.draw.markup import Child, Markup, h, prose
from pages.parts.draw.words import count
from pages.parts.host import state

LONGEST_ANSWER = 3000
WORDS_A_MINUTE = 150
OFF_TOPIC = (
    "That has no key word in common with the answer. Say more, or empty the box if you answered "
    "aloud."
)


def speech(text: str) -> str:
    words = len(text.split())
    return f"{count(words, 'word')}, about {round(60 * words / WORDS_A_MINUTE)} s aloud"


def box(mine: Attempt, card: str, rows: int) -> Markup:
    return h.label(
        h.span["note"]("Say your answer aloud, or type it here."),
        h.textarea(mine.typed, name="answer", rows=rows, maxlength=LONGEST_ANSWER, data_keeps=card),
        h.span["objection"](mine.objection, role="alert"),
    )


def take(mine: Attempt, sent: state.Sent, model: str) -> None:
    """On to the ticks, unless what was typed is about something else than `model`."""
    mine.typed = sent.get("answer", "").strip()[:LONGEST_ANSWER]
    mine.answered = not mine.typed or shares_a_word(mine.typed, model)
    mine.objection = "" if mine.answered else OFF_TOPIC


def ticking(
    mine: Attempt,
    card: str,
    above: Child,
    points: Mapping[str, str],
    keep: Callable[[tuple[str, ...]], object],
) -> Markup:
    def take_ticks(sent: state.Sent) -> None:
        keep(tuple(point for point in points if f"point-{point}" in sent))

    boxes = []
    for point, text in points.items():
        tick = h.input(type="checkbox", name=f"point-{point}", data_keeps=f"{card} point-{point}")
        boxes.append(h.label["point"](tick, h.span(prose(text))))
    yours = h.div(h.p["note"](f"You typed {speech(mine.typed)}"), h.p["yours"](mine.typed))
    return h.form["quiz wide"](
        above,
        h.p("Tick only the key points that you made. This counts as self-marked."),
        h.div["halves"](h.div["points"](boxes), mine.typed and yours),
        h.p(h.button["primary"]("Go on")),
        id=f"ticking-{card}",
        **state.on(f"ticking {card}", take_ticks),
    )
