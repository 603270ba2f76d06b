import pandas as pd
import pytest

from labs.tables import TableError, read_table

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
        (CLEAN.replace(",", ";").replace(".", ","), "comma as the decimal mark"),
        ("sep=;\n" + CLEAN.replace(",", ";"), "row 1 above"),
        ("Rainfall, by town\n\n" + CLEAN, "row 1 above"),
        ("Exported:,2024-01-05\nRows,4\n\n" + CLEAN, "rows 1 and 2 above"),
        ("Place,Weather,Weather\n" + CLEAN, "row 1 above"),
        (HEADER + ",mm,count\n" + BODY, "second line of the header"),
        (HEADER + ",-,-\n" + BODY, "second line of the header"),
        (between_rows(",,\n\n"), "2 empty rows"),
        (between_rows(HEADER), "row 4, where the header is repeated"),
        (between_rows("The north\n" + HEADER), "row 4, with a title"),
        (between_rows("Paris, Texas,1.5,2\n"), "row 4, with too many cells"),
        (CLEAN + "Total,20,27\n", "row 6, with totals"),
        (CLEAN + "\nMeasured at noon\n", "row 7, with a title or remark"),
        (CLEAN.replace("\n", ",,\n"), "empty columns 4 and 5"),
        (CLEAN.replace("7.25,14", "7.25 14,"), "shared a cell in row 3"),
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


def test_a_rarer_encoding_can_be_chosen():
    data = "都市,値\n東京,1\n大阪,2\n".encode("cp932")
    assert read_table(data, "a.csv", encoding="cp932").frame["都市"].tolist() == ["東京", "大阪"]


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


def test_rows_swallowed_by_stray_quotes_are_pointed_out(read):
    assert "row 2 runs over lines" in read('a,b\n1,"x\n2,y\n3,z"\n4,w\n').notes[0]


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
        (b'a,b\n1,"x\n2,y\n', "Row 2 opens a quotation mark"),
        (b"a,b\n1,200,x\n2,y\n3,500,z\n", "more in rows 2 and 4"),
        (b'"a,b"\n"1,2"\n', "single cell"),
    ],
)
def test_a_refusal_names_the_cause(data, cause):
    with pytest.raises(TableError, match=cause):
        read_table(data, "table.csv")
