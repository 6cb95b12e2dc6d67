import csv
import io
from pathlib import Path

import openpyxl
import pytest

from teaching.classroom import lay_out
from twinmetrics.harness.results import ImplementationResult, MeasureResult, Verdict
from twinmetrics.teaching.grading.exports import read_name
from twinmetrics.teaching.grading.mark import Mark
from twinmetrics.teaching.grading.roster import Roster
from twinmetrics.teaching.grading.spreadsheet import as_csv
from twinmetrics.teaching.grading.submissions import Submission, Upload
from twinmetrics.teaching.rubric import Rubric

pytestmark = pytest.mark.usefixtures("desk")

RUBRIC = Rubric.parse("format = 1\n[points]\nf1 = 2.5\nmcc = 1.5")
CANVAS = """Student,ID,SIS Login ID,Section,HW 1 (71),HW 2 (72),Final Score
,,,,Manual Posting,,
    Points Possible,,,,5.00,4.00,(read only)
"Twin, Student",11,007,A,-1.50,,
"Twin, Student",12,008,A,,,
"Três, Student",13,009,A,,3.00,
=1+1,14,010,A,,,
"""
MOODLE = """Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade)
Participant 11,Student One,one@example.org,,100.00,-
Participant 12,Student Two,two@example.org,,100.00,-
"""


def filled(text, names, column=None, encoding="utf-8", separator=",", sheet=None):
    """The copy's rows and the notes, if each of those names earned 2.5 of 4."""
    lay_out(".", {"roster.csv": text.encode(encoding) if isinstance(text, str) else text})
    measures = {
        "f1": MeasureResult(Verdict.IDENTICAL, passed=True, passed_small=True),
        "mcc": MeasureResult(Verdict.WRONG),
    }
    result = ImplementationResult("", "python", measures)
    marks = [Mark(Submission([Upload(n, [], read_name(n))]), RUBRIC, result) for n in names]
    copy, notes = Roster(Path("roster.csv"), column, sheet).fill(marks)
    return rows_of(copy, separator), notes


def rows_of(text, separator=","):
    return list(csv.reader(io.StringIO(text.lstrip("\ufeff"), newline=""), delimiter=separator))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_canvas_is_matched_by_number_and_all_else_stays(encoding):
    names = ["twinstudent_12_1_m.py", "trêsstudent_13_2_m.py", "twinstudent_99_3_m.py"]
    rows, notes = filled(CANVAS, names, "hw 2", encoding)
    assert rows == rows_of(CANVAS.replace("008,A,,", "008,A,,2.5").replace("=1", "'=1"))
    assert notes == [
        "not on the roster: twinstudent_99_3_m.py (2.5 points)",
        "no submission: Twin, Student, 11",
        "kept the mark 3.00 that was there, and not 2.5: Três, Student, 13",
        "no submission: =1+1, 14",
    ]


def test_without_a_column_canvas_gets_a_new_one():
    rows, _ = filled(CANVAS, ["twinstudent_11_1_m.py"])
    assert [row[-1] for row in rows] == ["twinmetrics", "", "4", "2.5", "", "", ""]


def test_moodle_is_scaled_to_its_maximum_and_a_team_is_no_participant():
    names = ["Student Two_12_assignsubmission_file_", "Team A_11_assignsubmission_file_"]
    rows, notes = filled(MOODLE, names)
    assert [row[3:] for row in rows[1:]] == [["", "100.00", "-"], ["62.5", "100.00", "-"]]
    assert notes[0] == "marks were scaled from 4 points to 100"
    assert notes[1].startswith("not on the roster: Team A")


def test_semicolons_and_decimal_commas_are_kept():
    text = MOODLE.replace(",", ";").replace("100.00", "4,00")
    rows, _ = filled(text, ["Student One_11_assignsubmission_file_"], separator=";")
    assert rows[1][3:5] == ["2,5", "4,00"]


def test_plain_names_match_a_name_a_login_or_an_address_but_never_by_guessing():
    people = ["A,One,x1", "B,Two,x2", "C,Three,x3", "D,Twin,x4", "D,Twin,x5", "E,Six,x6"]
    text = "First name,Surname,Email\n" + "".join(f"{each}@example.org\n" for each in people)
    names = ["one_a.py", "B Two", "X3.zip", "d-twin.py", "x6.py", "x6.java", "Six.py"]
    rows, notes = filled(text, names)
    assert [row[-1] for row in rows[1:]] == ["2.5", "2.5", "2.5", "", "", ""]
    assert "fits 2 rows of the roster: d-twin.py (2.5 points)" in notes
    assert "left blank, as both x6.py and x6.java fit: E, Six" in notes


def test_a_column_that_is_not_there_is_refused():
    with pytest.raises(ValueError, match=r"no column is called 'HW 3'.*'HW 2 \(72\)'"):
        filled(CANVAS, [], "HW 3")


def test_so_is_one_whose_maximum_is_no_number():
    with pytest.raises(ValueError, match=r"'Final Score' is out of '\(read only\)'"):
        filled(CANVAS, [], "Final Score")


@pytest.mark.parametrize("name", ["student 02_1_assignsubmission_file_", "student02_1_5_m.py"])
def test_an_export_goes_by_name_in_a_list_with_other_numbers(name):
    rows, _ = filled("Student,ID\nstudent-01,1\nstudent-02,2\n", [name])
    assert [row[-1] for row in rows[1:]] == ["", "2.5"]


def test_no_cell_is_a_formula():
    formulas = ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", " =1", "-1+A1"]
    assert rows_of(as_csv([formulas])) == [[f"'{cell}" for cell in formulas]]


def test_canvas_is_scaled_in_another_language_or_order_of_columns():
    turned = as_csv(row[::-1] for row in rows_of(CANVAS))
    for text, column in ((CANVAS.replace("Points Possible", "Puntos posibles"), 4), (turned, 2)):
        rows, _ = filled(text, ["twinstudent_12_1_m.py"], "HW 1")
        assert rows[4][column] == "3.12"  # 2.5 / 4 of 5


def test_moodle_s_maximum_need_not_be_in_the_first_row():
    rows, _ = filled(MOODLE.replace("100.00", "", 1), ["Student Two_12_assignsubmission_file_"])
    assert rows[2][3] == "62.5"


@pytest.mark.parametrize(
    ("column", "said"),
    [("Note", "'Note' has no maximum, so marks are out of 4"), (None, "new column")],
)
def test_marks_that_could_not_be_scaled_say_so(column, said):
    text = MOODLE.replace("Maximum Grade", "Note maximale").replace("Grade", "Note")
    _, notes = filled(text, ["Student Two_12_assignsubmission_file_"], column)
    assert said in notes[0]


def test_a_list_of_full_names_alone_is_not_cut_at_its_spaces():
    rows, _ = filled("Name\nStudent One\nStudent Two\n", ["student one.py"])
    assert rows == [["Name", "twinmetrics"], ["Student One", "2.5"], ["Student Two", ""]]


def test_what_stands_above_the_header_is_said_to_be_left_out():
    rows, notes = filled("Course,Week 3\nName,ID\nStudent One,A\n", ["student one.py"])
    assert rows == [["Name", "ID", "twinmetrics"], ["Student One", "A", "2.5"]]
    assert "line 2; what stands above it ('Course')" in notes[0]


def test_semicolons_are_kept_however_many_commas_the_cells_hold():
    rows, _ = filled("Name;Room\nOne, Student;1,2,3\n", ["student one.py"], separator=";")
    assert rows[1] == ["One, Student", "1,2,3", "2.5"]


def test_canvas_is_scaled_whatever_the_spaces_in_points_possible():
    text = CANVAS.replace("    Points Possible", "Points\u00a0Possible")
    assert filled(text, ["twinstudent_12_1_m.py"], "HW 1")[0][4][4] == "3.12"


def test_a_column_out_of_0_says_what_the_marks_are_out_of():
    _, notes = filled(CANVAS.replace("5.00", "0.00"), ["twinstudent_12_1_m.py"], "HW 1")
    assert "marks are out of 4" in notes[0]


def test_the_sheet_that_the_refusal_asks_for_can_be_chosen():
    book, raw = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read me"])
    for group in "AB":
        sheet = book.create_sheet(group)
        sheet.append(["Name", "ID"])
        sheet.append([f"Student {group}", group])
    book.save(raw)
    with pytest.raises(ValueError, match="sheets 'A', 'B'; choose one with --sheet"):
        filled(raw.getvalue(), [])
    assert filled(raw.getvalue(), ["student b.py"], sheet="B")[0][1] == ["Student B", "B", "2.5"]


def test_canvas_s_test_student_is_no_header():
    text = "Student;ID;Section\nOne, Student;1;A\nStudent, Test;2;A\n"
    rows, _ = filled(text, ["onestudent_1_5_m.py"], separator=";")
    assert [row[-1] for row in rows] == ["twinmetrics", "2.5", ""]
