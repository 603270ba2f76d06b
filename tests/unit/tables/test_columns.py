import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def column(read):
    """The values and the notes for a column of the given cells."""

    def read_column(cells, **options):
        table = read("v,k\n" + "".join(f'"{cell}",k\n' for cell in cells), **options)
        return table.frame["v"], " ".join(table.notes)

    return read_column


@pytest.mark.parametrize(
    ("cells", "numbers", "note"),
    [
        (["$1,618.50", "$-", "$(4,533.75)"], [1618.5, 0, -4533.75], "negative"),
        (["1.234,5 €", "7 €", "-0,25 €"], [1234.5, 7, -0.25], "“€”"),
        (["1 234,5", "12 000"], [1234.5, 12000], "thousands"),
        (["1'234.5", "1,23,456"], [1234.5, 123456], "thousands"),
        (["12.5%", "7 %"], [12.5, 7], "25% is 25"),
        (["3 kg", "4.5kg"], [3, 4.5], "“kg”"),
        (["−5", "5-", "１２", "+1e3", ".5"], [-5, -5, 12, 1000, 0.5], "closing minus"),
        (["1", "?", "NA", "-", "#DIV/0!"], [1, *[np.nan] * 4], "“?”, “NA”, “-” and “#DIV/0!”"),
        (["1", "2", "about 3", "4"], [1, 2, np.nan, 4], "“about 3” in row 4"),
    ],
)
def test_numbers_are_read_as_people_write_them(column, cells, numbers, note):
    values, notes = column(cells)
    np.testing.assert_array_equal(values, numbers)
    assert note in notes


@pytest.mark.parametrize(
    "cells",
    [
        ["0", "1", "2", "3+"] * 2 + ["0"] * 90,
        ["1 kg", "2 lb", "3 kg", "4 lb"],
        ["00123", "04000"],
        ["12345678901234567", "12345678901234568"],
        ["12B", "3A"],
        ["1.2.3", "1.10.12"],
        ["None", "Low", "-"],
        ["NA", "US", "DE", "FR"],
        ["AaBb", "aabb", "AABB", "Aa", "aa"],
    ],
)
def test_codes_and_labels_stay_as_written(column, cells):
    assert column(cells)[0].tolist() == cells


def test_one_label_typed_in_several_ways_is_merged_unless_text_is_asked_for(column):
    cells = ["male", "MALE", "male.", "male", "female"]
    values, notes = column(cells)
    assert values.tolist() == ["male"] * 4 + ["female"]
    assert "“MALE” as “male”" in notes
    assert column(cells, types={"v": "text"})[0].tolist() == cells


@pytest.mark.parametrize(
    "spelling",
    [
        "%Y-%m-%d",
        "%d/%m/%Y",
        "%m/%d/%y",
        "%d.%m.%Y",
        "%Y/%m/%d",
        "%d-%b-%y",
        "%B %d, %Y",
        "%Y%m%dT%H%M%S",
        "%m/%d/%Y %I:%M %p",
        "%d/%m/%Y %H:%M:%S",
        "%Y-%m-%dT%H:%M:%SZ",
    ],
)
def test_date_spellings_give_the_same_dates(column, spelling):
    dates = pd.to_datetime(["2024-02-03", "2024-05-28", "2023-11-05"])
    values, notes = column(dates.strftime(spelling))
    assert values.tolist() == dates.tolist()
    assert "two ways" not in notes


def test_one_late_cell_settles_the_spelling(column):
    assert column(["01/02/2024"] * 500 + ["13/02/2024"])[0][0] == pd.Timestamp("2024-02-01")
    assert column(["1,234"] * 500 + ["0,5"])[0][0] == 1.234


def test_a_rare_date_spelling_is_read_too(column):
    assert column(["2024-01-05"] * 501 + ["7 March 2024"])[0][501] == pd.Timestamp("2024-03-07")


@pytest.mark.parametrize(
    ("cell", "option", "choices"),
    [
        ("1.234", "decimal", {".": 1.234, ",": 1234}),
        ("1,234", "decimal", {".": 1234, ",": 1.234}),
        ("03/02/2024", "day_first", {True: pd.Timestamp("2024-02-03")}),
        ("03/02/2024", "day_first", {False: pd.Timestamp("2024-03-02")}),
    ],
)
def test_what_is_ambiguous_is_pointed_out_and_can_be_set(read, cell, option, choices):
    text = f"v;k\n{cell};a\n{cell};b\n"
    guessed = read(text)
    assert guessed.ambiguous == {option}
    assert f"“{cell}” can be read in two ways" in guessed.notes[-1]
    for choice, value in choices.items():
        chosen = read(text, **{option: choice})
        assert (chosen.frame["v"][0], chosen.ambiguous) == (value, set())


def test_an_ambiguous_column_follows_its_neighbours(read):
    table = read("a;b;c;d\n1.234;0,5;01/02/2024;01/31/2024\n2.500;7;03/04/2024;02/01/2024\n")
    assert table.frame["a"].tolist() == [1234, 2500]
    assert table.frame["c"][0] == pd.Timestamp("2024-01-02")
    assert not table.ambiguous


def test_a_code_for_missing_is_kept_until_the_caller_confirms_it(read):
    text = "v;k\n2,5;a\n-200;b\n3;c\n-200,0;d\n"
    table = read(text)
    assert (table.frame["v"].min(), table.suspect_codes) == (-200, ("-200",))
    confirmed = read(text, missing=table.suspect_codes)
    assert confirmed.frame["v"].count() == 2
    assert "“-200” and “-200,0” as missing" in " ".join(confirmed.notes)
