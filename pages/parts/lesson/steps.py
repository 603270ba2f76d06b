"""A page of steps. Each has its explanation beside its picture, and Back and Next below."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple

from pages.parts import jobs
from pages.parts.classes import classroom
from pages.parts.classes.polls import Lectern
from pages.parts.draw.markup import EMPTY, Child, Markup, h, join, prose, sets
from pages.parts.host import progress, state
from pages.parts.lesson import course, glossary, guess
from pages.parts.lesson.controls import link
from pages.parts.lesson.course import PATH, Place
from pages.parts.lesson.guess import Guess
from pages.parts.lesson.settings import Choice
from pages.parts.lesson.toolbar import toolbar

MOST_CONTROLS_IN_A_ROW = 4
WAITING = "No forest has grown yet."


class Scene(NamedTuple):
    """What a step shows for one setting."""

    stage: Markup
    sentence: Markup  # what happened, computed from the result on the stage
    formula: Markup = EMPTY  # only where it explains what the stage shows; with its numbers in
    controls: Sequence[Markup] = ()  # the main one first: on a phone it alone precedes the stage
    below: Markup = EMPTY  # under the formula; not presented


def waiting(controls: Sequence[Markup]) -> Scene:
    return Scene(EMPTY, join(WAITING), controls=controls)


class Step(NamedTuple):
    title: str  # its one idea, in a few words
    explanation: str  # what to look at and why it matters; a blank line starts a paragraph
    task: str  # one thing to try
    scene: Callable[[Any], Scene]
    guess: Guess | None = None
    on_the_eight: bool = False  # it uses the eight applicants, so their table is one tap away


@dataclass(frozen=True, eq=False)
class Lesson:
    steps: Mapping[str, Step]  # by the value of the setting `step`; "" on a page of one step

    def show(self, settings: Any) -> Markup:
        place = course.here()
        step = self.steps[place.step]
        _note_progress(place)
        scene = step.scene(settings)
        verdict = guess.verdict({at: each.guess for at, each in self.steps.items()})
        asked = h.div["prompts"](verdict, self.prompt(step, settings))
        tools = toolbar(_steps(place), step.on_the_eight)
        if state.presenting():
            return tools + self._presented(scene)
        crowded = len(scene.controls) > MOST_CONTROLS_IN_A_ROW
        page = join(
            tools,
            h.div["step", crowded and "crowded"](
                h.h2(step.title),
                h.div["teacher"](_explanation(step.explanation, step.task), asked),
                h.div["controls"](scene.controls, jobs.bar()),
                h.div["stage"](scene.stage),
                h.p["outcome"](scene.sentence, role="status", tabindex=-1),
            ),
            h.div(_formula(scene.formula), scene.below),
            self.ending(place),
        )
        return page + glossary.cards(glossary.terms_in(page)) + _way(place)

    def _presented(self, scene: Scene) -> Markup:
        steps = ((place.id, self.steps[place.step]) for place in course.places(state.page()))
        guesses = {at: step.guess for at, step in steps if step.guess}
        lectern = Lectern(guesses, getattr(self, "checks", ()))
        card = lectern.card()
        beside = bench([card] if card else scene.controls, scene.stage)
        shown = card if lectern.fills_the_screen else beside
        return join(lectern.strip(), classroom.notice(), shown)

    def prompt(self, step: Step, settings: Any) -> Markup:
        """What the learner is asked, under the explanation."""
        return guess.asking(step.guess)

    def ending(self, place: Place) -> Markup:
        return EMPTY


@dataclass
class _Noted:
    step: str = ""


def _note_progress(place: Place) -> None:
    if state.kept_for_visit(state.Arrival).worked and place.entry.is_lab:
        progress.note_lab(place.entry.path)
    noted = state.kept(_Noted)
    # Opening the start page must not move the place to resume from.
    if place != PATH[0] and place.id != noted.step and not state.presenting():
        noted.step = place.id
        views = [view for view, step in course.MERGED.items() if step == place]
        for subject in (*views, place.id):
            progress.note("step", subject)


@cache
def _explanation(words: str, task: str) -> Markup:
    paragraphs = join(h.p(prose(each)) for each in words.split("\n\n"))
    return h.div["text"](glossary.tappable(paragraphs + h.p["task"](h.b("Try it. "), prose(task))))


def _steps(here: Place) -> Markup:
    """The page's steps. On a page of the course, those off the path are set apart."""
    places = course.places(here.entry)
    if len(places) == 1:
        return EMPTY
    by_step = {place.step: place for place in places}
    to = state.on("step", lambda sent: course.move(by_step.get(sent["step"], here)))
    return _step_row(here, tuple(places), to["data_to"])


@cache
def _step_row(here: Place, places: tuple[Place, ...], handler: str) -> Markup:
    rule = here.entry.settings().rules()["step"]
    assert isinstance(rule, Choice)

    def option(place: Place) -> Markup:
        box = h.input(type="radio", name="step", value=place.step, checked=place == here)
        return h.label(box, h.span(rule.options[place.step]))

    on, off = ([each for each in places if (each in PATH) == wanted] for wanted in (True, False))
    between = h.span["deeper not-presented"]("Go deeper:") if on and off else None
    row = h.div(map(option, on), between, map(option, off))
    return h.fieldset["choices steps"](h.legend("Step"), row, data_to=handler)


def _way(here: Place) -> Markup:
    for way, place in zip(("Back", "Next"), course.neighbours(here), strict=True):
        if place:
            state.on(f"{way} from {here.id}", partial(_move, place))
    return _way_bar(here)


def _move(place: Place, _sent: state.Sent) -> None:
    course.move(place)


@cache
def _way_bar(here: Place) -> Markup:
    before, after = course.neighbours(here)

    def onward(way: str, place: Place, label: Child, kind: str) -> Markup:
        to = {"data_to": f"{way} from {here.id}", "data_reveals": True}
        return link(place.target, label, f"button {kind}", **sets(), **to)

    def mark(at: int, place: Place) -> Markup:
        first = at > 1 and PATH[at - 2].entry is not place.entry
        return h.a[at < number and "done", place == here and "here", first and "first"](
            href=f"./{place.target}", title=f"{at}. {place.entry.name}", tabindex=-1
        )

    where = h.span("Going deeper: ", h.span["wide-only"]("this step is "), "not part of the course")
    if here in PATH:
        number = PATH.index(here) + 1
        marks = h.span["marks"]((mark(*each) for each in enumerate(PATH, 1)), aria_hidden=True)
        where = h.span(f"Step {number} of {len(PATH)}") + marks
    title = h.span["wide-only"](f": {after.seen_from(here)}") if after else None
    return h.nav["way"](
        onward("Back", before, "Back", "") if before else h.span(),
        h.div(where),
        onward("Next", after, ("Next", title), "primary") if after else h.span(),
        aria_label="The course",
    )


def _formula(formula: Markup) -> Markup:
    hint = "Point at a symbol, or tap it, to see what it means."
    return formula and h.div["formula"](formula, h.p["hint"](hint))


def bench(controls: Sequence[Child], stage: Markup) -> Markup:
    """The controls and the progress of any job, beside the stage."""
    beside = h.div["controls"](controls, jobs.bar())
    return h.div["bench", not controls and "bare"](beside, h.div["stage"](stage))


def outcome(sentence: Markup, formula: Markup = EMPTY) -> Markup:
    return h.div(h.p["outcome"](sentence, role="status"), _formula(formula))


def aside(text: Child) -> Markup:
    """A note among the controls, hidden in present mode."""
    return h.p["note not-presented"](text)
