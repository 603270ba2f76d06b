"""The playground's data sets. Each function needs NumPy alone, as the exported script quotes it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy import ndarray
from numpy.random import Generator

from ..populations import APPLICANT_EFFECTS, APPLICANT_MEANS, APPLICANT_SPREADS

OUTLINES = ("square", "circle", "triangle")  # classes without a meaning go by how they are drawn


def moons(rows: int, noise: float, random: Generator) -> tuple[ndarray, ndarray]:
    y, angle = random.integers(2, size=rows), random.uniform(0, np.pi, rows)
    arc = np.column_stack([0.75 * np.cos(angle) - 0.375, np.sin(angle) - 0.25])
    return arc * (1 - 2 * y[:, None]) + random.normal(0, noise, (rows, 2)), y


def circles(rows: int, noise: float, random: Generator) -> tuple[ndarray, ndarray]:
    y, angle = random.integers(2, size=rows), random.uniform(0, 2 * np.pi, rows)
    ring = np.column_stack([np.cos(angle), np.sin(angle)]) * (1 - 0.6 * y[:, None])
    return ring + random.normal(0, noise, (rows, 2)), y


def xor(rows: int, noise: float, random: Generator) -> tuple[ndarray, ndarray]:
    X = random.uniform(-1.2, 1.2, (rows, 2))
    return X + random.normal(0, noise, (rows, 2)), (X[:, 0] * X[:, 1] > 0).astype(int)


def spiral(rows: int, noise: float, random: Generator) -> tuple[ndarray, ndarray]:
    y, along = random.integers(2, size=rows), np.sqrt(random.uniform(0.01, 1, rows))
    angle = np.pi * (3 * along + y)
    arm = 1.3 * along[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return arm + random.normal(0, noise / 3, (rows, 2)), y


def diagonal(rows: int, noise: float, random: Generator) -> tuple[ndarray, ndarray]:
    X = random.uniform(-1.2, 1.2, (rows, 2))
    return X + random.normal(0, noise, (rows, 2)), (X[:, 1] > X[:, 0]).astype(int)


def blobs(rows: int, noise: float, random: Generator) -> tuple[ndarray, ndarray]:
    y = random.integers(3, size=rows)
    centres = np.array([[-0.6, -0.45], [0.6, -0.35], [-0.05, 0.6]])
    return centres[y] + random.normal(0, 0.15 + noise, (rows, 2)), y


def applicants(rows: int, noise: float, random: Generator) -> tuple[ndarray, ndarray]:
    kept = [0, 2]  # credit score and debt ratio
    standard = random.standard_normal((rows, 2))
    luck = 3 * noise * random.logistic(size=rows)
    repaid = standard @ APPLICANT_EFFECTS[kept] + luck > 0
    return APPLICANT_MEANS[kept] + APPLICANT_SPREADS[kept] * standard, repaid.astype(int)


def wave(rows: int, noise: float, random: Generator) -> tuple[ndarray, ndarray]:
    x = random.uniform(1, 9, rows)
    return x[:, None], np.sin(x) + random.normal(0, noise, rows)


@dataclass(frozen=True)
class Span:
    """One side of the map."""

    name: str
    low: float
    high: float
    decimals: int = 2

    def share(self, value: ndarray) -> ndarray:
        """How far along a value lies, from 0 to 1. One beyond an end is pinned to it."""
        return np.clip((value - self.low) / (self.high - self.low), 0, 1)

    def at(self, share: float) -> float:
        return round(self.low + share * (self.high - self.low), 6)


@dataclass(frozen=True)
class Shape:
    name: str
    draw: Callable[[int, float, Generator], tuple[ndarray, ndarray]]
    classes: tuple[str, ...] = OUTLINES[:2]  # none where the target is a number
    across: Span = Span("x₁", -1.5, 1.5)
    up: Span = Span("x₂", -1.5, 1.5)  # the second feature, or else the target

    @property
    def features(self) -> tuple[Span, ...]:
        return (self.across, self.up) if self.classes else (self.across,)


SHAPES = {
    "moons": Shape("Moons", moons),
    "circles": Shape("Circles", circles),
    "xor": Shape("XOR", xor),
    "spiral": Shape("Spiral", spiral),
    "diagonal": Shape("Diagonal", diagonal),
    "blobs": Shape("3 blobs", blobs, OUTLINES),
    "applicants": Shape(
        "Applicants",
        applicants,
        ("not repaid", "repaid"),
        Span("credit", 480, 840, 0),
        Span("debt ratio", 0.1, 0.66),
    ),
    "wave": Shape("Regression", wave, (), Span("x", 0, 10), Span("y", -2, 2)),
}
