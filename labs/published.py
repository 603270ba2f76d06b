"""The figures in data/published.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Published:
    source: str
    figures: dict[str, float]  # in per cent, to one decimal
    seed: int | None  # of the one run that gave them; None where they are means of many runs


_FILE = tomllib.loads((Path(__file__).parents[1] / "data/published.toml").read_text("utf-8"))
PUBLISHED = {
    name: Published(_FILE["sources"][entry["source"]], entry["figures"], entry.get("seed"))
    for name, entry in _FILE["experiments"].items()
}
