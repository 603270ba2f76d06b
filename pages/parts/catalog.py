"""The list of pages. Navigation, previous and next, the start page's map and the tests read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from threading import RLock
from types import ModuleType
from typing import TypeVar

from pages.parts.lesson.settings import BaseSettings

T = TypeVar("T")
MODES = ("present", "plan", "class")  # in an address, beside the page's settings
CARRIED_MODES = ("class",)  # those that stay in it when a link is followed
# Two threads that enter a library's import cycle from different sides can see it half loaded.
IMPORTING = RLock()


@dataclass(frozen=True, eq=False)
class Entry:
    section: str
    path: str
    name: str
    question: str
    needs_forest: bool = True
    twin: str = ""  # of an ordinary Streamlit script: the path of the course's lab on the same idea

    @property
    def folder(self) -> str:
        return self.path.replace("-", "_") or "start"

    @property
    def title(self) -> str:
        return f"{self.name} · Forest Lab"

    @property
    def script(self) -> str:
        """An ordinary Streamlit page's file, within pages/."""
        return f"table/{self.folder}.py"

    @property
    def is_lesson(self) -> bool:
        """It is a page of steps: its module has a `lesson`."""
        return self in LESSONS

    @property
    def presentable(self) -> bool:
        return self.is_lesson or self.path == "teach"

    @property
    def is_lab(self) -> bool:
        return self in LABS

    def module(self) -> ModuleType:
        """The page's code: `show(settings)` gives its markup, and `Settings` what its URL holds."""
        if self not in _MODULES:
            with IMPORTING:
                _MODULES[self] = import_module(f"pages.{self.folder}")
        return _MODULES[self]

    def settings(self) -> type[BaseSettings]:
        return getattr(self.module(), "Settings", BaseSettings)


_MODULES: dict[Entry, ModuleType] = {}
EVERY_PAGE = (
    Entry("Lesson", "", "Start", "Who will repay, and how can a forest of trees tell?", False),
    Entry("Lesson", "tree", "A tree", "What is a decision tree?"),
    Entry("Lesson", "gini", "Gini splits", "How does a tree choose a split?"),
    Entry("Lesson", "one-tree", "One tree", "Why not trust one tree?"),
    Entry("Lesson", "crowd", "A crowd", "Do many trees really do better?"),
    Entry("Lesson", "variance", "Averaging", "When does averaging help?"),
    Entry("Lesson", "bootstrap", "Bootstrap", "Where does 63.2% come from?"),
    Entry("Lesson", "features", "Random features", "Why hide features at each split?"),
    Entry("Lesson", "voting", "Voting", "How do the trees reach one answer?"),
    Entry("Lesson", "oob", "Out-of-bag", "How does a forest test itself?"),
    Entry("Lesson", "importance", "Importance", "Which features mattered?"),
    Entry("Lesson", "recap", "Recap", "Have I understood it?"),
    Entry(
        "Deeper",
        "correlation",
        "Correlation",
        "Does a smaller m really lower ρ, and at what price?",
    ),
    Entry("Deeper", "more-trees", "More trees", "Can more trees overfit?"),
    Entry("Deeper", "limits", "Limits", "When is a forest the wrong tool?"),
    Entry("Deeper", "evidence", "Evidence", "Do the published results hold?"),
    Entry("Your table", "table", "The table", "Which table shall the labs use?"),
    Entry("Your table", "table-splits", "Splits", "Which split is best on my table?", twin="gini"),
    Entry("Your table", "table-bags", "Bags", "How many rows does a bag see?", twin="bootstrap"),
    Entry("Your table", "table-variance", "Variance", "What does averaging do?", twin="variance"),
    Entry("Your table", "table-features", "First splits", "What is asked first?", twin="features"),
    Entry(
        "Your table", "table-oob", "Out-of-bag votes", "Which trees may judge a row?", twin="oob"
    ),
    Entry("Build", "playground", "Playground", "What does a forest look like?"),
    Entry("Build", "workbench", "Workbench", "What does it do on my data?"),
    Entry("Prepare", "interview", "Interview", "Can I explain it aloud?"),
    Entry("Prepare", "code", "Code it", "Can I write it from scratch?", False),
    Entry("Prepare", "cases", "Cases", "Good out of bag, bad in production. Why?"),
    Entry("Prepare", "cheat-sheet", "Cheat sheet", "What do I keep?"),
    Entry("Teach", "teach", "Lecturer’s desk", "How do I teach this to a class?"),
    Entry("Teach", "join", "Join a class", "What is my class doing?", False),
)
# Ordinary Streamlit scripts, and the pages that are drawn by hand.
NATIVE = tuple(entry for entry in EVERY_PAGE if entry.section == "Your table")
PAGES = tuple(entry for entry in EVERY_PAGE if entry not in NATIVE)
BY_PATH = {entry.path: entry for entry in PAGES}
# The pages of steps, which can be shared and presented, and those of them that end as a lab does.
_OF_STEPS = ("Lesson", "Deeper")
LESSONS = tuple(each for each in PAGES if each.section in _OF_STEPS or each.path == "playground")
LABS = tuple(entry for entry in LESSONS if entry.path not in ("", "recap"))


def beside(item: T, among: Sequence[T]) -> tuple[T | None, T | None]:
    """The one before it and the one after."""
    padded = (None, *among, None)
    return padded[padded.index(item) - 1], padded[padded.index(item) + 1]
