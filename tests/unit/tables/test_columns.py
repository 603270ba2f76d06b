import numpy as np
import pandas as pd
import pytest

from labs.tables.loading import load_table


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
        (["$1,618.50", "$-", "$(4,533.75)"], [1618.5, 0, -4533.75], "“$(4,533.75)” as -4533.75"),
        (["1.234,5 €", "7 €", "-0,25 €"], [1234.5, 7, -0.25], "“7 €” as 7"),
        (["1 234,5", "12 000"], [1234.5, 12000], "“1 234,5” as 1234.5"),
        (["1'234.5", "1,23,456"], [1234.5, 123456], "as 123456"),
        (["12.5%", "7 %"], [12.5, 7], "“12.5%” as 12.5"),
        (["3 kg", "4.5kg"], [3, 4.5], "“3 kg” as 3"),
        (["−5", "5-", "１２", "+1e3", ".5"], [-5, -5, 12, 1000, 0.5], "“5-” as -5"),
        (["1", "?", "NA", "-", "#DIV/0!"], [1, *[np.nan] * 4], "“#DIV/0!” as missing"),
        (["<0.5", "<0.5", "<0.5", "0.8", "> 9"], [0.5, 0.5, 0.5, 0.8, 9], "“<0.5” as 0.5"),
        (["71", "no idea", "5", "no idea", "38"], [71, np.nan, 5, np.nan, 38], "rows 3 and 5"),
        (["1 year", "2 years", "7 years"], [1, 2, 7], "“1 year” as 1"),
        (["26:00:05", "0:01:30", "1 day, 0:00:01"], [93_605, 90, 86_401], "as 93605"),
        (["59:30.5", "1:02:10"], [3570.5, 3730], "as 3570.5"),
        (["1.5", "+inf", "2.50", "2.5"], [1.5, np.nan, 2.5, 2.5], "“+inf” as missing"),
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
        ["1.1", "1.2", "1.10", "2.1"],
        ["1", "2", ">2"] * 4,
        ["NA", "EMEA"],
        ["12B", "3A"],
        ["1.2.3", "1.10.12"],
        ["None", "Low", "-"],
        ["NA", "US", "DE", "FR"],
        ["AaBb", "aabb", "AABB", "Aa", "aa"],
    ],
)
def test_codes_and_labels_stay_as_written(column, cells):
    assert column(cells)[0].tolist() == cells


def test_a_rare_word_among_a_few_whole_numbers_is_a_slip_and_a_common_one_a_level(column):
    ages = [18 + n % 7 for n in range(195)]
    values, notes = column([*ages, *["twenty"] * 5])
    assert values.dropna().tolist() == ages
    assert "“twenty” in rows 197" in notes
    assert column([*ages, *["older"] * 30])[0].tolist()[-1] == "older"


def test_percentages_beside_shares_become_shares_until_that_is_undone(column, read):
    cells = ["19%", "0.36", "70%", "0.05"]
    values, notes = column(cells)
    assert values.tolist() == [0.19, 0.36, 0.7, 0.05]
    assert "percentages as shares" in notes
    assert column(cells, undo=["shares in v"])[0].tolist() == [19, 0.36, 70, 0.05]
    assert column(["19%", "36", "70%", "0.5", "0"])[0].tolist() == [19, 36, 70, 0.5, 0]
    text = "\n".join(["v", *cells])
    assert load_table(text.encode(), read(text).recipe)["v"].tolist() == values.tolist()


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
        "%A, %B %d, %Y",
        "%A %d %B %Y",
        "%a, %d %b %Y %H:%M",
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
    assert f"read “{cell}” as" in guessed.notes[-1] and "two ways" in guessed.notes[-1]
    for choice, value in choices.items():
        chosen = read(text, **{option: choice})
        assert (chosen.frame["v"][0], chosen.ambiguous) == (value, set())


def test_an_ambiguous_column_follows_its_neighbours(read):
    table = read("a;b;c;d\n1.234;0,5;01/02/2024;01/31/2024\n2.500;7;03/04/2024;02/01/2024\n")
    assert table.frame["a"].tolist() == [1234, 2500]
    assert table.frame["c"][0] == pd.Timestamp("2024-01-02")
    assert table.ambiguous == {"decimal"}


def test_a_code_for_missing_is_kept_until_the_caller_confirms_it(read):
    text = "v;k\n2,5;a\n-200;b\n3;c\n-200,0;d\n"
    table = read(text)
    assert (table.frame["v"].min(), table.suspect_codes) == (-200, ("-200",))
    confirmed = read(text, missing=table.suspect_codes)
    assert confirmed.frame["v"].count() == 2
    assert "“-200,0” as missing" in " ".join(confirmed.notes)


@pytest.mark.parametrize("separator", ",\t")
def test_a_comma_in_another_column_leaves_a_point_alone(read, separator):
    text = 'picks|weight\n"1,4"|2.123\n"2,3"|7.456\n'.replace("|", separator)
    assert read(text).frame["weight"].tolist() == [2.123, 7.456]


def test_an_option_outranks_the_cells(column):
    assert column(["1,234", "0,5", "7", "8"], decimal=".")[0][0] == 1234
    dates = ["01/02/2024", "01/31/2024", "03/04/2024", "05/06/2024"]
    assert column(dates, day_first=True)[0][0] == pd.Timestamp("2024-02-01")


@pytest.mark.parametrize(
    "years", [(1941, 1955, 1972, 1999, 2004), (1955, 1966), (2024, 2029, 2033)]
)
def test_two_digit_years_stay_together(column, years):
    assert tuple(column([f"03/14/{year % 100:02}" for year in years])[0].dt.year) == years


def test_a_databases_zero_date_is_missing(column):
    assert column(["2024-01-05", "0000-00-00", "0000-00-00", "2023-02-01"])[0].count() == 2


@pytest.mark.parametrize(
    "cells",
    [["$1", "$2"], ["1", "NA"], ["a", "NA"], ["Yes", "YES"], ["1", "2", "3", "x"], ["3/14/24"]],
)
def test_an_undone_repair_leaves_the_cells_as_written(read, cells):
    text = "v,k\n" + "".join(f"{cell},{7 * n}\n" for n, cell in enumerate(cells))
    (repair,) = read(text).repairs
    table = read(text, undo=[repair.key])
    assert table.frame["v"].tolist() == cells
    pd.testing.assert_frame_equal(load_table(text.encode(), table.recipe), table.frame)


def test_the_cells_are_also_kept_as_written(read):
    assert read("id,n\n100200,1\n,2\n1.50,3\n").written["id"].tolist() == ["100200", "", "1.50"]


def test_between_commas_a_list_in_another_column_leaves_thousands_alone(read):
    assert read('picks,pay\n"1,4","2,123"\n"2,3","7,456"\n').frame["pay"].tolist() == [2123, 7456]
