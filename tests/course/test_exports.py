import io
import unicodedata
from datetime import UTC, datetime

import pytest

from checker.course.exports.handins import read_handins
from checker.course.exports.server import ServerSubmission, write_submissions
from checker.errors import InputError
from checker.submission.choose import choose
from checker.submission.submitted import Submitted, pack
from tests.submission.files import notebook, write, zipped

GO = "package main\nfunc main() {}\n"
UUID = "0b5f4f0e-53a5-4d0c-9a55-3c1d6f2f7a10"


@pytest.fixture(params=["folder", "zip"])
def read(request, tmp_path):
    def run(files):
        if request.param == "zip":
            return read_handins(write(tmp_path, {"class.zip": zipped(files)}) / "class.zip", "sum")
        return read_handins(write(tmp_path / "class", files), "sum")

    return run


def rows(handins, *problem, **options):
    """With the files that names alone choose."""

    def files(handin):
        program = choose(handin.submitted, *problem, **options).program
        return " ".join(program.files) if program else "DOUBLED"

    return [(h.student, h.id, h.trouble or files(h)) for h in handins]


def test_moodle(read):
    files = {
        "Ким Әсел_11_assignsubmission_file_/решение.py": "1",
        "Ким Әсел_11_assignsubmission_onlinetext_/onlinetext.html": "Hello",
        "Ким Әсел_12_assignsubmission_file/lab.zip": zipped({"lab/a.go": GO, "__MACOSX/b.go": GO}),
        "B_13_assignsubmission_file_my_lab.py": "1",
        "C_14_assignsubmission_onlinetext/onlinetext.html": "print(1)",
        "D_15_assignsubmission_file/lab.zip": "damaged",
        "E_16_assignsubmission_file/lab.zip": zipped({"../a.py": "1"}),
    }
    assert rows(read({f"Course-Lab-7/{name}": text for name, text in files.items()})) == [
        ("B", "13", "my_lab.py"),
        ("C", "14", "UNREADABLE"),
        ("D", "15", "UNREADABLE"),
        ("E", "16", "UNREADABLE"),
        ("Ким Әсел", "11", "решение.py"),
        ("Ким Әсел", "12", "a.go"),
    ]


def test_canvas(read):
    handins = read(
        {
            "a_101_900_lab.py": "old",
            "a_LATE_101_1000_lab-1.py": "new",
            "b_102_902_lab_1_2-3.py": "import helper",
            "b_102_903_helper-1.py": "1",
            f"e_105_907_main-{UUID}.py": "import helper",
            f"e_105_908_helper-{UUID}.py": "print(1)",
            "d_104_905_task-1.py": "1",
            "d_104_906_task-2.py": "2",
            "c_LATE_103_text.html": "1",
            "LATE_anon_Xy12z_904_lab.py": "1",
        }
    )
    assert rows(handins) == [
        ("a", "101", "lab.py"),
        ("anon_Xy12z", "anon_Xy12z", "lab.py"),
        ("b", "102", "helper.py lab_1_2.py"),
        ("c", "103", "UNREADABLE"),
        ("d", "104", "DOUBLED"),
        ("e", "105", "helper.py main.py"),
    ]
    assert [handin.late for handin in handins] == [True, True, False, True, False, False]
    assert handins[0].submitted.files == {"lab.py": b"new"}
    assert "more than once" in handins[0].notes[0]


def test_github_classroom(read, make_problem):
    files = {
        "x-y/main.py": "from lib.io import read",
        "x-y/lib/io.py": "1",
        "x-y/plot.py": "2",
        "x-y/test_main.py": "import main",
        "x-y/env/pyvenv.cfg": "",
        "x-y/env/bin/sum.py": "3",
        "go/main.py": "# start\r\n",
        "go/src/a.go": GO,
        "go/src/b.go": "package main",
        "go/src/b_test.go": "package main",
        "idle/README.md": "Add.",
        "plots/sum.py": "if __name__ == '__main__': 1",
        "plots/plot.py": "import sum",
        "many/sum/main.py": "1",
        "many/product/main.py": "2",
    }
    files = {f"lab-1-submissions/lab-1-{name}": text for name, text in files.items()}
    assert rows(read(files), make_problem(), starters=[b"# start\n"]) == [
        ("go", "", "a.go b.go"),
        ("idle", "", "UNREADABLE"),
        ("many", "", "main.py"),
        ("plots", "", "plot.py sum.py"),
        ("x-y", "", "lib/io.py main.py plot.py test_main.py"),
    ]


def test_plain_files(read):
    files = {
        "a.PY": "1",
        "b.py": "1",
        "B.go": GO,
        "c.py": "1",
        "c (1).py": "1",
        "d.py": "\ufeff \r\n",
        "e.ipynb": "{}",
        "f.i.py.txt": "1",
        "g/main.py": "1",
        "g/main_v2.py": "2",
        "h.ipynb": notebook("1"),
        "i/main (1).py": "import helper",
        "i/helper (2).py": "1",
        "lab_1_2_x.py": "1",
        "lab_1_2_y.py": "1",
        unicodedata.normalize("NFD", "Йолдыз.py"): "1",
    }
    litter = {".DS_Store": "", "Thumbs.db": "", "README.md": "", "old.csv": ""}
    assert [(name.lower(), what) for name, _, what in rows(read(files | litter))] == [
        ("a", "a.PY"),
        ("b", "DOUBLED"),
        ("c", "c.py"),
        ("d", "EMPTY"),
        ("e", "UNREADABLE"),
        ("f.i", "f.i.py"),
        ("g", "DOUBLED"),
        ("h", "h.ipynb.py"),
        ("i", "helper.py main.py"),
        ("lab_1_2_x", "lab_1_2_x.py"),
        ("lab_1_2_y", "lab_1_2_y.py"),
        ("йолдыз", "Йолдыз.py"),
    ]


def test_exports_side_by_side_get_a_sentence(read):
    files = {"A/Ann_1_assignsubmission_file/a.py": "1", "B/bo_2_7_a.py": "1", "B/cy_3_8_a.py": "2"}
    handins = read(files)
    assert [handin.trouble for handin in handins] == ["UNREADABLE"] * 2
    assert all("whole export" in handin.notes[0] for handin in handins)


def test_a_glob_picks_the_file(read):
    files = {"a/one.py": "1", "a/Two.py": "2", "b/one.py": "1"}
    assert [choose(h.submitted, wanted="two.*").entry for h in read(files)] == ["Two.py", "one.py"]


def test_a_class_of_one(read):
    assert rows(read({"a/main.py": "1"})) == [("a", "", "main.py")]


def test_an_empty_folder_is_a_student_also_in_a_zip(tmp_path):
    (tmp_path / "class.zip").write_bytes(zipped({"a/": "", "b/main.py": "1"}))
    found = read_handins(tmp_path / "class.zip", "sum")
    assert rows(found) == [("a", "", "EMPTY"), ("b", "", "main.py")]


@pytest.mark.parametrize("encoding", ["cp866", "utf-8"])  # Windows, macOS
def test_cyrillic_names_that_the_zip_does_not_declare(tmp_path, encoding):
    name = "Иванов.py".encode(encoding)
    data = zipped({"q" * len(name): "1"}).replace(b"q" * len(name), name)
    (tmp_path / "class.zip").write_bytes(data)
    assert read_handins(tmp_path / "class.zip", "sum")[0].student == "Иванов"


def test_a_link_to_anothers_solution_is_not_followed(tmp_path):
    (tmp_path / "class/b").mkdir(parents=True)
    (tmp_path / "class/a.py").write_text("1", "utf-8")
    (tmp_path / "class/b/main.py").symlink_to("../a.py")
    assert read_handins(tmp_path / "class", "sum")[1].trouble == "UNREADABLE"


def test_nothing_to_grade_is_an_error(read):
    with pytest.raises(InputError, match="no hand-ins"):
        read({"README.md": ""})


@pytest.mark.parametrize("attempt", ["attempt", "попытка"])
def test_blackboard(read, attempt):
    def name(login, day, file):
        return f"Lab_1_{login}_{attempt}_2026-03-{day}-18-04-05{file}"

    handins = read(
        {
            name("j_doe", "01", ".txt"): "Name: Jane Doe (j_doe)\nAssignment: Lab_1\n",
            name("j_doe", "01", "_old.py"): "1",
            name("j_doe", "02", "_main.py"): "import helper",
            name("j_doe", "02", "_helper.py"): "1",
            name("j_doe", "03", "_report.pdf"): "1",
            name("kim", "01", "_lab.zip"): zipped({"a.go": GO}),
            name("lee", "01", ".txt"): "Name: Ann Lee (lee)\nNo files were attached.\n",
        }
    )
    assert rows(handins) == [
        ("Ann Lee", "lee", "EMPTY"),
        ("Jane Doe", "j_doe", "helper.py main.py"),
        ("kim", "kim", "a.go"),
    ]
    assert handins[1].submitted_at == datetime(2026, 3, 2, 18, 4, 5)


def test_gradescope(read):
    index = """---
submission_11:
  :submitters:
  - :name: Jane Doe
    :sid: '0071'
    :email: jd@example.edu
  - :name: Ann Lee
    :sid:
    :email: al@example.edu
  :created_at: 2026-03-01 18:04:05.123456000 Z
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess {}
"""
    files = {"submission_metadata.yml": index, "submission_11/lab.py": "1"}
    handins = read({f"assignment_5_export/{name}": text for name, text in files.items()})
    assert rows(handins) == [
        ("Ann Lee", "al@example.edu", "lab.py"),
        ("Jane Doe", "0071", "lab.py"),
    ]
    assert handins[0].team == handins[1].team != ""
    assert handins[0].submitted_at == datetime(2026, 3, 1, 18, 4, 5, 123456, UTC)


def test_the_servers_zip_gives_the_submission_that_counts_or_the_latest(tmp_path):
    def sent(number, login, packed, problem="sum", **more):
        at = datetime(2026, 3, number, tzinfo=UTC)
        known = {"number": number, "problem": problem, "login": login, "submitted_at": at}
        return ServerSubmission(filename=packed[0], **known, **more), packed[1], {}

    two = pack(Submitted("lab", {"a.py": b"1", "b.py": b"2"}, "b.py"))
    write_submissions(
        data := io.BytesIO(),
        [
            sent(1, "../ann", ("best.py", b"1"), counts=True, name="Анна"),
            sent(2, "../ann", ("later.py", b"2"), name="Анна"),
            sent(4, "bob", two, late=True),
            sent(3, "bob", ("earlier.py", b"1")),
            sent(5, "bob", ("other.py", b"1"), "product"),
        ],
    )
    path = write(tmp_path, {"all.zip": data.getvalue()}) / "all.zip"
    found = [
        (h.student, h.submitted.entry, h.submitted_at.day, h.late)
        for h in read_handins(path, "sum")
    ]
    assert found == [("bob", "b.py", 4, True), ("Анна", "best.py", 1, False)]
    with pytest.raises(InputError, match="only to product, sum"):
        read_handins(path, "tour")


def test_a_link_in_a_zipped_environment_spoils_nothing(read):
    packed = zipped({"main.py": "1"}, {".venv/bin/python": "/usr/bin/python3"})
    assert rows(read({"a.zip": packed, "b.py": "1"}))[0] == ("a", "", "main.py")


@pytest.mark.parametrize("form", ["kim_12_{n}_{file}", "kim_12_assignsubmission_file_{file}"])
def test_a_students_table_is_theirs_and_the_instructors_is_nobodys(read, form):
    files = {
        form.format(n=345, file="main.py"): "print(open('weights.csv').read())",
        form.format(n=346, file="weights.csv"): "1,2",
        form.replace("kim_12", "lee_13").format(n=347, file="results.xlsx"): "3",
        "marks.csv": "kim,5",
    }
    assert rows(read(files)) == [("kim", "12", "main.py weights.csv"), ("lee", "13", "UNREADABLE")]


def test_two_copies_of_a_folder_stay_two_programs(read):
    main = "import helper\nprint(helper.x)"
    files = {"a/main.py": main, "a/helper.py": "x = 1", "b (1)/main.py": "print(1)"}
    files |= {"a (1)/main.py": main, "a (1)/helper.py": "x = 2"}
    assert rows(read(files)) == [("a", "", "DOUBLED"), ("b", "", "main.py")]


def test_a_copied_folder_that_only_adds_files_is_put_together(read):
    main = "print(open('w.txt').read())"
    files = {"a/main.py": main, "a (1)/main.py": main, "a (1)/w.txt": "1", "b.py": "1"}
    assert rows(read(files))[0] == ("a", "", "main.py w.txt")


def test_a_dated_table_is_not_taken_for_canvas(read):
    files = {"g/ann.py": "1", "g/bo.py": "2", "marks_2026_10_01.csv": "ann,5"}
    assert [row[0] for row in rows(read(files))] == ["ann", "bo"]
