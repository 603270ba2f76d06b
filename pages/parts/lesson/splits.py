"""A setting that holds the splits of a tree grown by hand."""

from collections.abc import Sequence
from dataclasses import dataclass

from labs import hand_tree
from labs.hand_tree import Split
from pages.parts.lesson.settings import Rule, setting


@dataclass(frozen=True, eq=False)
class _Splits(Rule):
    def parse(self, text: str) -> tuple[Split, ...]:
        return hand_tree.read(text)

    def spell(self, value: tuple[Split, ...]) -> str:
        return hand_tree.spell(value)

    def values(self) -> Sequence[tuple[Split, ...]]:
        return [self.parse(text) for text in (hand_tree.NO_SPLITS, "2-0-700", "0-1-5.5_1-0-660")]


def hand_splits(label: str) -> tuple[Split, ...]:
    return setting(_Splits(label), ())
