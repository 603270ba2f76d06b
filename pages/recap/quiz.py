"""The second step: one question at a time, then the result and the ways on."""

from collections.abc import Iterable, Mapping
from functools import partial

from labs.interview.drills import DRILLS
from labs.progress import Event
from pages.parts.draw import fields
from pages.parts.draw.markup import EMPTY, Markup, h, join
from pages.parts.draw.words import count
from pages.parts.host import progress, state
from pages.parts.lesson import checks, drill
from pages.parts.lesson.controls import action, link
from pages.parts.lesson.course import ON_PATH
from pages.parts.lesson.settings import seed_after
from pages.parts.lesson.steps import Scene
from pages.recap import trace
from pages.recap.questions import ASKED, BY_ID, TRACE
from pages.recap.settings import RESULT, Settings

FirstTries = Mapping[str, bool]  # for each question answered: whether the first try was right
NAMES = list(ASKED)
WAYS_ON = {
    "correlation": ("Go deeper", "four pages on how far the method holds"),
    "playground": ("Playground", "draw points, and watch a forest learn them"),
    "workbench": ("Workbench", "grow a forest on your own table"),
    "interview": ("Interview", "practise explaining it aloud"),
}


def first_tries(events: Iterable[Event]) -> FirstTries:
    """The latest attempt counts. One begins with an event that has items, or after a right one."""
    found, closed = {}, dict.fromkeys(ASKED, True)
    for event in events:
        if event.kind in ("check", "drill") and event.subject in ASKED:
            found[event.subject] = event.right and (bool(event.items) or closed[event.subject])
            closed[event.subject] = event.right
    return found


def scene(settings: Settings) -> Scene:
    found = first_tries(progress.read_back().events)
    stage = _result(found) if settings.question == RESULT else _question(settings, found)
    sentence = (
        f"You have answered {len(found)} of the {len(ASKED)} questions, and got "
        f"{sum(found.values())} right at the first try."
    )
    return Scene(h.div["asking"](stage), join(sentence), controls=[_numbers(settings, found)])


def _numbers(settings: Settings, found: FirstTries) -> Markup:
    signs = {True: "✓", False: "✗", None: ""}
    options = {str(at): f"{at}{signs[found.get(name)]}" for at, name in enumerate(ASKED, 1)}
    options[str(RESULT)] = "Result"
    return fields.choices("Question", "question", options, str(settings.question), "numbers")


def _problem(seed: int) -> int:
    """Far apart, because a drill passes over a number whose problem is not fair."""
    return 1 + 9 * seed


def _question(settings: Settings, found: FirstTries) -> Markup:
    name, number = NAMES[settings.question - 1], settings.question
    if name in DRILLS:
        reply, place = drill.reply(name, _problem(settings.seed)), ON_PATH[ASKED[name]]
        back = reply and not reply.right and h.p(link(place.target, f"See it again: {place.title}"))
        card, closed = join(drill.card(name, _problem(settings.seed)), back), bool(reply)
    else:
        figure, check = trace.pose(settings.seed) if name == TRACE else (EMPTY, BY_ID[name])
        card, closed = figure + checks.draw(check), check.right in checks.tries(check)
    still_open = (at for at in range(number + 1, RESULT) if not found.get(NAMES[at - 1]))
    following = next(still_open, RESULT)
    label = "See the result" if following == RESULT else "Next question"
    onward = partial(state.change, question=following)
    return card + action(label, onward, f"leave question {number}", "primary" if closed else "")


def _result(found: FirstTries) -> Markup:
    ways = (h.li(link(path, h.b(name)), f": {what}") for path, (name, what) in WAYS_ON.items())
    total = h.p["total"](h.b(f"{sum(found.values())} of {len(ASKED)}"), " right at the first try")
    revisit = h.section["revisit"](h.h3("Worth a second look"), _revisit(found))
    return total + h.div["columns"](revisit, h.section(h.h3("Where to go next"), h.ul(ways)))


def _revisit(found: FirstTries) -> Markup:
    left = [name for name in ASKED if not found.get(name)]
    if not left:
        return h.p("Nothing. You can do a forest’s work by hand, and say why it helps.")

    def again() -> None:
        """With a seed whose numbers this learner has not seen."""
        seed = seed_after(state.current().seed)
        while any(drill.reply(kind, _problem(seed)) for kind in DRILLS):
            seed = seed_after(seed)
        for name in BY_ID.keys() & left:
            checks.ask_again(BY_ID[name])
        state.change(question=NAMES.index(left[0]) + 1, seed=seed)

    places = dict.fromkeys(ON_PATH[ASKED[name]] for name in left if name in found)
    unanswered = len(ASKED) - len(found)
    return join(
        bool(places) and h.ul(h.li(link(place.target, place.title)) for place in places),
        bool(unanswered) and h.p(f"{count(unanswered, 'question')} not answered yet."),
        action("Answer what is left, with new numbers", again),
    )
