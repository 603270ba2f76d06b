"""One question's card: alone at first, then its key points or its options, then the answer."""

from labs.interview.bank import LEVELS, TOPICS, Question
from labs.progress import Event
from pages.interview import recall
from pages.interview.desk import Attempt, attempt, outcome, tries
from pages.parts.draw.code import listing
from pages.parts.draw.markup import EMPTY, Child, Markup, h, join, prose, sets
from pages.parts.draw.quiz import heading, verdict
from pages.parts.host import progress, state


def posed(question: Question, name: str) -> Markup:
    above = f"{TOPICS[question.topic]} · {LEVELS[question.level]}"
    return heading(above, prose(question.asks), f"{question.id} {name}") + code_of(question)


def code_of(question: Question) -> Markup:
    return listing(question.code) if question.code else EMPTY


def ask(question: Question, mock: int = 0) -> Markup:
    mine = attempt("answer", question.id, mock)
    card = f"{question.id}-{mock}-{len(tries(question.id, 'answer', 'recall'))}"
    if not mine.answered:
        return _asking(question, mine, card, mock)
    points = {str(place): text for place, text in enumerate(question.points)}

    def keep(ticked: tuple[str, ...]) -> None:
        right = len(ticked) == len(points)
        mine.reply = progress.note("recall", question.id, right=right, mock=mock)

    return recall.ticking(mine, card, posed(question, "ticking"), points, keep)


def _asking(question: Question, mine: Attempt, card: str, mock: int) -> Markup:
    options = {str(place): text for place, text in enumerate(question.options(mine.luck))}

    def take(sent: state.Sent) -> None:
        if "option" in sent:
            chosen = options.get(sent["option"], "")
            right = chosen == question.right
            mine.reply = progress.note("answer", question.id, right=right, given=chosen, mock=mock)
        elif "help" in sent:
            mine.helped = True
        else:
            recall.take(mine, sent, question.words)
        if not mock:
            state.change(question=question.id)

    def button(label: Child, kind: str = "", **sends: object) -> Markup:
        return h.button[kind](label, type="button", **sets(**sends))

    way_out = button("I don’t know", "quiet", option="none")
    if mine.helped:
        offered = (button(prose(text), option=at) for at, text in options.items())
        body = h.div["options"](offered) + h.p(way_out)
    else:
        onward = h.button["primary"]("Compare with the key points")
        helps = button("Show four options", "quiet", help=1)
        body = recall.box(mine, card, rows=3) + h.p(onward, helps, way_out)
    return h.form["quiz"](
        posed(question, "options" if mine.helped else "alone"),
        body,
        id=f"ask-{card}",
        # An option's place means something only in this shuffle.
        **state.on(f"answer {card} {mine.luck}", take),
    )


def _verdict(question: Question, reply: Event) -> Markup:
    if reply.kind == "recall":
        said = "You ticked every key point." if reply.right else "You left out a key point."
        sign = outcome(reply.right, checked=False)
        return h.p["verdict"](sign, h.span(h.b("Self-marked."), " ", said), role="status")
    # An old or imported reply may hold any text.
    chosen = prose(reply.given) if reply.given in question.options(0) else reply.given
    word = "Right." if reply.right else "Not this time." if chosen else "One to learn."
    yours = chosen and not reply.right and join("You chose “", chosen, "” ")
    answer = join("The answer is “", prose(question.right), "”")
    return verdict(reply.right, h.b(word), " ", yours, answer)


def explanation(question: Question, reply: Event | None) -> Markup:
    tempting = " “", prose(question.tempting), "” ", prose(question.fails)
    return join(
        reply and _verdict(question, reply),
        h.p["model"](prose(question.answer)),
        h.p["tempting"](h.b("The tempting answer:"), tempting),
        question.source and h.p["note"](f"Source: {question.source}"),
    )


def probes(question: Question) -> Markup:
    if not question.probes:
        return EMPTY
    asked = (
        h.details(h.summary(h.span(prose(asks))), h.p(prose(answer)))
        for asks, answer in question.probes
    )
    title = h.p["part"]("The interviewer goes on. Answer aloud, then open.")
    return h.div["transcript probes"](title, asked)
