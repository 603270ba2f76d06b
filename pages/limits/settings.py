"""The settings of all six steps."""

from dataclasses import dataclass

from labs.limits.bias import TREE_COUNTS
from labs.limits.reach import END
from pages.parts.lesson.settings import BaseSettings, choice, flag, number, seed, stops

STEPS = {
    "range": "Range",
    "bias": "Bias",
    "scale": "Units",
    "rare": "Rare class",
    "rivals": "Rivals",
    "verdict": "Verdict",
}
SHAPES = {"trend": "Trend", "plateau": "Plateau", "wave": "Wave"}
UNITS = {
    "same": "As given",
    "times50": "× 50",
    "times1000": "× 1,000",
    "log": "Logarithm",
    "cube": "Cubed",
}
PROBLEMS = {"twonorm": "Twonorm", "applicants": "Applicants", "checkerboard": "Checkerboard"}
HARMS = {"noise": "Wrong labels", "useless": "Useless features"}
RIVALS = {
    "tree": "Single tree",
    "bagging": "Bagging",
    "extra": "Extra-Trees",
    "adaboost": "AdaBoost",
    "boosting": "Gradient boosting",
}


@dataclass(frozen=True)
class Settings(BaseSettings):
    step: str = choice("Step", STEPS, "range")
    shape: str = choice("True shape", SHAPES, "trend")
    edge: int = number("Training data ends at", 2, END, END)
    depth: int = number("Depth limit", 1, 8, 2)
    trees: int = stops("Trees", TREE_COUNTS, 100)
    units: str = choice("Rewrite income", UNITS, "times1000")
    rare: int = stops("Per cent who do not repay", (1, 2, 5, 10, 20, 50), 5)
    threshold: float = number("Risk limit", 0.05, 0.95, 0.5, step=0.05)
    balanced: bool = flag("Balance the classes")
    problem: str = choice("Problem", PROBLEMS, "twonorm")
    harm: str = choice("Spoil it with", HARMS, "noise")
    rival: str = choice("Compare with", RIVALS, "adaboost")
    seed: int = seed()
