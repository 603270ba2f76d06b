import pandas as pd
import pytest

from labs.tables import ENCODINGS, TableError, read_table

HEADER = "town,rain,days\n"
ROWS = ["Köln,12.5,3\n", "São Paulo,7.25,14\n", "Oslo,-0.5,9\n", "Lima,0.75,1\n"]
BODY = "".join(ROWS)
CLEAN = HEADER + BODY
EXPECTED = pd.DataFrame(
    {
        "town": ["Köln", "São Paulo", "Oslo", "Lima"],
        "rain": [12.5, 7.25, -0.5, 0.75],
        "days": [3, 14, 9, 1],
    }
)


def between_rows(text):
    return HEADER + "".join(ROWS[:2]) + text + "".join(ROWS[2:])


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip(),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace("ö", "o\u0308"),
        CLEAN.replace("Oslo", '"Oslo\0"'),
    ],
)
def test_invisible_differences_need_no_note(read, text):
    table = read(text)
    pd.testing.assert_frame_equal(table.frame, EXPECTED)
    assert table.notes == ()


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (CLEAN.replace(",", "\t"), "tabs"),
        (CLEAN.replace(",", "|"), "vertical bars"),
        (CLEAN.replace(",", ";").replace(".", ","), "“12,5” as 12.5"),
        ("sep=;\n" + CLEAN.replace(",", ";"), "row 1 above"),
        ("Rainfall, by town\n\n" + CLEAN, "row 1 above"),
        ("Exported:,2024-01-05\nRows,4\n\n" + CLEAN, "rows 1 and 2 above"),
        ("Place,Weather,Weather\n" + CLEAN, "row 1 above"),
        (HEADER + ",mm,count\n" + BODY, "together as the header"),
        (HEADER + ",-,-\n" + BODY, "together as the header"),
        (between_rows(",,\n\n"), "2 empty rows"),
        (between_rows(HEADER), "row 4, where the header is repeated"),
        (between_rows("The north\n" + HEADER), "row 4, with a title"),
        (between_rows("Paris, Texas,1.5,2\n"), "row 4, with more cells"),
        (CLEAN + "Total,20,27\n", "row 6, with totals"),
        (CLEAN + "\nMeasured at noon\n", "row 7, with a title or remark"),
    ],
)
def test_a_messy_file_gives_the_clean_table_and_says_why(read, text, note):
    table = read(text)
    pd.testing.assert_frame_equal(table.frame, EXPECTED)
    assert note in " ".join(table.notes)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_common_encodings_are_detected(encoding):
    pd.testing.assert_frame_equal(read_table(CLEAN.encode(encoding), "a.csv").frame, EXPECTED)


@pytest.mark.parametrize("unit", ["€", "°C", "µg"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_text_full_of_symbols_keeps_its_encoding(unit, encoding):
    text = "a,b,c\n" + "".join(f"{n}.5 {unit},{n}.25 {unit},in {unit}\n" for n in range(40))
    assert read_table(text.encode(encoding), "a.csv").frame["c"][0] == f"in {unit}"


@pytest.mark.parametrize(("encoding", "town"), [("cp932", "東京"), ("iso8859_2", "Świnoujście")])
def test_a_rarer_encoding_can_be_chosen(encoding, town):
    data = f"town,n\n{town},1\n".encode(encoding)
    assert encoding in ENCODINGS
    assert read_table(data, "a.csv", encoding=encoding).frame["town"][0] == town


def test_a_chosen_encoding_is_obeyed_in_spite_of_a_damaged_letter():
    table = read_table(CLEAN.encode().replace("ö".encode(), b"\xc3"), "a.csv", encoding="utf_8")
    assert table.frame["town"].tolist()[:2] == ["K\ufffdln", "São Paulo"]
    assert "1 damaged letter" in table.notes[0]


@pytest.mark.parametrize("text", [BODY, "p,x\ne,y\np,y\ne,x\n", "1  2.5\n 3 4\n5 6 \n7 8\n"])
def test_without_a_header_no_row_is_lost(read, text):
    table = read(text)
    assert (len(table.frame), table.frame.columns[1]) == (4, "Column 2")
    assert "No row of column names" in " ".join(table.notes)


@pytest.mark.parametrize("names", ["land,2019,2020", "0,1,2", "size,400,450"])
def test_numbers_can_be_names(read, names):
    assert list(read(f"{names}\n7,3,5\n9,4,1\n").frame) == names.split(",")


def test_the_header_row_can_be_chosen(read):
    assert list(read("5,9\n1,2\n3,4\n", header_row=1).frame) == ["5", "9"]
    assert len(read("a,b\nc,d\n", header_row=0).frame) == 2


def test_details_as_wide_as_the_table_are_skipped(read):
    table = read("By,Ann\nUnit,metres\n\nx,y\n1,2\n3,4\n5,6\n7,8\n")
    assert table.frame.to_dict("list") == {"x": [1, 3, 5, 7], "y": [2, 4, 6, 8]}


def test_names_are_made_distinct(read):
    assert list(read("a,a,,a (2)\n1,2,3,9\n").frame) == ["a", "a (3)", "Column 3", "a (2)"]


def test_a_header_without_a_name_for_row_names_lines_up(read):
    assert read("x,y\nann,1,2\nbob,3,4\n").frame["y"].tolist() == [2, 4]


def test_rows_with_gaps_are_data(read):
    table = read(HEADER + "Bern,NA,NA\nRiga,,\n" + BODY + "Total,1,1\nTotal,2,2\n")
    assert len(table.frame) == 8


def test_a_short_row_is_kept_and_pointed_out(read):
    table = read(between_rows("Bern,4\n"))
    assert len(table.frame) == 5
    assert "Too few cells in row 4" in table.notes[0]


def test_a_cell_may_hold_lines_and_separators(read):
    table = read('a,b\n1,"x, ""y""\nz"\n2,w\n')
    assert table.frame["b"].tolist() == ['x, "y"\nz', "w"]


@pytest.mark.parametrize(
    ("written", "cells"),
    [
        (['"tv 14\\""', '"radio"', '"a \\"b\\", c"'], ['tv 14"', "radio", 'a "b", c']),
        (['"C:\\"', '"D:\\new"', "E"], ["C:\\", "D:\\new", "E"]),
        (['"Great food', "Slow", 'So "fresh" here'], ['"Great food', "Slow", 'So "fresh" here']),
    ],
)
def test_quotation_marks_never_run_rows_together(read, written, cells):
    text = "item,n\n" + "".join(f"{cell},{n * n}\n" for n, cell in enumerate(written))
    assert read(text).frame["item"].tolist() == cells


def test_a_long_row_far_down_is_found(read):
    table = read(HEADER + BODY * 100 + "a,b,c,d,e\n")
    assert len(table.frame) == 400
    assert [note[:15] for note in table.notes] == ["Skipped row 402"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b",,\n \n", "is empty"),
        (HEADER.encode(), "no rows"),
        (b"%PDF-1.7\n1 0 obj", "PDF"),
        (b'[{"a": 1}]', "JSON"),
        (b"<!DOCTYPE html><p>Not found", "web page"),
        (bytes(range(256)) * 9, "not text"),
        (b'a,b\n1,"x\n2,"y, z"\n', "in row 2 or below is not closed"),
        (b"% Iris\n@RELATION iris\n@data\n1,2\n", "ARFF"),
        (b"a,b\n1,200,x\n2,y\n3,500,z\n", "more in rows 2 and 4"),
        (b'"a,b"\n"1,2"\n', "single cell"),
    ],
)
def test_a_refusal_names_the_cause(data, cause):
    with pytest.raises(TableError, match=cause):
        read_table(data, "table.csv")


def test_columns_that_never_repeat_do_not_make_a_row_the_header(read):
    rows = [(f"{a}son", f"{a}ville", "yes" if a < "g" else "no") for a in "abcdefghijkl"]
    assert list(read("\n".join(map(",".join, rows))).frame.itertuples(index=False)) == rows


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


def test_a_header_above_words_alone_can_be_undone(read):
    text = "teal,huge\nred,big\nblue,small\n"
    assert len(read(text, undo=[read(text).repairs[0].key]).frame) == 3


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("ID,Pets?,Car?,Bike?\n,Response,Response,Response", ["ID", "Pets?", "Car?", "Bike?"]),
        ("ID,Own?,,\n,Pet,Car,Bike", ["ID", "Own? Pet", "Own? Car", "Own? Bike"]),
        (
            "ID,Q1,Q2,Q3\nWho,Pets?,Car?,Bike?\n" + ",".join(['"{""ImportId"":""Q""}"'] * 4),
            ["ID", "Q1", "Q2", "Q3"],
        ),
    ],
)
def test_a_surveys_header_lines_are_no_answers(read, header, names):
    frame = read(header + "\n701,Yes,No,No\n705,No,No,Yes\n709,Yes,Yes,No\n").frame
    assert (list(frame), frame["ID"].tolist()) == (names, [701, 705, 709])


@pytest.mark.parametrize("second", ["Cups?", "Mugs?"])
def test_a_repeated_question_does_not_make_the_import_line_the_header(read, second):
    ids = ",".join(f"{{'ImportId': 'QID{n}'}}" for n in range(4))
    frame = read(f"ID,Q1,Q1,Q2\nID,Cups?,{second},Age?\n{ids}\nR_a,1,2,30\nR_b,4,0,41\n").frame
    assert [name[:2] for name in frame] == ["ID", "Q1", "Q1", "Q2"]
    assert frame.iloc[:, -1].tolist() == [30, 41]


@pytest.mark.parametrize("third", [",,,gust,gust", ",,,,"])
def test_no_line_of_a_tall_header_is_a_row(read, third):
    head = f",Leith,Leith,Leith,Leith\nday,rain,rain,wind,wind\n{third}\n,,check,,check\n,,,,code\n"
    frame = read(head + "".join(f"2023-05-{n + 10},{n}.5,8,{n * n},8\n" for n in range(12))).frame
    assert (len(frame), frame.iloc[0, 1], frame.columns[2]) == (12, 0.5, "Leith rain check")


def test_a_first_row_of_words_for_gaps_is_no_line_of_units(read):
    assert len(read(HEADER + "Bern,dry,dry\n" + BODY).frame) == 5


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("1,Drama|War,3.5\n2,Crime|War,4.5\n7,Drama|Kids,2\n", [1, "Drama|War", 3.5]),
        ("1,5;2,5\n7,25;3,5\n", [1.5, 2.5]),
        ("kg;town;in, out\n100,25;Ayr;in\n7,5;Ely;out\n", [100.25, "Ayr", "in"]),
        ("weight\n1,5\n2,25\n3\n", [1.5]),
    ],
)
def test_a_mark_within_cells_is_no_separator(read, text, first):
    assert read(text).frame.iloc[0].tolist() == first
