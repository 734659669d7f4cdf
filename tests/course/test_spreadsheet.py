import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from checker.course.spreadsheet import spreadsheet


def test_excel_finds_the_mark_and_numbers_stay_numbers():
    data = spreadsheet(["student", "score"], [["Әсел", 100.0], ["-x", -1 / 3], ["a", None]])
    assert data.decode() == "\ufeffstudent,score\r\nӘсел,100\r\n'-x,-0.3333\r\na,\r\n"


def test_semicolons_come_with_decimal_commas():
    assert spreadsheet(["a", "b"], [["x.y", 0.5]], semicolons=True).endswith(b"x.y;0,5\r\n")


@given(st.text('=+-@,;\t\r\n" aя'))
def test_no_cell_starts_a_formula_whatever_the_regions_separator(text):
    data = spreadsheet(["a", "b"], [["x", text]]).decode("utf-8-sig")
    for separator in ",;\t":
        for row in csv.reader(io.StringIO(data, newline=""), delimiter=separator):
            assert not any(cell.lstrip(" \r").startswith(tuple("=+-@")) for cell in row)
