"""The eight applicants and a new one, in rows that move when the table is sorted."""

from functools import cache

import numpy as np

from labs.applicants import FEATURES, NEWCOMER, REPAID, ROWS, X
from pages.parts.draw.chips import answer, chip, newcomer_chip
from pages.parts.draw.markup import Markup, h
from pages.parts.draw.table import cell, row, table

VALUES = np.vstack([X, NEWCOMER])


def _row(number: int, sorted_by: int | None) -> Markup:
    new = number not in ROWS
    values = (
        cell(feature.show(VALUES[number, column]), kind="sorted" if column == sorted_by else "")
        for column, feature in enumerate(FEATURES)
    )
    name, label = (newcomer_chip(), h.b("new")) if new else (chip(number), answer(REPAID[number]))
    return row(name, *values, label, kind="new" if new else "", data_moves=f"row-{number}")


@cache
def in_order(sorted_by: int | None) -> Markup:
    order = range(len(VALUES)) if sorted_by is None else VALUES[:, sorted_by].argsort(stable=True)
    head = ["", *(feature.short.capitalize() for feature in FEATURES), "Label"]
    parts = h.span["spread"](h.span("Four features"), h.span("What happened"))
    return table(head, (_row(int(number), sorted_by) for number in order), caption=parts)
