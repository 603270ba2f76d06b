"""Everything about the playground that a link can hold."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from labs.playground.models import MODELS, Fit, Recipe, fit
from labs.playground.points import ERASE, MOST_EDITS, MOST_POINTS, SIDE, Edit, Source
from labs.playground.redraws import DRAWS
from labs.playground.shapes import SHAPES
from pages.parts.lesson.settings import BaseSettings, Rule, choice, number, seed, setting, stops

STEPS = {"grow": "Grow", "tree": "Inside a tree", "votes": "Votes", "redraw": "Fresh data"}
MOST_TREES = 200
GALLERY = 9  # trees on one page of it
ANY_DEPTH = 99
LETTERS = {0: "a", 1: "b", 2: "c", ERASE: "x"}


@dataclass(frozen=True)
class Edits(Rule):
    """Up to `MOST_EDITS` changes in order: `b250-700.x500-480` adds a circle, then erases a point."""

    def parse(self, text: str) -> tuple[Edit, ...]:
        words = text.split(".") if text else []
        if len(words) > MOST_EDITS:
            raise ValueError(f"more than {MOST_EDITS} changes")
        return tuple(self._edit(word) for word in words)

    def _edit(self, word: str) -> Edit:
        found = re.fullmatch(r"([abcx])([0-9]{1,4})-([0-9]{1,4})", word)
        if not found or max(int(found[2]), int(found[3])) > SIDE:
            raise ValueError(f"{word} is not a place on the map")
        label = next(label for label, letter in LETTERS.items() if letter == found[1])
        return Edit(label, int(found[2]), int(found[3]))

    def spell(self, value: Sequence[Edit]) -> str:
        return ".".join(f"{LETTERS[label]}{x}-{y}" for label, x, y in value)

    def values(self) -> Sequence[tuple[Edit, ...]]:
        kinds = list(LETTERS)
        places = range(0, SIDE, SIDE // MOST_EDITS)
        most = tuple(Edit(kinds[turn % len(kinds)], at, at) for turn, at in enumerate(places))
        return [(), (Edit(0, 0, SIDE),), most]


@dataclass(frozen=True)
class Settings(BaseSettings):
    step: str = choice("Step", STEPS, "grow")
    data: str = choice("Data", {key: shape.name for key, shape in SHAPES.items()}, "moons")
    noise: float = number("Noise", 0.0, 0.5, 0.2, 0.05)
    points: int = stops("Points", (10, 20, 50, 100, 200, 300, MOST_POINTS), 200)
    model: str = choice("Model", {key: model.name for key, model in MODELS.items()}, "forest")
    trees: int = number("Trees", 1, MOST_TREES, 100)
    depth: int = stops("Max depth", (1, 2, 3, 4, 6, 8, 12, ANY_DEPTH), ANY_DEPTH)
    leaf: int = stops("Min leaf", (1, 2, 3, 5, 10, 20, 50), 1)
    criterion: str = choice("Split by", {"gini": "Gini", "entropy": "Entropy"}, "gini")
    member: int = number("The tree picked", 1, MOST_TREES, 1)
    levels: int = number("Levels of its diagram", 0, ANY_DEPTH, 0)  # 0 is as many as fit
    x: int = number("The point picked, from the left", 0, SIDE, 440)
    y: int = number("The point picked, from the bottom", 0, SIDE, 560)
    draw: int = number("Sample", 0, DRAWS - 1, 0)
    seed: int = seed()
    edits: tuple[Edit, ...] = setting(Edits("Added and removed points"), ())

    def settled(self) -> Self:
        kinds = len(SHAPES[self.data].classes) or 1
        edits = tuple(edit for edit in self.edits if edit.label < kinds)
        return replace(self, member=min(self.member, self.recipe.trees), edits=edits)

    def query(self) -> dict[str, str]:
        return {name: text for name, text in super().query().items() if text}

    @property
    def source(self) -> Source:
        return Source(self.data, self.points, self.noise, self.seed, self.draw, self.edits)

    @property
    def recipe(self) -> Recipe:
        trees = 1 if self.model == "tree" else self.trees
        depth = None if self.depth == ANY_DEPTH else self.depth
        return Recipe(self.model, trees, depth, self.leaf, self.criterion)

    def fits(self) -> list[Fit]:
        return [fit(self.source, each) for each in self.recipe.with_one_tree()]
