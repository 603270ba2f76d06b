"""Small files in the style of well-known data sets and of other programs' exports."""

import pandas as pd
import pytest

from labs.tables import guess_roles, guess_target, read_table

SALES = [("North" if n % 3 else "South", 7 * n % 11 + 1, 100 + n * n) for n in range(12)]
COST, UNITS = (sum(row[place] for row in SALES) for place in (1, 2))


def lines(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def sales(*more):
    return lines([("region", "cost", "units"), *SALES, *more])


@pytest.mark.parametrize(
    "row",
    [
        ("", COST, UNITS),
        ("", "", UNITS),
        ("All regions", COST, UNITS),
        ("Total (12 rows)", 5.5, UNITS),
    ],
)
def test_a_last_row_that_adds_up_the_others_is_skipped(read, row):
    table = read(sales(row))
    assert list(table.frame.itertuples(index=False)) == SALES
    assert "row 14, with totals" in table.notes[0]


@pytest.mark.parametrize(
    "row", [("West", 900, 90_000), ("", 3, 4), ("West", COST, 5), ("North", COST, UNITS)]
)
def test_a_last_row_that_is_only_unusual_is_kept(read, row):
    assert len(read(sales(row)).frame) == len(SALES) + 1


def test_subtotals_go_with_their_grand_total(read):
    rows = [("region", "cost", "units"), *SALES[:6], ("North Total", 1, 2), *SALES[6:]]
    table = read(lines([*rows, ("South Total", 3, 4), ("Grand Total", 4, 6)]))
    assert list(table.frame.itertuples(index=False)) == SALES
    assert "rows 8, 15 and 16, with totals" in table.notes[0]


def test_a_brand_called_total_is_no_subtotal(read):
    brand = [("Colgate Total", 1, 2), ("Colgate Total", 3, 4)]
    assert len(read(sales(*brand, ("Grand Total", 4, 6))).frame) == len(SALES) + 2


def test_a_header_above_words_alone_is_pointed_out(read):
    assert "set the header row to 0" in read("teal,huge\nred,big\nblue,small\n").notes[0]


def test_columns_that_never_repeat_do_not_make_a_row_the_header(read):
    rows = [(f"{a}son", f"{a}ville", "yes" if a < "g" else "no") for a in "abcdefghijkl"]
    assert list(read(lines(rows)).frame.itertuples(index=False)) == rows


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("A11 6 A34 A43 1169\nA12 48 A32 A43 5951\n", ["A12", 48, "A32", "A43", 5951]),
        ('18.0   8   307.5\t"ford gt"\n15.5   6   95.5\t"vw up"\n', [15.5, 6, 95.5, "vw up"]),
        ("1.5\t2\t3\n4.5\t5\t6\n2.5\t7\t1\n7.5\t\t8\t9\n", [7.5, 8, 9]),
    ],
)
def test_cells_parted_by_any_white_space(read, text, last):
    frame = read(text).frame
    assert (len(frame), frame.iloc[-1].tolist()) == (text.count("\n"), last)


def test_an_empty_cell_between_tabs_keeps_its_place(read):
    frame = read("a\tb\tc\n1\t\t3\n4\t5\n7\t\t9\n2\t6\n").frame
    assert frame["c"].dropna().tolist() == [3, 9]


def test_a_header_written_as_a_comment_lines_up(read):
    assert read("# a b\n1.5 2\n3.5 4\n").frame.to_dict("list") == {"a": [1.5, 3.5], "b": [2, 4]}


@pytest.mark.parametrize("groups", ["Site,Before,,After,", "Site,Before,Before,After,After"])
def test_group_names_join_the_line_below(read, groups):
    table = read(f"{groups}\n,mean,sd,mean,sd\nA,1,2,3,7\nB,5,6,7,1\nC,2,2,9,4\n")
    assert list(table.frame) == ["Site", "Before mean", "Before sd", "After mean", "After sd"]


def test_signed_infinity_is_missing_and_a_region_is_not(read):
    frame = read("region,ratio\nNA,1.5\nEMEA,+inf\nAPAC,+inf\nNA,2.5\n").frame
    assert frame.count().to_dict() == {"region": 4, "ratio": 2}


def test_a_sheet_of_details_is_passed_over(workbook):
    about = [["Title", "Sales"], ["By", "Ann"], ["Unit", "euro"]]
    data = workbook(About=about, Data=[("region", "cost", "units"), *SALES])
    assert read_table(data, "sales.xlsx").sheet == "Data"


@pytest.mark.parametrize(
    ("header", "numbers", "kind"),
    [
        (",a,b\n", [7 * n % 13 for n in range(12)], "ignored"),
        ("Unnamed: 0.1,a,b\n", range(0, 24, 2), "ignored"),
        ("order_no,a,b\n", range(50, 86, 3), "ignored"),
        ("Beleg,a,b\n", range(5001, 5013), "ignored"),
        ("", range(842_302, 843_502, 100), "ignored"),
        ("", range(20, 56, 3), "number"),
        (",a,b\n", range(2001, 2013), "number"),
        ("Reynolds number,a,b\n", range(1000, 2200, 100), "number"),
    ],
)
def test_row_labels_are_left_out_and_measurements_are_not(read, header, numbers, kind):
    frame = read(header + lines((n, n % 5 + 0.5, n % 7) for n in numbers)).frame
    assert guess_roles(frame)[frame.columns[0]].kind == kind


@pytest.mark.parametrize("closing", [pd.date_range("2024", periods=12), ["late"] * 2 + [None] * 10])
def test_the_target_comes_before_a_closing_date_or_remark(closing):
    frame = pd.DataFrame(SALES, columns=["region", "cost", "units"]).assign(closing=closing)
    assert guess_target(frame) == "units"


def test_a_groups_subtotal_may_come_again(read):
    part = ("North Total", 1, 2)
    assert len(read(sales(part, SALES[0], part, ("Grand Total", 4, 6))).frame) == len(SALES) + 1


@pytest.mark.parametrize(
    ("labels", "kept"),
    [("Mean SD Min Max", 0), ("Min Max Average", 0), ("Max Total", 1), ("Min Max", 2)],
)
def test_closing_statistics_are_told_from_people(read, labels, kept):
    table = read(sales(*((label, 3, 4) for label in labels.split())))
    assert len(table.frame) == len(SALES) + kept


def test_a_databases_zero_date_is_missing(read):
    column = read("n,end\n1,2024-01-05\n2,0000-00-00\n3,0000-00-00\n4,2023-02-01\n").frame["end"]
    assert column.dropna().dt.year.tolist() == [2024, 2023]


@pytest.mark.parametrize(
    ("cells", "note"),
    [(["1/25/50", "2/14/85"], "1969 to 2068"), (["5%", "0.07", "12%"], "not rescaled")],
)
def test_a_reading_that_may_surprise_is_pointed_out(read, cells, note):
    assert note in " ".join(read("n,value\n" + lines(enumerate(cells))).notes)
