from xml.etree import ElementTree

import pytest
from click import unstyle

from checker.author.verify import verify
from checker.report.verification import verification_text

ACCEPTS_ALL = "import sys\nsys.exit(42)\n"
SUM = "print(sum(map(int, input().split())))\n"
VALIDATOR = (
    "import re, sys\nsys.exit(42 if re.fullmatch(r'\\d+ \\d+\\n', sys.stdin.read()) else 43)\n"
)
PARTS = {"input_validators/v.py": VALIDATOR, "submissions/accepted/sum.py": SUM}
SLOW_FROM_20 = "a, b = map(int, input().split())\nwhile a >= 20:\n    pass\nprint(a + b)\n"
SIZES = {f"secret/{i}": (f"{a} 1\n", f"{a + 1}\n") for i, a in enumerate((2000, 1, 200, 20), 1)}


def found(root, box, severity="fault"):
    return "\n".join(map(str, verify(root, box).of(severity)))


def verdicts(verification, name):
    (row,) = (row for row in verification.rows if row.name == name)
    return {case: result.verdict for case, result in row.results.items()}


def test_a_changed_answer(fresh, box):
    faults = found(fresh(files={"data/secret/02-ties.ans": "30 0\n"}), box)
    assert "data/secret/02-ties.ans: no accepted solution agrees" in faults
    assert "submissions/accepted/reference.py: wrong answer on data/secret/02-ties.in" in faults


def test_an_outdated_sample_answer_is_mended_as_advised(fresh, box, sokol):
    root = fresh(files={"data/sample/1.ans": "1 7\n"})
    assert "delete it and run `sokol generate`" in found(root, box)
    (root / "data/sample/1.ans").unlink()
    sokol("generate", str(root))
    assert not found(root, box)


def test_a_spoilt_best_known_solution(fresh, box):
    files = {"data/secret/01-few.ans": "1 2\n", "data/sample/1.ans": "1 1 1 1 1\n"}
    verification = verify(fresh("scored", files), box)
    assert "data/secret/01-few.ans" in [fault.file for fault in verification.of("fault")]
    assert "data/sample/1.ans: is not the best known" in str(verification.of("warning")[0])


def test_an_invalid_input_and_a_valid_one_filed_as_invalid(fresh, box):
    files = {
        "data/sample/1.in": "5\n7 3 -2 5\n",
        "data/invalid_input/fine.in": "1\n1\n",
        "data/invalid_input/crlf.in": b"1\r\n1\r\n",
    }
    verification = verify(fresh(files=files), box)
    sample, fine = (fault for fault in verification.of("fault") if fault.file.startswith("data/"))
    assert (sample.file, fine.file) == ("data/sample/1.in", "data/invalid_input/fine.in")
    assert "there are not n energies" in sample.message
    assert not verification.of("warning")


GO = """package main
import "fmt"
func main() {
    var a, b, c float64
    fmt.Scan(&a, &b, &c)
    fmt.Printf("%%.%df\\n", %s)
}
"""


@pytest.mark.parametrize(
    ("digits", "formula", "fault"),
    [
        (20, "float64(a*b) + c", ""),
        (19, "float64(a*b) + c", "prints other bytes than accepted/reference.py on secret/1"),
        (20, "a*b + c", "prints other bytes"),
    ],
    ids=["identical", "within tolerance", "fusable"],
)
def test_parity(make_problem, box, digits, formula, fault):
    files = {
        "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, 1e-6]\n",
        "input_validators/v.py": "import sys\nsys.exit(42 * (input() == '0.1 10 -1'))\n",
        "sokol.yaml": "parity: [accepted/reference.py, accepted/reference.go]\n",
        "submissions/accepted/reference.go": GO % (digits, formula),
        "submissions/accepted/reference.py": (
            "a, b, c = map(float, input().split())\nprint(f'{a * b + c:.20f}')\n"
        ),
    }
    faults = found(make_problem({"secret/1": ("0.1 10 -1\n", "0\n")}, files).root, box)
    assert faults.startswith(f"submissions/accepted/reference.go: {fault}") if fault else not faults
    assert ("0.00000000000000005551" in faults) == ("float64" not in formula)


def test_parity_of_an_interactive_problem_is_in_the_exchange(fresh, box):
    root = fresh("interactive", {"sokol.yaml": ("parity: [", "parity: [accepted/up.py, ")})
    reference = (root / "submissions/accepted/reference.py").read_text()
    (root / "submissions/accepted/up.py").write_text(reference.replace("high) //", "high + 1) //"))
    (root / "submissions/wrong_answer/never_last.py").unlink()
    assert "reference.py: prints other bytes than accepted/up.py" in found(root, box)


def test_a_hint_that_its_own_solution_does_not_get(make_problem, box):
    files = {
        "submissions/wrong_answer/zero.py": "print(0)",
        "submissions/wrong_answer/glued.py": "print(input().replace(' ', ''))",
        "sokol.yaml": "hints: {wrong_answer/zero.py: {en: a}, wrong_answer/glued.py: {en: b}}",
    }
    root = make_problem(files=files).root
    for strict, severity in ((True, "fault"), (False, "warning")):
        remarks = verify(root, box, strict_hints=strict).of(severity)
        dead = [remark.file for remark in remarks if "its own hint" in remark.message]
        assert dead == ["submissions/wrong_answer/zero.py"]


def test_a_wrong_solution_that_passes(make_problem, box):
    root = make_problem(files=PARTS | {"submissions/wrong_answer/lucky.py": SUM}).root
    assert found(root, box).startswith(
        "submissions/wrong_answer/lucky.py: must get WA on some case"
    )


@pytest.mark.parametrize("kind", ["pass-fail", "interactive"])
def test_validators_that_accept_everything(make_problem, box, kind):
    files = {
        "submissions/accepted/quiet.py": "",
        "input_validators/v.py": ACCEPTS_ALL,
        "output_validator/v.py": ACCEPTS_ALL,
    }
    faults = found(make_problem(files=files, type=kind).root, box)
    assert "input_validators/v.py: accepts any input" in faults
    assert "output_validator: accepts any output" in faults


def test_a_validator_that_crashes_on_junk(make_problem, box):
    trusting = "import sys\nsys.exit(42 if int(input()) == int(open(sys.argv[2]).read()) else 43)\n"
    root = make_problem(files=PARTS | {"output_validator/v.py": trusting}).root
    assert found(root, box).startswith("output_validator: fails on random bytes")


def test_outputs_filed_as_valid_and_invalid(make_problem, box):
    files = {
        f"data/{folder}/{name}.{suffix}": text
        for folder in ("valid_output", "invalid_output")
        for name, output in (("right", "3\n"), ("wrong", "4\n"))
        for suffix, text in (("in", "1 2\n"), ("ans", "3\n"), ("out", output))
    }
    faults = verify(make_problem(files=PARTS | files).root, box).of("fault")
    expected = {"data/valid_output/wrong.out", "data/invalid_output/right.out"}
    assert {fault.file for fault in faults} == expected


def test_scores_messages_and_named_cases(fresh, box):
    rules = (
        "accepted/baseline.py: {score: [10, 20]}\n"
        "accepted/refrence.py: {score: 100}\n"
        "wrong_answer/prints_cost.py: {message: overflow, sample: {permitted: [AC]}}\n"
        "accepted/reference.py: {secret/01-few: {required: [WA]}, secret/9: {required: [AC]}}\n"
    )
    faults = found(fresh("scored", {"submissions/submissions.yaml": rules}), box)
    for words in (
        "baseline.py: scores 0, where 10 to 20 is expected",
        "accepted/refrence.py: matches no submission",
        "secret/9: matches no case",
        "prints_cost.py: must draw 'overflow'",
        "prints_cost.py: wrong answer on data/sample/1.in, where only AC is permitted",
        "reference.py: must get WA on secret/01-few",
    ):
        assert words in faults


def test_a_slow_solution_times_out_once_and_still_runs_where_it_must(make_problem, box):
    files = {
        "submissions/time_limit_exceeded/slow.py": SLOW_FROM_20,
        "submissions/time_limit_exceeded/bound.py": SLOW_FROM_20,
        "submissions/submissions.yaml": "'*/bound.py': {secret/1: {permitted: [AC]}}\n",
    }
    limits = {"time_limit": 0.2, "time_resolution": 0.1}
    verification = verify(make_problem(SIZES, PARTS | files, limits=limits).root, box)
    slow = verdicts(verification, "time_limit_exceeded/slow.py")
    assert slow == {"secret/2": "AC", "secret/4": "TLE"}
    (fault,) = verification.of("fault")
    assert "bound.py: time limit exceeded on data/secret/1.in" in str(fault)


def test_thin_margins_only_warn(make_problem, box):
    burn = "import time\nwhile time.process_time() < %s:\n    pass\n" + SUM
    files = {
        "submissions/accepted/near.py": burn % 0.1,
        "submissions/time_limit_exceeded/near.py": burn % 0.6,
    }
    multipliers = {"ac_to_time_limit": 10, "time_limit_to_tle": 10}
    limits = {"time_limit": 0.5, "time_resolution": 0.5, "time_multipliers": multipliers}
    root = make_problem(
        {"sample/1": SIZES["secret/1"], "secret/2": SIZES["secret/2"]}, PARTS | files, limits=limits
    ).root
    verification = verify(root, box)
    assert verification.passed
    assert [w.file for w in verification.of("warning") if "too near" in w.message] == list(files)


def test_a_legacy_package(make_problem, box):
    files = {
        "problem.yaml": "name: Sum\n",
        "submissions/accepted/Sum.java": "class Sum {}\n",
        "submissions/compile_error/open.py": "print(\n",
        "submissions/wrong_answer/first.py": "print(0)\nassert input() != '200 1'\n",
        "data/secret/2.ans": b"\xef\xbb\xbf2\r\n",
    }
    verification = verify(make_problem(SIZES, PARTS | files).root, box)
    assert (verification.passed, verification.derived, verification.time_limit_s) == (True, True, 1)
    assert verdicts(verification, "wrong_answer/first.py")["secret/1"] == "WA"
    assert [each.file for each in verification.of("skipped")] == ["submissions/accepted/Sum.java"]
    text = unstyle(verification_text(verification))
    assert "data/secret/2.ans: has Windows line ends" in text
    assert "data/secret/2.ans: starts with a byte-order mark" in text


def test_structure(fresh, box):
    files = {
        "input_validators/validate.py": None,
        "problem.yaml": ("uuid:", "# uuid:"),
        "statement/problem.ru.md": "Текст.\n",
        "data/secret/03-largest.in": None,
        "data/secret/my case.in": "1\n1\n",
        "submissions/accepted/typo.py": "print(\n",
        "output_visualizer/draw.py": "1 / 0\n",
        "sokol.yaml": ("wrong_answer/last_of", "wrong_answer/first_of"),
    }
    verification = verify(fresh(files=files), box)
    assert sorted(fault.file for fault in verification.of("fault")) == [
        "data/secret/03-largest.ans",
        "data/secret/03-largest.in",
        "input_validators",
        "output_visualizer",
        "problem.yaml",
        "problem.yaml",
        "sokol.yaml",
        "submissions/accepted/typo.py",
    ]
    assert [each.file for each in verification.of("warning")] == ["data/secret/my case.in"]


def test_the_command_goes_on_past_a_broken_package_and_writes_junit(make_problem, sokol, tmp_path):
    (make_problem(name="broken").root / "data/secret/2.in").write_text("1 1\n")
    noisy = "import sys\nsys.exit('\\x1b[2J\\0<b>')\n"
    make_problem(name="noisy", files=PARTS | {"submissions/accepted/noisy.py": noisy})
    (tmp_path / "mine.zip").write_text("a package")
    assert "exists already" in sokol("verify", "--junit", "mine.zip", cwd=tmp_path).stderr
    done = sokol("verify", "broken", "noisy", "--junit", "out/report.xml", cwd=tmp_path)
    assert done.returncode == 1
    assert "broken/data/secret/2.ans: is missing" in done.stdout
    assert "✗ accepted/noisy.py  R      R" in done.stdout
    assert "\\x1b[2J" in done.stdout
    report = ElementTree.parse(tmp_path / "out/report.xml").getroot()
    failed = [(t.get("classname"), t.get("name")) for t in report.iterfind(".//testcase[failure]")]
    assert failed == [("broken", "reading"), ("noisy", "submissions/accepted/noisy.py")]
    assert report.get("failures") == "2"


def test_a_statement_that_cannot_be_shown(fresh, box):
    root = fresh(files={"statement/problem.en.md": "Найдите минимум.".encode("cp1251")})
    assert "problem.en.md: is not UTF-8 text" in found(root, box)


def test_a_translated_statement_needs_a_translated_title(fresh, box):
    root = fresh(files={"statement/problem.ru.md": "Найдите минимум.\n"})
    assert "Write `name: {en: TITLE, ru: TITLE}`" in found(root, box)


def test_a_missing_figure(fresh, box):
    text = "![a](./here.svg) `![b](code.svg)`\n\n- [![c](gone.png)](here.svg)\n"
    root = fresh(files={"statement/problem.en.md": text, "statement/here.svg": "<svg/>"})
    assert found(root, box, "warning") == (
        "statement/problem.en.md: gone.png is not a PNG, JPEG or SVG file in this folder."
    )


def test_a_part_under_a_misspelt_name(fresh, box):
    slips = {
        "sokol.yml": "sokol.yaml",
        "output_validator.py": "output_validator",
        "output_visualiser/draw.py": "output_visualizer",
        "data/invalid_outputs/1.in": "invalid_output",
        "submissions/submissions.yml": "submissions.yaml",
    }
    others = {"sokol.yaml": None, "notes.md": "", "input_visualizer/draw.py": ""}
    warnings = found(fresh(files=dict.fromkeys(slips, "") | others), box, "warning")
    assert warnings.count("Did you mean") == len(slips)
    for meant in slips.values():
        assert f"Did you mean {meant}?" in warnings


def test_a_case_that_an_editor_saved_as_txt(fresh, box):
    root = fresh(files={"data/secret/9.in.txt": "1\n5\n", "data/secret/9.ans.txt": "1 5\n"})
    assert "data/secret/9.ans.txt: is never used. Take `.txt` off" in found(root, box, "warning")


def test_a_validator_is_held_to_the_declared_rule_and_levels(fresh, box):
    levels = (
        "rule: log\n  levels:\n"
        "    - {name: {en: turns}, score: 30, submission: accepted/baseline.py}\n"
        "    - {name: {en: none}, score: 40, submission: accepted/gone.py}\n"
        "open: [01-few]\n"
    )
    own_rule = "import sokol_score\nsokol_score.KNEE = 0\nscore(read_input"
    root = fresh(
        "scored",
        {
            "output_validator/validate.py": ("\nscore(read_input", f"\n{own_rule}"),
            "submissions/accepted/some.py": "print('1 2 ' * (int(input()) // 2 - 1), '2 2 1')",
            "sokol.yaml": ("open: []", ""),
        },
    )
    settings = root / "sokol.yaml"
    settings.write_text(settings.read_text().replace("rule: linear\n", levels))
    faults = found(root, box)
    assert "output_validator: gives accepted/some.py a share of" in faults
    assert "accepted/baseline.py earns 0.0 points, not 30" in faults
    assert "score.levels: there is no submissions/accepted/gone.py" in faults
    assert "open: there is no secret case 01-few" in faults


def test_a_legacy_accepted_solution_that_earns_nothing_is_named(make_problem, box):
    files = {
        "problem.yaml": "name: Sum\ntype: scoring\n",
        "data/testdata.yaml": "grader_flags: always_accept\nrange: 0 1\nrange: 0 9",
        "submissions/accepted/crash.py": "1 / 0\n",
    }
    warnings = found(make_problem(files=PARTS | files).root, box, "warning")
    assert "accepted/crash.py: is filed as accepted, but earns nothing: run-time error" in warnings
    assert "accepted/sum.py" not in warnings
    assert "the key 'range' is there twice" in warnings


@pytest.mark.parametrize("place", ["statement/figure.png", "input_validators/more.py", "NOTES"])
def test_one_bad_link_is_one_fault(fresh, box, place):
    root = fresh()
    (root / place).symlink_to("gone")
    (fault,) = verify(root, box).of("fault")
    assert f"{place}: is a link to a file that does not exist" in str(fault)


def test_leftovers_of_the_toy_are_named_without_tracebacks(fresh, box, sokol):
    files = {
        "generators/generate.py": "import sys\nprint(int(sys.argv[1]) % 100, 5)\n",
        "submissions/accepted/reference.py": SUM,
        "input_validators/validate.py": VALIDATOR,
        "sokol.yaml": "generator: generate.py\ncases: {secret/sum: []}\n",
    }
    root = fresh(files=files)
    said = sokol("generate", root).stdout
    assert "leftovers" in said
    assert "data/secret/02-ties.in" in said
    (fault,) = verify(root, box).of("fault")
    assert "Traceback" not in fault.message
    assert fault.message.splitlines()[1:] == [
        "data/sample/1.*",
        "data/secret/01-one-step.*",
        "data/secret/02-ties.*",
        "data/secret/03-largest.*",
        "data/secret/04-largest-ties.*",
        "submissions/wrong_answer/last_of_equals.py",
    ]


def test_a_solution_that_needs_pypy(make_problem, box, sokol):
    slow_in_cpython = "import sys\nwhile sys.implementation.name != 'pypy':\n    pass\n" + SUM
    files = PARTS | {"submissions/accepted/sum.py": slow_in_cpython}
    root = make_problem(files=files).root
    assert "add --language pypy" in found(root, box)
    assert sokol("verify", root, "--language", "PyPy").returncode == 0


def test_a_misspelt_hint_by_complaint(make_problem, box):
    files = PARTS | {"sokol.yaml": "hints_by_complaint: [wrong_answer/gone.py]\n"}
    assert "hints_by_complaint: there is no" in found(make_problem(files=files).root, box)
