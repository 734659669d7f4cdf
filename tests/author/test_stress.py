import json
from functools import cache

import pytest

from checker.author.package import read_package
from checker.author.stress import SMALL_LINES, open_random_cases, stress
from checker.errors import InputError
from checker.package.catalogue import BUNDLED
from checker.package.model import Program
from tests.submission.files import notebook, write

pytestmark = pytest.mark.long

WRONG = "submissions/wrong_answer/last_of_equals.py"


def hunt(root, box, source, seconds=0):
    with open_random_cases(read_package(root), box) as inputs:
        return stress(inputs, Program("mine.py", {"mine.py": source.encode()}), seconds)


@pytest.mark.parametrize("name", sorted(path.parent.name for path in BUNDLED.glob("*/sokol.yaml")))
def test_every_kept_wrong_answer_fails_on_a_small_input(box, name):
    package = read_package(BUNDLED / name)
    wrong = [kept for kept in package.kept if kept.folder == "wrong_answer"]
    assert wrong
    with open_random_cases(package, box) as inputs:
        inputs.batch = cache(inputs.batch)  # each solution meets the same inputs
        for kept in wrong:
            found = stress(inputs, kept.program, seconds=600).found
            assert found, kept.name
            assert (found.result.verdict, found.lines <= SMALL_LINES) == ("WA", True), kept.name
            assert found.got != found.expected, kept.name


def test_the_command_shows_and_saves_without_overwriting(fresh, sokol, tmp_path, snapshot):
    root, here = fresh(), tmp_path / "here"
    here.mkdir()
    (here / "exact-stress-1.ans").write_text("mine")
    done = sokol("stress", root, root / WRONG, "--json", cwd=here)
    found = json.loads(done.stdout)
    first, second = found["input"].split()[1:]
    assert (done.returncode, first, found["saved"]) == (1, second, "exact-stress-2.in")
    assert (found["expected"], found["got"]) == (f"1 {first}\n", f"2 {first}\n")
    again = sokol("stress", root, root / WRONG, cwd=here)
    assert "Found a failing input of 2 lines" in again.stdout
    assert snapshot(here) == {
        "exact-stress-1.ans": b"mine",
        "exact-stress-2.in": found["input"].encode(),
        "exact-stress-2.ans": found["expected"].encode(),
    }


@pytest.mark.parametrize(("kind", "file"), [("exact", "reference.py"), ("scored", "baseline.py")])
def test_a_valid_solution_is_not_blamed(fresh, box, kind, file):
    root = fresh(kind)
    result = hunt(root, box, (root / "submissions/accepted" / file).read_text())
    assert result.found is None
    assert result.tried > 4


def test_a_crash_and_a_compile_error(fresh, box):
    root = fresh()
    assert "ZeroDivisionError" in hunt(root, box, "1 / 0").found.result.message
    assert "SyntaxError" in hunt(root, box, "print(").compiler_said


def test_an_exchange_is_shown_for_both_sides(fresh, box):
    found = hunt(fresh("interactive"), box, "input()\nprint(0)\n").found
    assert found.got == b"<2\n>0\n"
    assert found.expected.endswith(b"<correct\n")


def test_an_invalid_input_is_the_packages_fault(fresh, box):
    root = fresh(files={"sokol.yaml": ("- [2, 1]", "- [1001, 1]")})
    with pytest.raises(InputError, match=r"package is at fault.* 1001 1` is invalid"):
        hunt(root, box, "print(0)")


def test_a_package_without_sizes_says_so(make_problem, box):
    with pytest.raises(InputError, match="no generator of small inputs"):
        hunt(make_problem().root, box, "")


@pytest.mark.parametrize("program", ["lab", "lab.ipynb"])
def test_the_command_takes_a_folder_or_a_notebook(fresh, sokol, tmp_path, program):
    root = fresh()
    wrong = (root / WRONG).read_text()
    files = {"lab/main.py": "import helper", "lab/helper.py": wrong}
    here = write(tmp_path / "here", files | {"lab.ipynb": notebook("!pip install numpy", wrong)})
    done = sokol("stress", root, program, "--json", cwd=here)
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (1, "WA")


def test_a_generator_may_end_its_lines_as_windows_does(fresh, box):
    root = fresh(files={"generators/generate.py": ("print(n)", "print(n, end='\\r\\n')")})
    assert hunt(root, box, "print(0)").found.result.verdict == "WA"
