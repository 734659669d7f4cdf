import io
import unicodedata
import zipfile

import pytest

from checker.course.handins import HandIn, read_handins
from checker.course.roster import with_roster
from checker.errors import InputError

GO = "package main\nfunc main() {}\n"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


@pytest.fixture(params=["folder", "zip"])
def read(request, make_problem, tmp_path):
    def run(files, **options):
        source = tmp_path / "class"
        if request.param == "zip":
            (source := tmp_path / "class.zip").write_bytes(zipped(files))
        for name, text in files.items() if request.param == "folder" else ():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            (source / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_handins(source, make_problem(), **options)

    return run


def rows(handins):
    return [(h.student, h.id, h.trouble or " ".join(h.program.files)) for h in handins]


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
    ]
    assert [handin.late for handin in handins] == [True, True, False, True, False]
    assert handins[0].program.files == {"lab.py": b"new"} and "more than once" in handins[0].note


def test_github_classroom(read):
    files = {
        "x-y/main.py": "from lib.io import read",
        "x-y/lib/io.py": "1",
        "x-y/plot.py": "2",
        "x-y/test_main.py": "import main",
        "x-y/env/pyvenv.cfg": "",
        "x-y/env/sum.py": "3",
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
    assert rows(read(files, starters=[b"# start\n"])) == [
        ("go", "", "a.go b.go"),
        ("idle", "", "EMPTY"),
        ("many", "", "main.py"),
        ("plots", "", "sum.py"),
        ("x-y", "", "lib/io.py main.py"),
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
        "h.py": "#" * 200_000,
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
        ("h", "UNREADABLE"),
        ("lab_1_2_x", "lab_1_2_x.py"),
        ("lab_1_2_y", "lab_1_2_y.py"),
        ("йолдыз", "Йолдыз.py"),
    ]


def test_a_glob_picks_the_file(read):
    files = {"a/one.py": "1", "a/Two.py": "2", "b/one.py": "1"}
    assert rows(read(files, wanted="two.*")) == [("a", "", "Two.py"), ("b", "", "one.py")]


def test_a_class_of_one(read):
    assert rows(read({"a/main.py": "1"})) == [("a", "", "main.py")]


def test_an_empty_folder_is_a_student_also_in_a_zip(make_problem, tmp_path):
    (tmp_path / "class.zip").write_bytes(zipped({"a/": "", "b/main.py": "1"}))
    found = read_handins(tmp_path / "class.zip", make_problem())
    assert rows(found) == [("a", "", "EMPTY"), ("b", "", "main.py")]


@pytest.mark.parametrize("encoding", ["cp866", "utf-8"])  # Windows, macOS
def test_cyrillic_names_that_the_zip_does_not_declare(make_problem, tmp_path, encoding):
    name = "Иванов.py".encode(encoding)
    data = zipped({"q" * len(name): "1"}).replace(b"q" * len(name), name)
    (tmp_path / "class.zip").write_bytes(data)
    assert read_handins(tmp_path / "class.zip", make_problem())[0].student == "Иванов"


def test_a_link_to_anothers_solution_is_not_followed(make_problem, tmp_path):
    (tmp_path / "class/b").mkdir(parents=True)
    (tmp_path / "class/a.py").write_text("1", "utf-8")
    (tmp_path / "class/b/main.py").symlink_to("../a.py")
    assert read_handins(tmp_path / "class", make_problem())[1].trouble == "UNREADABLE"


def test_nothing_to_grade_is_an_error(read):
    with pytest.raises(InputError, match="no hand-ins"):
        read({"README.md": ""})


@pytest.mark.parametrize(
    ("roster", "student", "number"),
    [
        (
            "Фамилия;Имя;Отчество\r\nКим;Олег;Ильич\r\nЛи;Анна;\r\n".encode("cp1251"),
            "Олег Ким",
            "7",
        ),
        ("Identifier,Full name\nParticipant 7,Ли Анна\nParticipant 8,Ли Анна\n", "Ли Анна", "7"),
        ('Student,ID\nPoints Possible,\n"Kim, Oleg",1\nЛи Анна,2\n', "kimoleg", "7"),
        ("ID,Name\n7,Ли Анна\n8,Ким Олег\n", "Ким Олег", "7"),
        ("identifier,github_username,name\nx,okim,\ny,,Ли Анна\n", "OKim", ""),
    ],
)
def test_a_roster_adds_who_is_missing(tmp_path, roster, student, number):
    (tmp_path / "r.csv").write_bytes(roster if isinstance(roster, bytes) else roster.encode())
    found = with_roster([HandIn(student, number), HandIn("stranger")], tmp_path / "r.csv")
    assert [h.student for h in found if h.trouble == "MISSING"] == ["Ли Анна"]
    assert [h.student for h in found if "not in the roster" in h.note] == ["stranger"]


@pytest.mark.parametrize("number", ["7", ""], ids=["by number", "by name"])
def test_a_roster_spells_out_the_names_that_canvas_runs_together(tmp_path, number):
    roster = f'Student,ID,Login\n"Kim, Oleg",{number},ok\nAnn Lee,8,alee\n'
    (tmp_path / "r.csv").write_text(roster, "utf-8")
    found = with_roster([HandIn("kimoleg", "7"), HandIn("alee")], tmp_path / "r.csv")
    assert [(h.student, h.id) for h in found] == [("alee", ""), ("Kim, Oleg", "7")]


def test_github_classroom_students_go_by_the_instructors_identifier(tmp_path):
    (tmp_path / "r.csv").write_text(
        '"identifier","github_username","github_id","name"\n'
        '"Иванова Мария","octo-cat","123","Octo"\n'
        '"21700001","okim","124",""\n'
        '"Ли Анна","darth","125","okim"\n'
        '"Пак Ян","","",""\n',
        "utf-8",
    )
    found = with_roster([HandIn("octo-cat"), HandIn("OKim")], tmp_path / "r.csv")
    assert [(h.student, h.id, h.trouble) for h in found] == [
        ("21700001", "okim", None),
        ("Иванова Мария", "octo-cat", None),
        ("Ли Анна", "darth", "MISSING"),
        ("Пак Ян", "", "MISSING"),
    ]
