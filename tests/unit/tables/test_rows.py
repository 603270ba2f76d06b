"""A row is skipped or mended only on evidence."""

import numpy as np
import pytest

from labs.tables import read_table
from tests.workbench_files import as_csv

HEADER = ("region", "cost", "units")
SALES = [("North" if n % 3 else "South", 7 * n % 11 + 1, 100 + n * n) for n in range(12)]
NUMBERS = np.array([row[1:] for row in SALES])
COST, UNITS = NUMBERS.sum(axis=0)


def read_rows(*rows, header=HEADER, **options):
    return read_table(as_csv([header, *rows]), "sales.csv", **options)


def rows_of(table):
    return list(table.frame.itertuples(index=False))


def total(label, rows):
    return (label, *np.sum([row[1:] for row in rows], axis=0))


def statistic(label, function):
    return (label, *function(NUMBERS, axis=0).round(2))


A, B, C = SALES[:4], SALES[4:11], SALES[11:]
NOT_DATA = {
    "no label": [*SALES, ("", COST, UNITS)],
    "one sum": [*SALES, ("", "", UNITS)],
    "any label": [*SALES, ("All regions", COST, UNITS)],
    "a mean beside a sum": [*SALES, ("Total (12 rows)", 5.5, UNITS)],
    "out of date": [*SALES, ("Total", 60, 1500)],
    "on top": [("World", COST, UNITS), *SALES],
    "subtotals": [*A, total("A Total", A), *B, total("B Total", B), *C, total("C Total", C)],
    "bare subtotals": [*A, total("", A), *B, *C, total("", B + C)],
    "nested": [*A, total("Sum", A), *B, total("Sum", B), total("Total", A + B), *C],
    "grand": [*A, total("Subtotal", A), *B, *C, total("Grand Total", SALES)],
    "above each group": [total("Total A", A), *A, total("Total B", B + C), *B, *C],
    "statistics": [
        *SALES,
        total("Sum", SALES),
        statistic("Mean", np.mean),
        statistic("Min", np.min),
        statistic("Max", np.max),
    ],
    "notes": [*SALES, ("Counted", "by the", ""), ("", "day", "shift")],
    "a ragged note": [
        *SALES,
        (),
        ("Remarks",),
        ("Costs are rounded",),
        ("They leave out tax", "fees", "and tips"),
        ("Counted on March 3", "2024"),
    ],
    "a ragged note with no gap": [
        *SALES,
        ("About these figures:",),
        ("All of them are still provisional",),
        ("They leave out tax", "fees", "and tips"),
        ("Source: the shop",),
    ],
    "another table": [
        *SALES,
        (),
        ("Staff",),
        ("name", "age", "years"),
        ("Ann", 30, 4),
        ("Bo", 9, 1),
    ],
}


@pytest.mark.parametrize("rows", NOT_DATA.values(), ids=NOT_DATA)
def test_what_is_not_data_is_skipped_until_that_is_undone(rows):
    table = read_rows(*rows)
    assert rows_of(table) == SALES
    (repair,) = table.repairs
    assert repair.note in table.notes
    undone = read_rows(*rows, undo=[repair.key])
    assert len(undone.frame) > len(SALES)
    assert (undone.repairs[0].made, repair.note in undone.notes) == (False, False)


@pytest.mark.parametrize(
    "rows",
    [
        [("West", 900, 90_000)],
        [("", 3, 4)],
        [("West", COST, 5)],
        [("Average", 6, 120)],
        [("Total", 3, 140)],
        [statistic("Max", np.max)],
        [("Colgate Total", 1, 2), ("Colgate Total", 3, 4)],
        [("West", "ND", "ND")],
        [("S12", "spilt", "")],
        [("West", "", "")],
        [("Isle of the Blessed", "", "")],
    ],
)
def test_a_row_that_is_only_unusual_is_kept(rows):
    assert len(read_rows(*SALES, *rows).frame) == len(SALES) + len(rows)
    assert len(read_rows(*rows, *SALES).frame) == len(SALES) + len(rows)


def test_a_full_last_row_of_words_is_no_note():
    assert len(read_rows(*SALES, ("West", "spilt", "lost")).frame) == len(SALES) + 1


def test_a_brand_called_total_counts_towards_the_grand_total():
    rows = [*A, ("Colgate Total", 1, 2), *B, ("Colgate Total", 3, 4)]
    assert rows_of(read_rows(*rows, total("Grand Total", rows))) == rows


@pytest.mark.parametrize(("low", "high"), [(0, 2), (0, 9), (-900, 900)])
def test_chance_makes_no_totals(low, high):
    random = np.random.default_rng(0)
    for _ in range(8):
        labels = random.choice(["", "Total care", "basic", "plus"], 60)
        numbers = random.integers(low, high, (60, 2))
        assert len(read_rows(*zip(labels, *numbers.T, strict=True)).frame) == 60


def test_two_numbers_in_a_cell_are_parted_if_they_fill_the_only_gap():
    rows = [*SALES, ("South", "5.5 150.5", "")]
    assert rows_of(read_rows(*rows))[-1] == ("South", 5.5, 150.5)
    assert read_rows(*rows, undo=["shared cells"]).frame["units"].count() == len(SALES)


@pytest.mark.parametrize(
    "rows", [[("South", "5 7", "")], [("North", 1, ""), ("South", "5 150.5", "")]]
)
def test_nothing_moves_where_it_would_not_fit_or_gaps_are_usual(rows):
    assert read_rows(*SALES, *rows).frame["units"].count() == len(SALES)


def test_a_short_table_beside_the_table_is_left_out():
    rows = [(*SALES[0], "", "Mean", 5.8), *((*row, "", "", "") for row in SALES[1:])]
    assert rows_of(read_rows(*rows, header=(*HEADER, "", "", ""))) == SALES
