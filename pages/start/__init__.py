"""The start page: the eight applicants, a first vote of trees, and the ways in."""

from dataclasses import dataclass
from itertools import groupby

from labs import applicants
from labs.applicants import COLUMN, FEATURES, REPAID, ROWS
from pages.parts.catalog import EVERY_PAGE
from pages.parts.draw.icons import icon
from pages.parts.draw.markup import EMPTY, Markup, h, join, picture
from pages.parts.host import engine, progress
from pages.parts.lesson.controls import button, control, link
from pages.parts.lesson.course import MERGED, ON_PATH, PATH, Place
from pages.parts.lesson.guess import Guess
from pages.parts.lesson.settings import BaseSettings, choice, seed, seed_after
from pages.parts.lesson.steps import Lesson, Scene, Step
from pages.start import table

ORDERS = {"number": "Number"} | {each.key: each.short.capitalize() for each in FEATURES}
ABOUT = (
    "Credit is a rating of how well someone paid in the past. Income is in thousands a month. Debt "
    "ratio is the share of income that goes on debt. Years are years at the job. The sign ≤ means "
    "“at most”. The figures are made up, and eight is few on purpose: you can check the steps by hand. "
    "A new seed grows other random trees."
)
WAYS = (
    ("Teach", "Large type, and a link for the class.", "?present=1", "Open present mode"),
    (
        "Prepare for an interview",
        "Say it aloud, and drill what you miss.",
        "interview",
        "Start practising",
    ),
    ("Use your own data", "Grow a forest on your table.", "workbench", "Open the workbench"),
)


@dataclass(frozen=True)
class Settings(BaseSettings):
    sort: str = choice("Sort the table by", ORDERS, "number")
    seed: int = seed()


def scene(settings: Settings) -> Scene:
    column = COLUMN.get(settings.sort)
    trees, voted = _vote(settings.seed)
    drawn = h.div["opening-scene"](table.in_order(column), h.div["overview"](trees))
    stage = picture(drawn, alt=f"Eight past applicants and a new one. {voted}")
    again = button("Grow five other trees", lambda now: {"seed": seed_after(now.seed)}, "again")
    sentence = join(describe_order(column), voted, between=" ")
    return Scene(stage, sentence, controls=[control("sort"), again], below=h.p["note"](ABOUT))


def _vote(seed: int) -> tuple[Markup, str]:
    if waiting := engine.notice():
        return waiting, ""
    # Imported late: it needs the forest, and the rest of the page must not wait for that.
    from pages.start import vote

    return vote.five_trees(seed), vote.describe(seed)


def describe_order(column: int | None) -> str:
    if column is None:
        return f"Of the {len(ROWS)} past applicants, {REPAID.sum()} repaid."
    name, odd = FEATURES[column].short, applicants.fewest_exceptions(column)
    if not odd:
        return f"One question about {name} gives the right label for all {len(ROWS)}."
    return f"The best single question about {name} gets {odd} of the {len(ROWS)} wrong."


def reveal(settings: Settings) -> tuple[list[str], str]:
    column = COLUMN[settings.sort]
    return ["No" if applicants.fewest_exceptions(column) else "Yes"], describe_order(column)


def _resume() -> Markup:
    """The latest step of the course that this browser has seen."""
    if not engine.ready():  # a step's title needs its page, and that needs the forest
        return EMPTY
    seen = [each.subject for each in progress.read_back().events if each.kind == "step"]
    place = next(filter(None, map((ON_PATH | MERGED).get, reversed(seen))), None)
    if not place:
        return EMPTY
    words = f"Continue at step {PATH.index(place) + 1}: {place.title}"
    return link(place.target, words, "button primary resume")


class Start(Lesson):
    def prompt(self, step: Step, settings: Settings) -> Markup:
        return _resume() or super().prompt(step, settings)

    def ending(self, place: Place) -> Markup:
        ways = (
            h.section(h.h3(name), h.p(text), link(target, (icon("next"), label)))
            for name, text, target, label in WAYS
        )
        sections = (
            h.section(h.h3(name), (link(entry.path, entry.question) for entry in entries))
            for name, entries in groupby(EVERY_PAGE[1:], lambda each: each.section)
        )
        ways_in = h.h2("Other ways in") + h.div["columns ways"](ways)
        return ways_in + h.h2("Every page answers one question") + h.div["columns map"](sections)


lesson = Start(
    steps={
        "": Step(
            "Meet the eight applicants",
            "Each row is an **applicant**: a person who asked for a loan. Each fact about them is a "
            "**feature**. Whether they repaid is the **label**, and we want to predict it for "
            "someone new, marked ★.\n\n"
            "A **decision tree** predicts by asking yes-or-no questions. In each small tree, yes "
            "goes left, and the thick line is the path of ★. A **random forest** is many "
            "different trees that vote. In about 40 minutes you will grow one tree, see it fail, and "
            "build a forest that does better.",
            "Sort by each feature. Would you lend to the new applicant? Then press Next.",
            scene,
            Guess(
                "Does income alone tell who repaid?",
                ["Yes", "No"],
                moves={"sort": "income"},
                reveal=reveal,
            ),
        )
    }
)
show = lesson.show
