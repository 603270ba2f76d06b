"""A poll's question and results, as the projector and the phones both show them."""

from labs.classes.room import Poll, Room
from pages.parts.draw.markup import Markup, h, prose, variables


def question(poll: Poll) -> Markup:
    again = poll.again and poll.phase == "open" and h.span["note"]("Once more: ")
    return h.p["asked"](again, prose(poll.question))


def results(poll: Poll, room: Room | None, own: int | None = None) -> Markup:
    """While it is open, only the options: a tally in sight would sway those yet to answer."""
    size = len(poll.options)
    votes = room.tally(poll.number, size) if room and poll.phase != "open" else []
    earlier = room.tally(poll.number - 1, size) if room and votes and poll.again else []

    def option(at: int, text: str) -> Markup:
        right = text in poll.right
        return h.li[right and "right"](
            h.span(right and "✓ ", prose(text), at == own and h.span["note"](" (your answer)")),
            h.span["note was"](f"{earlier[at]} →") if earlier else None,
            h.b["votes"](votes[at]) if votes else None,
            style=variables(share=votes[at] / max(1, sum(votes))) if votes else None,
        )

    short = size > 4 and max(map(len, poll.options)) < 5
    return h.ul["ballot", short and "short"](option(*each) for each in enumerate(poll.options))


def explanation(poll: Poll) -> Markup:
    return h.p["why"](prose(poll.why or "The experiment is running."), role="status")
