import csv
import errno
import hashlib
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from checker.cli.commands import grade as command
from checker.package.catalogue import BUNDLED
from checker.package.read import read_problem
from sandbox.errors import SandboxError
from tests.submission.files import PYCHARM, write, zipped

pytestmark = pytest.mark.long

READ = "a, b = map(int, input().split())\n"
RIGHT = READ + "print(a + b)"
CASES = {
    "sample/1": ("1 2\n", "3\n"),
    "secret/1": ("918273 0\n", "918273\n"),
    "secret/2": ("564738 1000\n", "565738\n"),
}


@pytest.fixture
def course(tmp_path):
    def write(**students):
        (tmp_path / "class").mkdir(exist_ok=True)
        for name, text in students.items():
            (tmp_path / f"class/{name}.py").write_text(text, "utf-8")

    return write


@pytest.fixture
def grade(sokol, tmp_path):
    def run(*options, status=0):
        done = sokol("grade", "./sum", "class", "--csv", "g.csv", *options, cwd=tmp_path)
        assert done.returncode == status, done.stderr
        with (tmp_path / "g.csv").open(encoding="utf-8", newline="") as file:
            rows = {row["student"]: (row["verdict"], row["score"]) for row in csv.DictReader(file)}
        return rows, done.stdout

    return run


def test_a_class_gets_rows_pages_and_a_summary(make_problem, course, grade, tmp_path):
    draw = "import sys\nopen(sys.argv[3] + 'teamimage.svg', 'w').write(open(sys.argv[1]).read())"
    kept = {"submissions/wrong_answer/subtracts.py": READ + "print(a - b)"}
    make_problem(CASES, kept | {"output_visualizer/draw.py": draw})
    leak = RIGHT + "\nassert a < 9, a"
    course(**{"Әсел": RIGHT, "=sub": READ + "print(-b + a)", "leak": leak, "empty": "", "ce": "("})
    (tmp_path / "list.csv").write_text("Name\nabsent\nӘсел\n", "utf-8")
    rows, text = grade("--partial", "--roster", "list.csv")
    assert rows == {
        "Әсел": ("AC", "100"),
        "'=sub": ("WA", "50"),
        "leak": ("RTE", "0"),
        "empty": ("EMPTY", "0"),
        "ce": ("CE", "0"),
        "absent": ("MISSING", "0"),
    }
    assert "subtracts" in text and "AssertionError, first on secret/1" in text
    pages = {path.stem: path.read_text("utf-8") for path in (tmp_path / "g-feedback").iterdir()}
    assert len(pages) == len(rows) and "subtracts" in pages["_sub"]
    assert pages["_sub"].count("<img") == 1
    assert not any(
        n in page for n in ("918273", "56473", "56573", "56373") for page in pages.values()
    )
    assert "subtracts" in (tmp_path / "g-summary.html").read_text("utf-8")
    grade("--reveal")
    assert "918273" in (tmp_path / "g-feedback/leak.html").read_text("utf-8")
    (tmp_path / "class/leak.py").unlink()
    grade()
    assert not (tmp_path / "g-feedback/leak.html").exists()


@pytest.mark.parametrize(("a", "charts"), [(1, 1), (918273, 0)], ids=["sample", "secret"])
def test_a_trace_is_charted_only_from_a_case_that_the_student_may_see(
    a, charts, make_problem, course, tmp_path, monkeypatch
):
    make_problem(CASES)
    trace = "print(f'trace step={i} cost={9 - i}', file=sys.stderr)"
    course(ann=f"import sys\n{RIGHT}\nfor i in range(9 * (a == {a})): {trace}")
    monkeypatch.chdir(tmp_path)
    assert CliRunner().invoke(command, ["./sum", "class"]).exit_code == 0
    assert Path("grades-feedback/ann.html").read_text("utf-8").count("<sokol-replay") == charts


def test_equal_programs_are_judged_once_and_name_no_other_student(
    make_problem, course, grade, tmp_path
):
    make_problem(CASES)
    text = "import os\nraise ValueError(f'[{os.urandom(8).hex()}]')"
    course(ivanov=text, petrov=text)
    grade()
    first, second = ((tmp_path / f"g-feedback/{n}.html").read_text() for n in ("ivanov", "petrov"))
    assert "ValueError: [" in first and "ivanov.py" in first
    assert first.replace("ivanov", "petrov") == second


def test_a_moodle_export_goes_back_as_a_worksheet_and_a_zip(make_problem, grade, tmp_path):
    make_problem(CASES)
    students = {
        "Ann_1": {"lab1.py": RIGHT, "main.py": PYCHARM},
        "Bo_2": {"a.py": RIGHT, "b.py": READ + "print(3)"},
        "Cy_3": {"plot.py": "print(1)", "lab.zip": "damaged"},
        "Di_4": {"lab.zip": zipped({"a.py": "#" * 200_000 + "\n" + RIGHT})},
    }
    for name, files in students.items():
        write(tmp_path / f"class/{name}_assignsubmission_file", files)
    rows = (
        f"Участник{n},{name},,,5,Да,-\n"
        for n, name in enumerate(["Ann", "Bo", "Cy", "Di", "Ed"], 1)
    )
    write(
        tmp_path, {"w.csv": "Идентификатор,Полное имя,Статус,Оценка,Максимум,a,b\n" + "".join(rows)}
    )
    rows, text = grade("--roster", "w.csv")
    assert list(rows.values()) == [
        ("AC", "100"),
        ("DOUBLED", ""),
        ("WA", ""),
        ("UNREADABLE", ""),
        ("MISSING", "0"),
    ]
    assert "for you to settle\n  Bo: More than one" in text and "Cy: lab.zip is not a zip" in text
    with (tmp_path / "g-upload.csv").open(encoding="utf-8-sig") as file:
        assert [row["Оценка"] for row in csv.DictReader(file)] == ["5.00", "", "", "", "0.00"]
    pages = zipfile.ZipFile(tmp_path / "g-feedback.zip")
    assert b"lab1.py was judged" in pages.read("Ann_1_assignsubmission_file_sum-feedback.html")
    assert "Allow updating records" in text
    uploaded = (tmp_path / "g-upload.csv").read_bytes()
    assert "held earlier grades" in grade()[1] and not (tmp_path / "g-upload.csv").exists()
    assert (tmp_path / "g-outdated-1.csv").read_bytes() == uploaded


def test_each_moodle_team_gets_one_page_under_its_own_number(make_problem, grade, tmp_path):
    make_problem(CASES)
    for folder in ("Team A_3", "Default group"):
        write(tmp_path / f"class/{folder}_assignsubmission_file", {"main.py": RIGHT})
    people = {"Ann": "Team A", "Bo": "Team A", "Cy": "Team B", "Di": "Default group"}
    rows = (f"Participant {n},{who},-,{people[who]},,5\n" for n, who in enumerate(people, 1))
    header = "Identifier,Full name,Status,Group,Grade,Maximum grade\n"
    write(tmp_path, {"w.csv": header + "".join(rows)})
    grade("--roster", "w.csv")
    names = zipfile.ZipFile(tmp_path / "g-feedback.zip").namelist()
    assert names == ["Team A_3_assignsubmission_file_sum-feedback.html"]


def test_a_second_problem_does_not_replace_the_first(make_problem, course, grade, sokol, tmp_path):
    make_problem(CASES)
    make_problem(CASES, name="other")
    course(a="")
    grade()
    done = sokol("grade", "./other", "class", "--csv", "g.csv", cwd=tmp_path)
    assert done.returncode == 2 and "holds the grades for sum" in done.stderr
    (tmp_path / "mine.csv").write_text("Name,Exam")
    done = sokol("grade", "./sum", "class", "--csv", "mine.csv", cwd=tmp_path)
    assert done.returncode == 2 and (tmp_path / "mine.csv").read_text() == "Name,Exam"


def test_one_mistake_on_different_lines_is_counted_once(make_problem, course, grade):
    make_problem(CASES)
    course(a="import networkx\n" + RIGHT, b=READ + "import sympy")
    [line] = [line for line in grade()[1].splitlines() if "not installed" in line]
    assert line.split()[0] == "2" and "networkx" not in line


def test_a_fault_of_the_machine_is_no_grade(make_problem, course, tmp_path, monkeypatch):
    def read_bytes(path, read=Path.read_bytes):
        if path.name == "a.py":
            raise OSError(errno.EIO, "Input/output error")
        return read(path)

    make_problem(CASES)
    course(a=RIGHT)
    write(tmp_path, {"class/b.zip": zipped({"main.py": RIGHT})})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Path, "read_bytes", read_bytes)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "full"))  # zips need no such folder
    assert CliRunner().invoke(command, ["./sum", "class"]).exit_code == 3
    with open("grades.csv", encoding="utf-8") as file:
        assert [(r["verdict"], r["score"]) for r in csv.DictReader(file)] == [
            ("JE", ""),
            ("AC", "100"),
        ]


def test_only_what_is_unchanged_is_remembered(make_problem, course, grade, tmp_path):
    make_problem(CASES)
    course(a=RIGHT, b="print(3)")
    assert grade()[0] == {"a": ("AC", "100"), "b": ("WA", "0")}
    course(b=RIGHT)
    rows, text = grade()
    assert rows["b"] == ("AC", "100") and "1 unchanged" in text
    (tmp_path / "sum/data/secret/2.ans").write_text("565739\n", "utf-8")
    assert grade()[0] == {"a": ("WA", "0"), "b": ("WA", "0")}


def test_an_interrupted_run_resumes(make_problem, course, grade, tmp_path):
    make_problem(CASES)
    course(a=RIGHT, b="import time; time.sleep(0.7)\n" + RIGHT)
    command = [sys.executable, "-m", "checker", "grade", "./sum", "class", "--csv", "g.csv", "-j1"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as process:
        while not (tmp_path / "g-feedback/a.html").exists() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate()[1]
    assert not (tmp_path / "g.csv").exists()
    rows, text = grade()
    assert rows == {"a": ("AC", "100"), "b": ("AC", "100")} and "1 unchanged" in text


def test_a_judge_error_is_no_grade_and_leaks_nothing(make_problem, course, grade, tmp_path):
    make_problem(CASES, {"output_validator/v.py": "import sys; sys.exit(open(sys.argv[2]).read())"})
    course(a=RIGHT)
    assert grade(status=3)[0] == {"a": ("JE", "")}
    assert "918273" not in (tmp_path / "g-feedback/a.html").read_text("utf-8")


def test_published_cases_give_way_to_a_private_set_that_each_csv_keeps(sokol, tmp_path):
    kept = BUNDLED / "twocorners"
    answers = {c.read_input(): c.read_answer() for c in read_problem(kept).cases}
    table = {hashlib.md5(given).hexdigest(): due for given, due in answers.items()}
    lookup = "import hashlib, sys\nkey = hashlib.md5(sys.stdin.buffer.read()).hexdigest()\n"
    write(tmp_path, {"class/table.py": f"{lookup}sys.stdout.buffer.write({table}[key])"})
    shutil.copy(kept / "submissions/accepted/reference.go", tmp_path / "class/right.go")

    def run(name, *options):
        env = {"XDG_DATA_HOME": str(tmp_path / "data")}
        done = sokol("grade", kept.name, "class", "--csv", name, *options, cwd=tmp_path, env=env)
        with (tmp_path / name).open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        assert "accepted/reference.go" in rows[0]["similar_to"]
        return [row["score"] for row in rows], re.findall(r"--salt (\w+)", done.stdout), done

    assert run("public.csv", "--public-cases")[:2] == (["100", "100"], [])
    scores, salt, first = run("a.csv")
    assert scores == ["100", "0"] and salt and "private ones are being made" in first.stderr
    *again, second = run("a.csv")
    assert again == [scores, salt] and "2 unchanged" in second.stdout and not second.stderr


def test_no_result_is_reused_under_another_list_of_libraries(make_problem, course, grade):
    make_problem(CASES)
    course(ann="import numpy\n" + RIGHT)
    assert grade()[0]["ann"][0] == "AC"
    assert grade("--libraries", "none")[0]["ann"][0] == "RTE"
    assert grade("--libraries", "NumPy,numba")[0]["ann"][0] == "AC"


def test_a_fault_while_choosing_costs_one_row(make_problem, tmp_path, monkeypatch):
    def fail(*_arguments):
        raise SandboxError("scipy could not be added")

    make_problem(CASES)
    files = {"class/a/x.py": RIGHT, "class/a/y.py": READ + "print(3)", "class/b.py": RIGHT}
    monkeypatch.chdir(write(tmp_path, files))
    monkeypatch.setattr("checker.course.grading.run.try_on_samples", fail)
    assert CliRunner().invoke(command, ["./sum", "class"]).exit_code == 3
    with open("grades.csv", encoding="utf-8-sig") as file:
        assert [row["verdict"] for row in csv.DictReader(file)] == ["JE", "AC"]
