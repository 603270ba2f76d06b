"""The Lesson's derivations, with lines to fill in. A run is its `line` events, so it outlives a reload."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from labs.interview import formulas
from labs.progress import Event
from pages.interview.desk import Settings, attempt, happened, lab_link, start_again, tries
from pages.parts.draw import quiz
from pages.parts.draw.markup import Markup, h, prose
from pages.parts.host import progress, state
from pages.parts.lesson import drill
from pages.parts.lesson.controls import action, control
from pages.parts.lesson.derivations import DERIVATIONS, Derivation, Line, written
from pages.parts.lesson.steps import bench

HOW = "Any equal form is right. Type ^ for a power, sigma or s for σ, and rho or r for ρ."
UNREADABLE = "Type a formula with the letters above, such as 3(q + 2) or N^2/4."
# By derivation: its topic, its lab, and what to see there.
_LABS = {
    "gini": ("trees", "gini?step=score", "See the Gini impurity of each side of a split"),
    "left-out": ("bootstrap", "bootstrap?step=many", "Draw 1,000 bags and count who is in them"),
    "average": ("averaging", "variance?step=floor", "See the floor that more trees cannot lower"),
}


class Gap(NamedTuple):
    derivation: Derivation
    line: Line
    topic: str
    link: str
    see: str


GAPS = {
    line.id: Gap(derivation, line, *_LABS[derivation.id])
    for derivation in DERIVATIONS.values()
    for line in derivation.lines
    if line.id
}


def show(settings: Settings) -> Markup:
    derivation = DERIVATIONS[settings.derivation]
    finished = attempt("derivation", derivation.id).reply
    replies = _run(derivation, finished)
    if finished:
        stage = _finished(derivation, replies)
    else:
        # An import can bring a run's lines without its end. Then the last line is asked again.
        gaps = _gaps(derivation)
        stage = ask(next((gap for gap in gaps if gap.line.id not in replies), gaps[-1]), replies)
    return bench([control("derivation")], stage)


def _gaps(derivation: Derivation) -> list[Gap]:
    return [gap for gap in GAPS.values() if gap.derivation is derivation]


def _run(derivation: Derivation, finished: Event | None = None) -> dict[str, Event]:
    """The replies, by line, of the run that is under way or that `finished` ended."""
    until = finished.at if finished else float("inf")
    ends = [each.at for each in tries(derivation.id, "derivation") if each.at < until]
    since, asked = max(ends, default=-1), {gap.line.id for gap in _gaps(derivation)}
    run = (each for each in happened("line") if since < each.at < until and not each.mock)
    return {each.subject: each for each in run if each.subject in asked}


def lines(
    derivation: Derivation, replies: Mapping[str, Event], before: Line | None = None
) -> Markup:
    def marked(line: Line) -> Markup:
        reply = replies.get(line.id)
        if not reply:
            return written(line)
        yours = reply.given and not reply.right and h.span["note"](f" You wrote {reply.given}")
        return written(line, (line.right, " ", quiz.marked(reply.right), yours))

    shown = derivation.lines[: derivation.lines.index(before)] if before else derivation.lines
    steps = bool(shown) and h.ol(map(marked, shown))
    return h.div["derivation"](h.p(prose(derivation.given)), steps)


def ask(gap: Gap, replies: Mapping[str, Event], mock: int = 0) -> Markup:
    line, mine = gap.line, attempt("line", gap.line.id, mock)
    card = f"{line.id}-{mock}-{len(tries(line.id, 'line'))}"
    label = (line.left, f" {line.relation}")
    box = quiz.blank(label, "formula", card, mine.typed, mine.objection, formulas.LONGEST)
    return h.form["quiz wide"](
        quiz.heading("Fill in the next line", gap.derivation.title, card),
        lines(gap.derivation, replies, before=line),
        h.div["blanks next-line"](box),
        h.p["note"](HOW),
        drill.buttons(mock),
        id=card,
        **state.on(card, partial(_take, gap, mock)),
    )


def _take(gap: Gap, mock: int, sent: state.Sent) -> None:
    line, derivation = gap.line, gap.derivation
    typed = sent.get("formula", "").strip()[: formulas.LONGEST]
    if "formula" in sent and not formulas.values(typed):
        mine = attempt("line", line.id, mock)
        mine.typed, mine.objection = typed, UNREADABLE
        return
    start_again("line", line.id, mock)
    progress.note("line", line.id, right=formulas.same(typed, line.formula), given=typed, mock=mock)
    replies = _run(derivation)
    if not mock and len(replies) == len(_gaps(derivation)):
        right = all(each.right for each in replies.values())
        ending = progress.note("derivation", derivation.id, right=right)
        attempt("derivation", derivation.id).reply = ending


def _finished(derivation: Derivation, replies: Mapping[str, Event]) -> Markup:
    gap, right = _gaps(derivation)[0], sum(each.right for each in replies.values())
    score = f"You got {right} of {len(replies)} lines right."
    again = partial(start_again, "derivation", derivation.id)
    return h.div["quiz wide"](
        quiz.heading(derivation.title, score, "derived"),
        lines(derivation, replies),
        lab_link(gap.link, gap.see),
        h.p(action("Derive it again", again, f"again {derivation.id}")),
        id=f"derived-{derivation.id}",
    )
