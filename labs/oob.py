"""Each row of a small table, judged by the trees that never saw it."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .shown import Tabular
from .small_table import EIGHT, SmallTable

M = EIGHT.usual_m


@dataclass(frozen=True)
class Verdict:
    row: int
    truth: float  # its class, or its number
    judges: int  # the trees whose bags left it out
    counts: tuple[int, ...]  # their votes for each class; empty if the target is a number
    says: float  # the class with the most votes, of which a tie goes to the first; or their mean

    @property
    def no(self) -> int:
        return self.counts[0]

    @property
    def yes(self) -> int:
        return self.counts[1]

    @property
    def says_repaid(self) -> bool:
        return self.says == 1

    @property
    def scored(self) -> bool:
        return self.judges > 0

    @property
    def tied(self) -> bool:
        return self.scored and self.counts.count(max(self.counts, default=0)) > 1

    @property
    def loss(self) -> float:
        """1 for a wrong class, or the squared miss."""
        return float(self.says != self.truth) if self.counts else (self.says - self.truth) ** 2

    @property
    def wrong(self) -> bool:
        return self.scored and self.loss > 0


def judge(table: SmallTable, row: int, said: NDArray[Any]) -> Verdict:
    if not table.classify:
        return Verdict(row, table.y[row], len(said), (), said.mean() if len(said) else np.nan)
    counts = np.bincount(said, minlength=len(table.classes))
    return Verdict(row, int(table.y[row]), len(said), tuple(counts.tolist()), int(counts.argmax()))


@dataclass(frozen=True, repr=False)
class Walkthrough(Tabular):
    table: SmallTable
    bags: NDArray[np.integer]  # (trees, rows): times drawn
    votes: NDArray[Any]  # (trees, rows): a class, or a number
    verdicts: list[Verdict]
    first: NDArray[np.integer]  # each tree's first feature; negative if it has no split

    @property
    def scored(self) -> list[int]:
        return [verdict.row for verdict in self.verdicts if verdict.scored]

    @property
    def wrong(self) -> list[int]:
        return [verdict.row for verdict in self.verdicts if verdict.wrong]

    @property
    def error(self) -> float | None:
        """The share of wrong verdicts, or the mean squared error, over the rows that have one."""
        losses = [verdict.loss for verdict in self.verdicts if verdict.scored]
        return sum(losses) / len(losses) if losses else None

    def among(self, row: int, columns: Collection[int]) -> Verdict:
        """The out-of-bag vote of only those trees whose first question is about one of `columns`."""
        judges = (self.bags[:, row] == 0) & np.isin(self.first, list(columns))
        return judge(self.table, row, self.votes[judges, row])

    def frame(self) -> pd.DataFrame:
        table, lines = self.table, []
        for each in self.verdicts:
            line: dict[str, object] = {"truth": table.says(each.truth)}
            line["trees that never saw it"] = each.judges
            for name, votes in zip(table.classes, each.counts, strict=True):
                line[f"votes: {name}"] = votes
            tie = " (a tie)" if each.tied else ""
            line["they say"] = table.says(each.says) + tie if each.scored else ""
            if table.classify:
                line["verdict"] = ("wrong" if each.wrong else "right") if each.scored else "none"
            else:
                line["squared miss"] = each.loss
            lines.append(line)
        return pd.DataFrame(lines, pd.RangeIndex(1, len(lines) + 1, name="row"))


@lru_cache(maxsize=32)
def walk_through(
    trees: int, seed: int, table: SmallTable = EIGHT, m: int | None = None
) -> Walkthrough:
    forest = table.forest(trees, m or table.usual_m, seed)
    bags, answers = forest.bags_, forest.predict_trees(table.X)
    votes = answers.argmax(axis=2) if table.classify else answers.reshape(bags.shape)
    verdicts = [judge(table, row, votes[bags[:, row] == 0, row]) for row in table.rows]
    return Walkthrough(table, bags, votes, verdicts, forest.root_features_)
