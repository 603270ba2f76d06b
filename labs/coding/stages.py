"""The stages of stages.toml, with their examples worked out and their solutions quoted."""

import inspect
import re
import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from .. import plain_forest
from .checks.running import shown

SOLUTION = inspect.getsource(plain_forest)
# The checks as one text: each module after those that it imports, and without those imports.
_MODULES = "running inputs judging splits trees randomness votes forest __init__ terminal"
_FILES = (Path(__file__).with_name("checks") / f"{name}.py" for name in _MODULES.split())
_JOINED = "\n\n".join(file.read_text(encoding="utf-8") for file in _FILES)
CHECKS = re.sub(r"^from \..*\n", "", _JOINED, flags=re.MULTILINE)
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
        return "\n".join(f"{call}\n# {shown(eval(call, names))}" for call in self.examples)


_WORDS = tomllib.loads(Path(__file__).with_name("stages.toml").read_text(encoding="utf-8"))
STAGES = {name: Stage(name, **words) for name, words in _WORDS.items()}
