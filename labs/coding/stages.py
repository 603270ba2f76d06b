"""The stages of stages.toml, with their examples worked out and their solutions quoted."""

import inspect
import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from .. import plain_forest
from . import checks

SOLUTION = inspect.getsource(plain_forest)
CHECKS = inspect.getsource(checks)
LONGEST_DRAFT = 10_000  # characters


@dataclass(frozen=True)
class Stage:
    id: str
    name: str
    lab: str  # the path of the lab that explains it
    task: str
    starter: str
    examples: list[str]
    hints: list[str]
    cost: str
    solution: list[str]

    @cached_property
    def solution_code(self) -> str:
        return "\n\n".join(inspect.getsource(getattr(plain_forest, name)) for name in self.solution)

    @cached_property
    def worked_examples(self) -> str:
        names = vars(plain_forest) | {"rng": np.random.default_rng(0)}
        return "\n".join(f"{call}\n# {checks.shown(eval(call, names))}" for call in self.examples)


_WORDS = tomllib.loads(Path(__file__).with_name("stages.toml").read_text(encoding="utf-8"))
STAGES = {name: Stage(name, **words) for name, words in _WORDS.items()}
