"""An investigation as the address holds it: only what the candidate has done, never the cause."""

from collections.abc import Sequence
from dataclasses import dataclass

from labs.cases.fixes import FIXES
from pages.cases.causes import CAUSES
from pages.cases.diagnostics import DIAGNOSTICS
from pages.parts.lesson.settings import BaseSettings, Rule, choice, seed, setting


@dataclass(frozen=True, eq=False)
class Several(Rule):
    """Some of these names, each once, in the order chosen."""

    names: tuple[str, ...]

    def parse(self, text: str) -> tuple[str, ...]:
        chosen = tuple(dict.fromkeys(filter(None, text.split("."))))
        if not set(chosen) <= set(self.names):
            raise ValueError(f"{text} is not among {self.names}")
        return chosen

    def values(self) -> Sequence[tuple[str, ...]]:
        return [self.names[:end] for end in range(len(self.names) + 1)]

    def spell(self, value: tuple[str, ...]) -> str:
        return ".".join(value)


@dataclass(frozen=True)
class Settings(BaseSettings):
    seed: int = seed()
    ran: tuple[str, ...] = setting(Several("Diagnostics run", tuple(DIAGNOSTICS)), ())
    named: str = choice("Cause named", {"": "", **{key: CAUSES[key].name for key in CAUSES}}, "")
    tried: tuple[str, ...] = setting(Several("Fixes tried", tuple(FIXES)), ())
