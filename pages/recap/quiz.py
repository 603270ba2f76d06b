"""The second step: one question at a time, then the result and the ways on."""

from collections.abc import Iterable, Mapping

from labs.progress import Event
from pages.parts.draw import fields
from pages.parts.draw.markup import Markup, h, join
from pages.parts.draw.words import count
from pages.parts.host import progress, state
from pages.parts.lesson import checks
from pages.parts.lesson.checks import Check
from pages.parts.lesson.controls import action, link
from pages.parts.lesson.course import ON_PATH
from pages.parts.lesson.steps import Scene
from pages.recap.questions import CHECKS
from pages.recap.settings import RESULT, Settings

FirstTries = Mapping[Check, bool]  # for each question answered: whether the first try was right
WAYS_ON = {
    "correlation": ("Go deeper", "four pages on how far the method holds"),
    "playground": ("Playground", "draw points, and watch a forest learn them"),
    "workbench": ("Workbench", "grow a forest on your own table"),
    "interview": ("Interview", "practise explaining it aloud"),
}


def first_tries(events: Iterable[Event]) -> FirstTries:
    """A right answer closes a question, so any try after it begins a new attempt. The latest counts."""
    tries: dict[str, list[bool]] = {}
    for event in events:
        if event.kind == "check":
            tries.setdefault(event.subject, []).append(event.right)
    return {check: all(tries[check.id][-2:]) for check in CHECKS if check.id in tries}


def scene(settings: Settings) -> Scene:
    found = first_tries(progress.read_back().events)
    stage = _result(found) if settings.question == RESULT else _question(settings.question)
    return Scene(h.div["quiz"](stage), join(_describe(found)), controls=[_numbers(settings, found)])


def _numbers(settings: Settings, found: FirstTries) -> Markup:
    signs = {True: "✓", False: "✗", None: ""}
    options = {str(at): f"{at}{signs[found.get(check)]}" for at, check in enumerate(CHECKS, 1)}
    options[str(RESULT)] = "Result"
    return fields.choices("Question", "question", options, str(settings.question), "numbers")


def _solved(check: Check) -> bool:
    return check.right in checks.tries(check)


def _question(number: int) -> Markup:
    check = CHECKS[number - 1]
    later = (at for at in range(number + 1, RESULT) if not _solved(CHECKS[at - 1]))
    following = next(later, RESULT)
    onward = action(
        "See the result" if following == RESULT else "Next question",
        lambda: state.change(question=following),
        f"leave question {number}",
        "primary" * _solved(check),
    )
    return checks.draw(check) + onward


def _describe(found: FirstTries) -> str:
    if not found:
        return f"You have answered none of the {len(CHECKS)} questions yet."
    return (
        f"You have answered {len(found)} of the {len(CHECKS)} questions, and got "
        f"{sum(found.values())} right at the first try."
    )


def _result(found: FirstTries) -> Markup:
    ways = (h.li(link(path, h.b(name)), f": {what}") for path, (name, what) in WAYS_ON.items())
    return join(
        h.p["total"](h.b(f"{sum(found.values())} of {len(CHECKS)}"), " right at the first try"),
        h.div["columns"](
            h.section["revisit"](h.h3("Worth a second look"), _revisit(found)),
            h.section(h.h3("Where to go next"), h.ul(ways)),
        ),
    )


def _revisit(found: FirstTries) -> Markup:
    left = [check for check in CHECKS if not found.get(check)]
    if not left:
        return h.p("Nothing. You know how a random forest works, and why.")

    def again() -> None:
        for check in left:
            checks.ask_again(check)
        state.change(question=CHECKS.index(left[0]) + 1)

    places = [ON_PATH[check.step] for check in left if check in found]
    unanswered = len(left) - len(places)
    return join(
        bool(places) and h.ul(h.li(link(place.target, place.title)) for place in places),
        bool(unanswered) and h.p(f"{count(unanswered, 'question')} not answered yet."),
        action("Answer what is left", again),
    )
