"""The opening question: answer against the clock, tick what was covered, then compare."""

from collections.abc import Collection
from functools import partial

from labs.interview.bank import PITCH, POINTS
from pages.interview import recall
from pages.interview.desk import Attempt, Settings, attempt, clock, lab_link, start_again, tries
from pages.parts.draw.markup import Markup, h, join, prose, sets
from pages.parts.draw.quiz import heading
from pages.parts.host import progress, state
from pages.parts.lesson.controls import action


def show(_settings: Settings) -> Markup:
    reply = attempt("pitch", 0).reply
    if reply is None:
        return ask()
    labs = (lab_link(each.link, each.see) for each in POINTS.values() if each.id not in reply.items)
    again = action("Try it again", partial(start_again, "pitch", 0))
    onward = h.button("On to the follow-ups", **sets(step="questions"))
    return join(_model_answers(reply.items), labs, h.div["row-of"](again, onward))


def ask(mock: int = 0) -> Markup:
    mine, card = attempt("pitch", mock), f"pitch-{mock}-{len(tries('', 'pitch'))}"
    if not mine.answered:
        return _speaking(mine, card)

    def keep(ticked: tuple[str, ...]) -> None:
        mine.reply = progress.note("pitch", items=ticked, mock=mock)

    above = heading(PITCH.asks, "Which of these did you say?", "ticking")
    return recall.ticking(mine, card, above, {each.id: each.text for each in POINTS.values()}, keep)


def _speaking(mine: Attempt, card: str) -> Markup:
    task = h.div(
        heading("The opening question", PITCH.asks, card),
        h.p(f"You have {PITCH.seconds} seconds. Then compare your answer with the key points."),
        recall.box(mine, card, rows=5),
        h.p(h.button["primary"]("Compare with the key points")),
    )
    timing = h.div["timing"](
        clock(card, PITCH.seconds),
        h.button("Start the clock", type="button", data_start=True),
        h.p["note"](role="status", data_time_up="Time. Finish your sentence."),
    )
    take = partial(recall.take, mine, model=" ".join(PITCH.long))
    return h.form["quiz timed"](task, timing, id=card, **state.on(card, take))


def short_answer(ticked: Collection[str]) -> Markup:
    sentences = (
        text if point in ticked else h.mark(h.span["spoken"]("You left out: "), text)
        for point, text in PITCH.short
    )
    return h.p["model"](join(*sentences, between=" "))


def _model_answers(ticked: Collection[str]) -> Markup:
    def title(length: str, parts: list[str]) -> Markup:
        return h.p(h.b(f"In {length}"), " ", h.span["note"](recall.speech(" ".join(parts))))

    covered = f"Self-marked: you ticked {len(ticked)} of {len(POINTS)} points."
    if len(ticked) < len(POINTS):
        covered += " What you left out is underlined."
    short = h.div(title("30 seconds", [text for _, text in PITCH.short]), short_answer(ticked))
    long = h.div(title("2 minutes", PITCH.long), (h.p(prose(each)) for each in PITCH.long))
    above = heading(PITCH.asks, covered, "models")
    return h.div["quiz wide"](above, h.div["halves"](short, long), id="models")
