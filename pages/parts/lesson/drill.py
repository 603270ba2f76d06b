"""A drill's card: it poses the problem, marks the answer, shows the working and notes the event."""

from dataclasses import dataclass, field
from functools import partial

from labs.interview.drills import fair_problem, pose
from labs.interview.marking import LONGEST, Blank
from labs.progress import Event
from pages.parts.draw import quiz
from pages.parts.draw.markup import Markup, h, join, sets
from pages.parts.draw.whiteboards import bold, whiteboard
from pages.parts.host import progress, state

BETWEEN_BLANKS = "; "
HOW = "A decimal, a fraction, a percentage or a sum. You may round each step to two places."


@dataclass
class _SentBack:
    by_card: dict[str, list[str]] = field(default_factory=dict)  # answers that could not be marked


def card(kind: str, problem: int, mock: int = 0) -> Markup:
    """The problem, or its working once it has a reply. Any number will do: see `fair_problem`."""
    progress.read_back()
    problem = posed(kind, problem)
    closing, name = reply(kind, problem, mock), f"{kind}-{problem}-{mock}"
    if closing is None:
        return _asking(kind, problem, mock, name)
    name += "-solved"
    working = worked(kind, problem, closing.given)
    return h.div["quiz drill"](_heading(kind, problem, name), working, id=name)


def posed(kind: str, problem: int) -> int:
    """A problem that the learner has closed stays theirs, even if it is no longer asked."""
    closed = {(one.kind, one.subject, one.items) for one in progress.ledger().events}
    return problem if ("drill", kind, (str(problem),)) in closed else fair_problem(kind, problem)


def reply(kind: str, problem: int, mock: int = 0) -> Event | None:
    """The event that closed this card. Only the first try counts."""
    about = ("drill", kind, (str(posed(kind, problem)),))
    tries = (one for one in progress.ledger().events if one.mock == mock)
    return next((one for one in tries if (one.kind, one.subject, one.items) == about), None)


def worked(kind: str, problem: int, given: str) -> Markup:
    drill = pose(kind, problem)
    _, figure, working = whiteboard(drill)
    pairs = zip(drill.blanks, given.split(BETWEEN_BLANKS), strict=False)
    marks = (_verdict(blank, text) for blank, text in pairs if text)
    return join(h.div["figure"](figure), marks, h.div["working"](working))


def buttons(mock: int, way_out: str = "I don’t know") -> Markup:
    onward, way_out = ("Go on", "I don’t know") if mock else ("Check", way_out)
    give_up = h.button["quiet"](way_out, type="button", **sets(does="give up"))
    return h.p(h.button["primary"](onward), give_up)


def _heading(kind: str, problem: int, name: str) -> Markup:
    drill = pose(kind, problem)
    return quiz.heading(f"{drill.name} · problem {problem}", whiteboard(drill).task, name)


def _asking(kind: str, problem: int, mock: int, name: str) -> Markup:
    drill, typed = pose(kind, problem), state.kept(_SentBack).by_card.get(name)

    def box(place: int, blank: Blank) -> Markup:
        text, objection = (typed[place], blank.objection(typed[place])) if typed else ("", "")
        return quiz.blank(blank.label, f"blank-{place}", name, text, objection, LONGEST)

    return h.form["quiz drill"](
        _heading(kind, problem, name),
        h.div["figure"](whiteboard(drill).figure),
        h.div["blanks"](box(*each) for each in enumerate(drill.blanks)),
        h.p["note"](HOW),
        buttons(mock, "Show the working"),
        id=name,
        **state.on(f"drill {name}", partial(_take, kind, problem, mock, name)),
    )


def _take(kind: str, problem: int, mock: int, name: str, sent: state.Sent) -> None:
    drill = pose(kind, problem)
    places = () if sent.get("does") == "give up" else range(len(drill.blanks))
    typed = [sent[f"blank-{place}"].strip()[:LONGEST] for place in places]
    if any(map(Blank.objection, drill.blanks, typed)):
        state.kept(_SentBack).by_card[name] = typed
        return
    state.kept(_SentBack).by_card.pop(name, None)
    right, given = drill.solved_by(typed), BETWEEN_BLANKS.join(typed)
    progress.note("drill", kind, right=right, given=given, items=(str(problem),), mock=mock)


def _verdict(blank: Blank, text: str) -> Markup:
    right = blank.accepts(text)
    correction = None if right else (" It is ", bold(blank.value), f". {blank.slip(text)}")
    return quiz.verdict(right, f"{blank.label}: you wrote ", h.b(text), ".", correction)
