import subprocess
import sys
import zipfile

import pytest

from checker.author.export.files import handout, package_contents, write_zip
from checker.author.export.legacy import to_legacy
from checker.author.package import read_package
from checker.errors import InputError
from checker.judge.judge import judge
from checker.package.catalogue import BUNDLED, locate
from checker.package.kept import kept_submissions
from checker.package.model import Program
from checker.package.read import read_problem
from checker.report.statement.assemble import read_statement

pytestmark = pytest.mark.long

SUM = "print(sum(map(int, input().split())))\n"
SCALED = """import sys
got, due = int(input()), int(open(sys.argv[2]).read())
if got <= due:
    open(sys.argv[3] + "score_multiplier.txt", "w").write(str(got / due))
sys.exit(42 if got <= due else 43)
"""
HALF = """#include <stdio.h>
#include <unistd.h>
int main(int argc, char **argv) {
    return chdir(argv[3]) || fputs("0.5", fopen("score_multiplier.txt", "w")) < 0 ? 1 : 42;
}
"""


def as_legacy(problem, tmp_path):
    contents, notes = to_legacy(problem, package_contents(problem))
    write_zip(problem, contents, tmp_path / "legacy.zip")
    return read_problem(tmp_path / "legacy.zip"), notes


def test_an_export_reads_back_and_exports_to_the_same_bytes(sokol, tmp_path):
    first, second = tmp_path / "first.zip", tmp_path / "second.zip"
    assert sokol("export", "laptime", "-o", first).returncode == 0
    original, copy = read_problem(locate("laptime")), read_problem(first)
    assert [c.read_answer() for c in copy.cases] == [c.read_answer() for c in original.cases]
    assert (copy.name, copy.limits) == (original.name, original.limits)
    write_zip(copy, package_contents(copy), second)
    assert second.read_bytes() == first.read_bytes()


def test_an_exported_visualiser_needs_no_sokol(make_problem, tmp_path):
    source = "from reference import (\n    track,\n)\nprint(track.__file__)\n"
    problem = make_problem(files={"output_visualizer/draw.py": source})
    write_zip(problem, package_contents(problem), tmp_path / "sum.zip")
    folder = read_problem(tmp_path / "sum.zip").root / "output_visualizer"
    assert str(folder) in subprocess.check_output([sys.executable, folder], text=True)
    assert (folder / "reference/arrays.py").exists()
    assert not (folder / "reference/keyboard.py").exists()


@pytest.mark.parametrize("version", ["2025-09", "legacy"])
def test_a_handout_has_no_secrets_and_is_judged_on_samples(sokol, make_problem, tmp_path, version):
    private = ["solution/solution.en.md", "statement/solution.en.tex", "generators/g.py", "NOTES"]
    files = dict.fromkeys(private, "# SECRET") | {
        "submissions/accepted/sum.py": f"{SUM}# SECRET",
        "sokol.yaml": "cases: {secret/1: [SECRET]}",
    }
    cases = {"sample/1": ("1 2\n", "3\n"), "secret/1": ("1 1\nSECRET", "2\n")}
    problem = make_problem(cases, files, limits={"time_limit": None})
    out = tmp_path / "handout.zip"
    done = sokol("export", problem.root, "--student", "--format", version, "--flat", "-o", out)
    assert done.returncode == 0
    with zipfile.ZipFile(out) as archive:
        assert "problem.yaml" in archive.namelist()
        assert not [name for name in archive.namelist() if b"SECRET" in archive.read(name)]
    checked = sokol("check", out, problem.root / "submissions/accepted/sum.py")
    assert checked.returncode == 0
    assert "handout" in checked.stdout + checked.stderr


@pytest.mark.parametrize(
    ("files", "answer", "score"),
    [
        ({"main.py": SCALED}, 2, 75),
        ({"main.py": SCALED}, 4, 50),
        ({"half.c": HALF}, 1, 50),
        ({"half.c": HALF, "build": "#!/bin/sh\ncc -o run half.c\n"}, 1, 50),
    ],
)
def test_a_legacy_export_gives_the_same_scores(make_problem, box, tmp_path, files, answer, score):
    cases = {"sample/1": ("", "3\n"), "secret/1": ("", "2\n"), "secret/2": ("", "4\n")}
    files = {f"output_validator/{name}": text for name, text in files.items()}
    problem = make_problem(cases, files, type="scoring")
    legacy, _ = as_legacy(problem, tmp_path)
    program = Program("a.py", {"a.py": b"print(%d)" % answer})
    assert legacy.legacy
    assert judge(problem, program, box).score == judge(legacy, program, box).score == score


def test_a_legacy_export_keeps_limits_flags_constants_and_statement(make_problem, tmp_path):
    files = {
        "statement/problem.en.md": "## Input\n\n*Up* to $n_1 \\le {{n}}$, 5% ![A dot](f.svg)",
        "statement/f.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 1"/>',
        "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, '1e-3']",
        "submissions/accepted/a.py": "print({{n}})",
        "submissions/rejected/b.py": "",
    }
    legacy, notes = as_legacy(make_problem(files=files, constants={"n": 7}), tmp_path)
    assert (legacy.limits.time_s, legacy.limits.memory_mib) == (1, 128)
    assert legacy.cases[1].output_validator_args == ("float_tolerance", "1e-3")
    assert [k.program.files for k in kept_submissions(legacy)] == [{"a.py": b"print(7)"}]
    assert "rejected/b.py" in notes[0]
    assert "<em>Up</em> to $n_1 \\le 7$, 5%" in read_statement(legacy).markdown
    assert (legacy.root / "problem_statement/f-svg.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("files", "metadata", "words"),
    [
        ({"output_validator/a.py": ""}, {"type": "multi-pass"}, "multi-pass"),
        ({"data/secret/1.yaml": "args: [x]"}, {}, "arguments"),
        ({"data/secret/1.files/x": ""}, {}, "files"),
        ({"statement/f.svg": '<svg><image href="../x.png"/></svg>'}, {}, "outside itself"),
    ],
)
def test_what_legacy_cannot_hold_is_refused(make_problem, tmp_path, files, metadata, words):
    with pytest.raises(InputError, match=words):
        as_legacy(make_problem(files=files, **metadata), tmp_path)


@pytest.mark.parametrize("name", sorted(p.parent.name for p in BUNDLED.glob("*/problem.yaml")))
def test_every_bundled_problem_has_a_legacy_form(name):
    problem = read_problem(BUNDLED / name)
    contents, _ = to_legacy(problem, package_contents(problem))
    assert {"problem_statement/problem.en.tex", "problem_statement/problem.ru.tex"} <= set(contents)
    assert any(path.startswith("submissions/accepted/") for path in contents)


OPEN = {"sokol.yaml": ("open: []", "open: [secret/01-few]")}


def scored_with_an_open_case(fresh):
    root = fresh("scored", OPEN)
    settings = root / "sokol.yaml"
    settings.write_text(settings.read_text().replace("rule: linear", "rule: log"))
    return read_problem(root)


def run_alone(validator, case, output, folder, *args):
    """As another judge would, with nothing of Sokol's on Python's path."""
    folder.mkdir()
    command = [sys.executable, "-S", validator, case.input, case.answer, f"{folder}/", *args]
    assert subprocess.run(command, input=output, cwd=folder, env={}).returncode == 42
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_a_scored_export_stands_alone_and_keeps_its_rule(fresh, box, tmp_path):
    problem = scored_with_an_open_case(fresh)
    write_zip(problem, package_contents(problem), tmp_path / "new.zip")
    new, (legacy, _) = read_problem(tmp_path / "new.zip"), as_legacy(problem, tmp_path)
    case, output = new.cases[2], new.cases[2].read_answer().replace(b"1 1 2", b"2 1 1", 1)
    files = run_alone(new.root / "output_validator/validate.py", case, output, tmp_path / "a")
    share = problem.settings.score.share(*map(float, files["objective.txt"].split()))
    assert 0 < share < 1
    assert float(files["score_multiplier.txt"]) == pytest.approx(share)
    assert list(new.output_validator.files) == ["validate.py"]
    assert [case.full_feedback for case in new.cases] == [True, True, False, False]

    wrapper = legacy.root / "output_validators/validator/main.py"
    for case, due in zip(legacy.cases[1:], (0, 50, 50), strict=True):
        folder = tmp_path / case.input.stem
        files = run_alone(wrapper, case, case.read_answer(), folder, *case.output_validator_args)
        assert float(files["score.txt"]) == due
    program = read_package(problem.root).reference()
    scores = [judge(each, program, box).score for each in (problem, new, legacy)]
    assert scores == pytest.approx([scores[0]] * 3)
    assert scores[0] > 0


@pytest.mark.parametrize("version", ["2025-09", "legacy"])
def test_a_handout_has_the_open_cases_and_gives_costs_but_no_score(fresh, box, tmp_path, version):
    problem = scored_with_an_open_case(fresh)
    contents = package_contents(problem)
    contents = to_legacy(problem, contents)[0] if version == "legacy" else contents
    write_zip(problem, handout(problem, contents, version == "legacy"), tmp_path / "out.zip")
    given = read_problem(tmp_path / "out.zip")
    assert given.handout
    assert [case.name for case in given.cases] == ["sample/1", "secret/01-few"]
    result = judge(given, kept_submissions(problem)[0].program, box)
    assert (result.verdict, result.score, result.cases[1].objective) == ("AC", None, 302)


def test_a_legacy_export_keeps_the_list_of_libraries(make_problem, tmp_path):
    problem = make_problem(files={"sokol.yaml": "libraries: [numpy]"})
    assert as_legacy(problem, tmp_path)[0].settings.libraries == ("numpy",)
