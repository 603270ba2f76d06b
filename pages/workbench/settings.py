"""What the workbench keeps in the URL. Nothing here comes from a learner's file."""

from dataclasses import dataclass

from labs.workbench.examples import EXAMPLES
from labs.workbench.plan import LEAVES, TREES, Plan
from pages.parts.host import state
from pages.parts.lesson.settings import BaseSettings, choice, flag, seed, stops
from pages.workbench.choices import Held

STEP_NAMES = ("Scores", "Data", "Importance", "Trees", "What if", "Scatter", "Tune", "Export")
STEPS = {name.lower().replace(" ", "-"): name for name in STEP_NAMES}
FEATURES = {"usual": "The usual", "sqrt": "√p", "log2": "log₂ p", "third": "A third", "all": "All"}
DEPTHS = {0: "No limit", 3: "3", 5: "5", 10: "10", 20: "20"}


@dataclass(frozen=True)
class Settings(BaseSettings):
    step: str = choice("Step", STEPS, "scores")
    example: str = choice("Table", {key: each.name for key, each in EXAMPLES.items()}, "penguins")
    upload: bool = flag("Your own file")  # that there was one, and nothing about it
    trees: int = stops("Trees", TREES, Plan.trees)
    features: str = choice("Features per split", FEATURES, Plan.features)
    depth: int = choice("Greatest depth", DEPTHS, Plan.depth)
    split: int = stops("Fewest rows to split", (2, 5, 10, 20), Plan.split)
    leaf: int = stops("Fewest rows per leaf", LEAVES, Plan.leaf)
    seed: int = seed()

    @property
    def plan(self) -> Plan:
        return Plan(self.trees, self.features, self.depth, self.split, self.leaf)


def resume() -> None:
    """A link that names no setting, as the menu's does, keeps those that the learner had."""
    last = state.kept(Held)
    if last.settings and state.visit().query.keys().isdisjoint(Settings.rules()):
        # Within a visit it may be Back, to the step that the page opened on.
        step = {"step": Settings.step} if state.kept_for_visit(state.Arrival).worked else {}
        state.change_as_spelled(last.settings | step)
    last.settings = state.current().query() if state.current() != Settings() else {}
