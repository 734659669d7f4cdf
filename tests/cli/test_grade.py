import csv
import signal
import subprocess
import sys
import time

import pytest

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
    course(a=RIGHT, b="import time; time.sleep(0.4)\n" + RIGHT)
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
