"""Can I write it from scratch? A forest in eight stages, run and checked in the browser."""

from dataclasses import dataclass

from labs.coding import take_away
from labs.coding.checks import FINALE
from labs.coding.stages import STAGES, Stage
from pages.code import drafts, forest, running
from pages.parts import site
from pages.parts.catalog import BY_PATH
from pages.parts.draw.code import listing
from pages.parts.draw.icons import icon
from pages.parts.draw.markup import Markup, h, join, prose, sets
from pages.parts.draw.quiz import sign
from pages.parts.host import progress, state
from pages.parts.lesson.controls import action, link
from pages.parts.lesson.settings import BaseSettings, choice, seed

NAMES = {name: stage.name for name, stage in STAGES.items()} | {FINALE: "Your forest"}


@dataclass(frozen=True)
class Settings(BaseSettings):
    stage: str = choice("Stage", NAMES, "gini")
    seed: int = seed()

    @property
    def step(self) -> str:
        """So that each stage is an entry in the browser's history."""
        return self.stage


def show(settings: Settings) -> Markup:
    progress.read_back()
    stage = STAGES.get(settings.stage)
    work = _work(stage) if stage else forest.show(settings.seed)
    return join(_stages(settings.stage), work, _own_editor(), site.onward())


def _stages(here: str) -> Markup:
    passed = drafts.passed()

    def tab(number: int, name: str) -> Markup:
        badge = sign("right", "passed") if name in passed else h.i["number"](number)
        now = "step" if name == here else None
        return h.button(badge, h.span(NAMES[name]), aria_current=now, **sets(stage=name))

    tabs = (tab(number, name) for number, name in enumerate(NAMES, 1))
    return h.nav["stages"](tabs, aria_label="Stages")


def _work(stage: Stage) -> Markup:
    number = list(NAMES).index(stage.id) + 1
    following = list(NAMES)[number]
    onward = h.button(f"Next: {NAMES[following]} →", **sets(stage=following))
    lab = link(stage.lab, BY_PATH[stage.lab].name)
    brief = h.div["brief"](
        h.h2(f"{number}. {stage.name}"),
        h.p(prose(stage.task)),
        listing(stage.worked_examples),
        h.p["note"](
            prose("NumPy is there as `np`. Our code stands in for the other stages, "),
            join("so you can begin anywhere. The idea is explained in ", lab, "."),
        ),
    )
    desk = h.div["desk"](
        running.runner(stage.id, "Run the checks", editor=drafts.editor(stage)),
        running.verdict(stage.id, onward),
        drafts.earlier(stage),
    )
    return h.div["work"](brief, desk, _help(stage), id=f"work-{stage.id}")


def _help(stage: Stage) -> Markup:
    hints = (
        h.details(h.summary(f"Hint {number}"), h.p(prose(hint)))
        for number, hint in enumerate(stage.hints, 1)
    )
    cost = h.details(h.summary("What does it cost, in big-O?"), h.p(prose(stage.cost)))
    source = h.p["note"](prose("These lines are from `labs/plain_forest.py`."))
    solution = h.details(h.summary("Our solution"), source, listing(stage.solution_code))
    return h.div["help"](hints, cost) + h.div["help solution"](solution)


def _own_editor() -> Markup:
    def save() -> None:
        text = take_away.script(drafts.texts())
        state.download(take_away.FILENAME, text.encode(errors="replace"))

    words = "Prefer your own editor? This file holds your drafts and the same checks. It needs only NumPy."
    button = action(join(icon("download"), f" Download {take_away.FILENAME}"), save, "download")
    return h.p["own-editor"](button, h.span["note"](words))
