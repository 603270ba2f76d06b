"""The settings, and what the steps show and say for them."""

from dataclasses import dataclass, replace
from typing import Self

from labs import features
from labs.applicants import COLUMN, FEATURES, ROWS
from labs.features import NO_SPLIT, Census, Contest
from labs.gini import SAME_SCORE
from pages.features import drawing
from pages.features.drawing import NAMES
from pages.parts.draw.markup import h, join, picture, prose, sets
from pages.parts.draw.words import count, listed
from pages.parts.lesson.controls import control
from pages.parts.lesson.settings import BaseSettings, choice, number, seed
from pages.parts.lesson.steps import Scene

ALL = len(FEATURES)
CREDIT = COLUMN["credit"]
MOST_TREES = 200
STEPS = {"copies": "Copies", "bagging": "Bagging", "forest": "Random forest", "gain": "The gain"}
DATA = {"many": "All 20", "few": "Only 2 of 30"}
LIMITS = h.p["note"](
    prose(
        "These counts show variety. They are not the correlation ρ, which is measured over fresh "
        "samples. [Measure ρ for each *m*](correlation?step=trade)."
    )
)


@dataclass(frozen=True)
class Settings(BaseSettings):
    step: str = choice("Step", STEPS, "copies")
    m: int = choice("Features offered, m", {3: "3", 2: "2", 1: "1"}, 2)
    trees: int = number("Trees", 10, MOST_TREES, 60, step=10)
    tree: int = number("Open tree (0 for none)", 0, MOST_TREES, 0)
    node: int = number("Open question", 1, len(ROWS) - 1, 1)
    data: str = choice("Features that matter", DATA, "many")
    seed: int = seed()

    def settled(self) -> Self:
        return replace(self, tree=min(self.tree, self.trees))

    @property
    def bootstrap(self) -> bool:
        return self.step != "copies"

    @property
    def offered(self) -> int:
        return self.m if self.step == "forest" else ALL


def count_trees(settings: Settings) -> Census:
    return features.census(settings.trees, settings.bootstrap, settings.offered, settings.seed)


def scene(settings: Settings) -> Scene:
    census = count_trees(settings)
    if settings.tree:
        tree = census.trees[settings.tree - 1]
        contests = features.contests(tree)
        chosen = min(settings.node, len(contests))
        markup = drawing.opened(tree, settings.tree, settings.trees, contests, chosen)
        sentence = describe_contest(contests[chosen - 1] if contests else None)
    else:
        shares = features.exact_shares(settings.bootstrap, settings.offered).tolist()
        markup = drawing.stacks(census, shares, settings.step)
        sentence = describe(census, settings)
    label, other = ("Back to all trees", 0) if settings.tree else ("Open a tree", 1)
    controls = [control("trees"), h.button(label, **sets(tree=other, node=1))]
    stage = picture(markup, alt=sentence)
    if settings.step != "forest":
        label = "Take the bags away" if settings.bootstrap else "Give each tree a bag"
        bags = h.button(label, **sets(step="copies" if settings.bootstrap else "bagging"))
        return Scene(stage, join(sentence), controls=[*controls, bags])
    return Scene(stage, join(sentence), controls=[control("m"), *controls], below=LIMITS)


def describe(census: Census, settings: Settings) -> str:
    start = f"{census.counts[CREDIT]} of {settings.trees} trees start with credit."
    if settings.step == "copies":
        return f"With no bags, {start} They are the same tree, so their vote is no better than one of them."
    if settings.step == "bagging":
        used = count(len(census.counts.keys() - {NO_SPLIT}), "feature")
        return f"With a bag each, {start} In all, the first questions use {used}."
    return (
        f"With {settings.m} of the {ALL} features offered, {start} For "
        f"{count(features.second_best(census), 'tree')}, a hidden feature had a better first split. "
        f"A tree asks {features.mean_questions(census):.1f} questions on average."
    )


def describe_contest(contest: Contest | None) -> str:
    if contest is None:
        return "Everyone in this bag has the same label, so the tree asks nothing."
    node, score = contest.node, contest.scores[contest.node.feature]
    tie = ", by the luck of a tie" if len(contest.winners) > 1 else ""
    better = [NAMES[at] for at, other in enumerate(contest.scores) if score - other > SAME_SCORE]
    missed = f" Hidden from it, {listed(better)} had a better split." if better else ""
    return (
        f"This question was offered {listed(NAMES[column] for column in sorted(node.offered))}, "
        f"and took {NAMES[node.feature]} with a split score of {score:.3f}{tie}.{missed}"
    )
