"""A lesson with an ending: checks, presets with their answers, a derivation, code and sources."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, NamedTuple

from labs import applicants
from pages.parts.catalog import NATIVE, Entry
from pages.parts.draw.code import listing
from pages.parts.draw.markup import Markup, h, join, prose, sets
from pages.parts.host import state
from pages.parts.lesson import checks, course, derivations, glossary
from pages.parts.lesson.checks import Check
from pages.parts.lesson.controls import fold, link
from pages.parts.lesson.course import PATH, Place
from pages.parts.lesson.derivations import Derivation
from pages.parts.lesson.guess import UNFINISHED, Guess
from pages.parts.lesson.steps import Lesson, Scene, Step

__all__ = ["Check", "Guess", "Lab", "Preset", "Scene", "Step"]  # all that a lab declares

Functions = Sequence[Callable[..., Any]]
# For a scikit-learn snippet to start with, so that it runs from an empty folder.
APPLICANTS_CODE = (
    f"features = {[each.key for each in applicants.FEATURES]}\n"
    + "X = [\n"
    + "".join(f"    [{', '.join(f'{value:g}' for value in row)}],\n" for row in applicants.X)
    + f"]\ny = {applicants.REPAID.tolist()}  # 1 is repaid"
)
_TO_CHECKS = h.button["quiet to-checks"]("↓ Check yourself: two questions", data_shows="checks")


class Preset(NamedTuple):
    label: str
    question: str  # what to watch for
    settings: Mapping[str, Any]
    # Words that hold at every seed, or a function of the settings that computes them. It may ask
    # for a job, and gives None until that has finished.
    answer: str | Callable[[Any], str | None]


@dataclass
class _Chosen:
    preset: int | None = None
    settings: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Lab(Lesson):
    checks: Sequence[Check]
    presets: Sequence[Preset]
    forest_code: Functions  # the part of labs/plain_forest.py that the lab is about
    experiment: Functions  # the lab's own functions, as they ran
    scikit_learn: str  # it runs from an empty folder; `{applicants}` stands for the table
    sources: Sequence[str]
    interview_line: str
    derivation: Derivation | None = None

    @property
    def snippet(self) -> str:
        return inspect.cleandoc(self.scikit_learn).replace("{applicants}", APPLICANTS_CODE)

    def prompt(self, step: Step, settings: Any) -> Markup:
        """The chosen preset's question and answer, until the lab moves on."""
        chosen = state.kept_for_visit(_Chosen)
        as_chosen = type(settings)().read(chosen.settings)
        if chosen.preset is None or not settings.same_but_for_seed(as_chosen):
            last = course.here() == _last_on_path(state.page())
            return join(super().prompt(step, settings), last and _TO_CHECKS)
        preset = self.presets[chosen.preset]
        answer = preset.answer if isinstance(preset.answer, str) else preset.answer(settings)
        said = h.p(glossary.tappable(prose(answer or UNFINISHED)))
        return h.div["guess"](
            h.p(h.b(f"{preset.label}. "), preset.question),
            h.details(h.summary("Show the answer"), said),
            id=f"preset-{chosen.preset}",
        )

    def ending(self, place: Place) -> Markup:
        """It follows the lab's last step on the path, and every deeper step."""
        twin = _twin(place.entry)
        if (last := _last_on_path(place.entry)) and place in PATH and place != last:
            words = "This page ends with two questions, more to try, and the code: "
            return h.p["note later"](words, link(last.target, "go to its last step"), ". ", twin)
        taking = state.on("preset", self._take_preset)
        return h.div["ending"](
            h.h2("Check yourself", id="checks", tabindex=-1),
            h.div["columns checks"](map(checks.draw, self.checks)),
            h.h2("Try to break it"),
            h.div["presets"](self._presets, data_reveals=True, **taking),
            twin and h.p(twin),
            self.derivation
            and h.div(h.h2(self.derivation.title), derivations.draw(self.derivation)),
            h.div["folds"](
                fold("The forest’s code", self._forest_code),
                fold("The experiment’s code", lambda: _source(tuple(self.experiment))),
                fold("The same in scikit-learn", lambda: listing(self.snippet)),
                fold("Sources", lambda: h.ul(h.li(prose(source)) for source in self.sources)),
            ),
            h.h2("Say it in an interview"),
            h.blockquote(glossary.tappable(prose(self.interview_line))),
        )

    @cached_property
    def _presets(self) -> Markup:
        return join(
            h.button(h.b(preset.label), h.span(preset.question), **sets(preset=number))
            for number, preset in enumerate(self.presets)
        )

    def _forest_code(self) -> Markup:
        words = (
            "From `labs/plain_forest.py`, a whole forest in plain NumPy. The app runs a faster "
            "equivalent, and tests check that the two make the same splits."
        )
        return h.p["note"](prose(words)) + _source(tuple(self.forest_code))

    def _take_preset(self, sent: state.Sent) -> None:
        chosen = state.kept_for_visit(_Chosen)
        state.move_to(self.presets[int(sent["preset"])].settings)
        chosen.preset, chosen.settings = int(sent["preset"]), state.current().query()


def _twin(lab: Entry) -> Markup:
    seed = getattr(state.current(), "seed", 0)
    query = f"?seed={seed}" if seed else ""
    twins = (each.path + query for each in NATIVE if each.twin == lab.path)
    return join(link(twin, "Run this lab on a table of your own") + "." for twin in twins)


@cache
def _last_on_path(entry: Entry) -> Place | None:
    return next((place for place in reversed(PATH) if place.entry is entry), None)


@cache
def _source(functions: tuple[Callable[..., Any], ...]) -> Markup:
    return listing("\n\n".join(inspect.getsource(inspect.unwrap(each)) for each in functions))
