"""A poll's question and results, as the projector and the phones both show them."""

from labs.classes.room import Room
from labs.classes.stage import Poll
from pages.parts.draw.markup import Markup, h, join, prose, variables

UNFINISHED = "The answer comes once the experiment has run to its end."


def words(poll: Poll, text: str) -> Markup:
    return join(text) if poll.is_own else prose(text)


def _before(poll: Poll, room: Room | None) -> Poll | None:
    before = room.stage.latest(poll.about, poll.number) if room else None
    return before if room and before and any(room.totals(before)) else None


def question(poll: Poll, room: Room | None) -> Markup:
    again = poll.phase == "open" and bool(_before(poll, room)) and h.span["note"]("Once more: ")
    return h.p["asked"](again, words(poll, poll.question))


def results(poll: Poll, room: Room | None, own: int | None = None) -> Markup:
    """While it is open, only the options: a tally in sight would sway those yet to answer."""
    size, before = len(poll.options), _before(poll, room)
    votes = room.totals(poll) if room and poll.phase != "open" else ()
    earlier = room.totals(before) if room and votes and before else ()

    def option(at: int, text: str) -> Markup:
        right = poll.phase == "answer" and text in poll.right
        yours = at == own and h.span["note"](" (your answer)")
        return h.li[right and "right"](
            h.span(right and "✓ ", words(poll, text), yours),
            h.span["note was"](f"{earlier[at]} →") if len(earlier) == size else None,
            h.b["votes"](votes[at]) if votes else None,
            style=variables(share=votes[at] / max(1, sum(votes))) if votes else None,
        )

    short = size > 4 and max(map(len, poll.options)) < 5
    return h.ul["ballot", short and "short"](option(*each) for each in enumerate(poll.options))


def explanation(poll: Poll) -> Markup:
    return h.p["why"](prose(poll.why or ("" if poll.is_own else UNFINISHED)), role="status")
