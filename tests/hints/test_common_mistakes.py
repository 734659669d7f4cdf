import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.hints.explain import Hints
from checker.judge.judge import judge
from checker.judge.result import CaseResult, Result, Transcript, Verdict
from checker.package.model import Program
from checker.submission.choose import read_submission
from tests.benchmarks.hints import bundled

# The problem: read n and n numbers, then print their sum and mean, and the numbers doubled.
NUMBERS = {"sample/1": [1.5, 20.25, 4.0], "sample/2": [7.125, 3.0, 1.0], "secret/1": [9.5, 2, 800]}
CASES = {
    name: (
        f"3\n{' '.join(map(str, xs))}\n",
        f"{sum(xs)} {sum(xs) / 3}\n{' '.join(str(2 * x) for x in xs)}\n",
    )
    for name, xs in NUMBERS.items()
}
TOLERANCE = {"data/test_group.yaml": "output_validator_args: [float_tolerance, '1e-9']"}
PYTHON = """import math, sys
def main():
    n = int(input())
    xs = list(map(float, input().split()))
    total = sum(xs)
    print(total, total / n)
    print(*[2 * x for x in xs])
if __name__ == "__main__":
    main()
"""
GO = """package main
import ("bufio"; "fmt"; "os")
func main() {
    in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
    defer out.Flush()
    var n int; total := 0.0
    fmt.Fscan(in, &n)
    xs := make([]float64, n)
    for i := range xs { fmt.Fscan(in, &xs[i]); total += xs[i] }
    fmt.Fprintln(out, total, total/float64(n))
    for i := range xs { fmt.Fprint(out, 2*xs[i], " ") }
}
"""
SUM, LAST = "total = sum(xs)", "print(*[2 * x for x in xs])"
BODY = "    print(total, total / n)\n    " + LAST


@pytest.fixture
def advice(make_problem, box):
    def run(old, new, source=PYTHON, name="a.py", cases=CASES, files=TOLERANCE, **settings):
        assert old in source
        problem = make_problem(cases, files, **settings)
        program = Program(name, {name: source.replace(old, new).encode()})
        result = judge(problem, program, box, jobs=1)
        assert result.verdict != "JE"
        return tuple(each.text for each in Hints(problem).explain(result, program, box).findings)

    return run


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("int(input())", 'int(input("n: "))', "prompt, and the judge"),
        ("input().split()", 'input(f"{n} numbers: ").split()', "prompt, and the judge"),
        (SUM, "total = [][0]", "is empty"),
        (SUM, SUM + "; breakpoint()", "debugger"),
        (SUM, SUM + "; print('read', xs)", "a.py, line 5"),
        (SUM, SUM + "; print(n)", "besides the answer"),
        ("print(total, total / n)", "print(f'Сумма: {total}, mean={total / n}')", "label"),
        (LAST, "print([2 * x for x in xs])", "whole list"),
        (LAST, "print(*[2 * x for x in xs], sep=', ')", "commas"),
        ("total / n)", "str(total / n).replace('.', ','))", "decimal comma"),
        ("total / n)", "round(total / n, 3))", "more digits"),
        ("print(total, total / n)", "print(total / n, total)", "order"),
        ("    print(total, total / n)\n", "", "first line"),
        ("total / n)", "math.nan)", "NaN"),
        ("    n = int", "    sys.stdin = open('1.in')\n    n = int", "standard input"),
        ("    n = int", "    open(sys.argv[1])\n    n = int", "standard input"),
        (SUM, SUM + "; sys.stdout = open('1.out', 'w')", "read-only"),
        (SUM, SUM + "; sys.stdout = sys.stderr", "error stream"),
        (LAST, LAST + "; input('Enter')", "waits for a key"),
        (SUM, "total = float(input())", "the input has ended"),
        ("    main()", "    main", "never calls"),
        ('"__main__"', '"_main_"', "never true"),
        (BODY, "    return total", "never prints"),
        ("map(float", "map(int", "float()"),
        ("list(map(float, input().split()))", "[float(input())]", "several values"),
        ("list(map(float, input().split()))", "input().split()", "string is mixed"),
        ("xs = list", "a, b = list", "another number of values"),
        (SUM, "total = xs[0]^2", "not a power"),
        (SUM, "total = min(sum(xs), 10^9)", "not a power"),
        (SUM, "total = math.exp(1000 * n)", "709"),
        (SUM, "total = sum(xs[i + 1] for i in range(n))", "(i + 1) % n"),
        (SUM, "total = xs[n]", "count from 0"),
        (SUM, SUM + "; import random; [xs[random.randint(0, n)] for _ in range(99)]", "b - 1"),
        (SUM, "total = []; total[0] = 1", "append()"),
        (SUM, "total = sum(хs)", "Cyrillic"),
        (SUM, "total = sqrt(n)", "without being imported"),
        (SUM, "total = xs.sort() + 1", "None"),
        (SUM, "total = 100 * sum(xs)", "a factor of 100"),
        (LAST, "print('{xs}')", "f-string"),
        (LAST, "print(x for x in xs)", "generator"),
        (LAST, "print(*[2 * x for x in xs], 2 * xs[0])", "besides the answer"),
        (LAST, LAST + "; exit(1)", "status other than 0"),
        (SUM, "rows = [[]] * n; rows[0] += xs; total = sum(map(sum, rows))", "same list"),
        ("    n = int", "\tn = int", "indentation"),
        ("import math,", "import sympy,", "Python has only its standard library, numpy, scipy"),
        ("import math,", "#!pypy3\nimport numpy,", "PyPy has only its standard library. "),
        (SUM, "while True: print('step', xs, file=sys.stderr)", "logs every step"),
        (
            "    main()",
            "    import threading; threading.Thread(target=lambda: xs).start()",
            "name xs",
        ),
    ],
)
def test_python(advice, old, new, words):
    (hint,) = advice(old, new)
    assert words in hint


def test_drawing_with_pandas(advice):
    drawing = "import pandas, matplotlib.pyplot; pandas.Series(xs).plot()"
    (hint,) = advice(SUM, drawing, limits={"time_limit": 10, "memory": 512})
    assert "pandas cannot draw" in hint and "line 5" in hint


def test_a_syntax_error_quotes_this_version_of_the_program(make_problem, box):
    problem = make_problem()
    for source in ("print(3)", "return 3", "print(3"):
        result = judge(problem, Program("a.py", {"a.py": source.encode()}), box, jobs=1)
        assert result.verdict != "CE" or f'"a.py", line 1\n    {source}\n' in result.message


def test_an_answer_in_a_file_where_files_may_be_written(advice):
    (hint,) = advice(SUM, SUM + "; sys.stdout = open('1.out', 'w')", allow_file_writing=True)
    assert "in place of the standard input or the standard output" in hint


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("    defer out.Flush()\n", "", "Flush()"),
        ("&xs[i])", "xs[i])", "with &"),
        ("total += xs[i]", "total += xs[(i-1)%n]", "negative"),
        ("xs := make([]float64, n)", "xs := make([]float64, 0)\nxs[0] = 1", "empty"),
        ("fmt.Fscan(in, &n)", "fmt.Fscan(in, &n); fmt.Scan(&total); total++", "through one"),
        ("fmt.Fscan(in, &xs[i])", 'fmt.Fscanf(in, "%f", &xs[i])', "end of a line"),
        ("fmt.Fscan(in, &xs[i])", "var k int; fmt.Fscan(in, &k); xs[i] = float64(k)", "not whole"),
        ('"os")', '"os"; _ "golang.org/x/exp/rand")', "Go has only its standard library."),
        ("total/float64(n)", "total/n", "float64(n)"),
        ("in, out := bufio.NewReader(os.Stdin)", 'f, _ := os.Open("1.in")\nin, out := f', "file"),
    ],
)
def test_go(advice, old, new, words):
    assert words in advice(old, new, GO, "a.go")[-1]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (SUM, "total = max(xs)"),
        (SUM, "total = sum(xs) + (n ^ 2)"),
        (BODY, "    print('impossible')"),
        (SUM, "total = sum(xs) + 1  # not xs[0]^2"),
        (SUM, "total = max(xs) + 0 * (n // 2)"),
        ("print(total, total / n)", "print(f'sum={total} mean={total / n + 1}')"),
        (BODY, "    print(9223372036854775807)"),
        (BODY, "    if n > 3: print(total)"),
    ],
)
def test_a_mistake_that_no_rule_knows_gets_no_hint(advice, old, new):
    assert advice(old, new) == ()


@pytest.mark.parametrize(
    "action",
    [
        "print('MARK', xs)",
        "int('MARK')",
        "open('MARK')",
    ],
)
def test_a_program_cannot_choose_its_hint_on_a_secret_case(advice, action):
    change = SUM, f"{SUM}\n    if total > 99: {action}"
    assert advice(*change) == ()
    assert advice(*change, files=TOLERANCE | {"data/secret/1.yaml": "full_feedback: true"})


def test_on_a_secret_case_the_verdict_and_the_source_still_give_a_hint(advice):
    (hint,) = advice(SUM, f"{SUM}\n    while total > 99: print(xs * 999)")
    assert "far more than an answer" in hint


def test_with_a_validator_the_repaired_output_must_be_accepted(advice):
    validator = "import sys\nsys.exit(42 if sorted(input().split()) == list('123') else 43)"
    setup = {
        "cases": {"sample/1": ("3\n", "1 2 3\n"), "secret/1": ("3\n", "1 2 3\n")},
        "files": {"output_validator/v.py": validator},
    }
    assert "whole list" in advice("X", "[3, 1, 2]", "print(X)", **setup)[0]
    assert "counted from 0" in advice("X", "2, 0, 1", "print(X)", **setup)[0]
    assert "with .0" in advice("X", "2.0, 3.0, 1.0", "print(X)", **setup)[0]
    assert "run together" in advice("X", "231", "print(X)", **setup)[0]
    assert advice("X", "[3, 1, 1]", "input(); print(X)", **setup) == ()


def test_a_search_that_divides_by_its_temperature(advice):
    assert "temperature is 0" in advice(SUM, "for T in (2, 1, 0): math.exp(-n / T)")[0]
    assert "temperature" not in advice(SUM, "temp = 0; n / temp")[0]


@pytest.mark.parametrize(
    ("old", "new", "wrong_lead"),
    [
        (SUM, "total = math.sqrt(-n)", "max("),
        (SUM, "total = xs[: n - 1][n - 2 + 1]", "% n"),
        (SUM, "total = dist(xs)", "import"),
        (SUM, "total = input.strip()", "string"),
        (SUM, "total = '2' * 1.5", "whole list"),
        (SUM, "if n: pass\n    else if n: pass", "colon"),
    ],
)
def test_a_message_is_explained_without_a_guess_at_its_cause(advice, old, new, wrong_lead):
    (hint,) = advice(old, new)
    assert wrong_lead not in hint.partition(" See ")[0]


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"a.py": "import pypyjit"}, "needs_pypy"),
        ({"a.cpp": "#include <atcoder/all>\nint main() {}"}, "no_header"),
        (
            {
                "main.go": "// +build ignore\n\npackage main\nfunc main() { solve() }",
                "solve.go": "// +build ignore\n\npackage main\nfunc solve() {}",
            },
            "build_ignored",
        ),
    ],
)
def test_a_habit_from_another_judge_gets_one_sentence(make_problem, box, files, code):
    problem = make_problem()
    program = Program("lab", {n: text.encode() for n, text in files.items()}, None, min(files))
    (found,) = Hints(problem).explain(judge(problem, program, box, jobs=1), program, box).findings
    assert (found.code, found.place.line) == (code, 1)
    assert ". " not in found.text.partition(" See ")[0]


@pytest.mark.parametrize("separator", [" ", "\\n"])
def test_a_tour_that_returns_to_its_start_gets_only_the_validators_words(box, separator):
    problem, hints = bundled("tour")
    source = f"print(*range(1, int(input()) + 1), 1, sep='{separator}')"
    program = Program("a.py", {"a.py": source.encode()})
    result = judge(problem, program, box, cases=problem.samples, jobs=1)
    assert result.cases[0].message and hints.explain(result, program, box).findings == ()


def test_a_debugging_print_to_an_interactive_judge(advice):
    validator = "import sys\nprint(5, flush=True)\nsys.exit(42 if input() == 'say 5' else 43)"
    files = {"output_validator/v.py": validator, "data/sample/1.interaction": "<5\n>say 5\n"}
    setup = {"source": "n = input()\nprint('say', n)", "files": files, "type": "interactive"}
    assert "line 2: print('got', n)" in advice("\n", "\nprint('got', n)\n", **setup)[0]
    assert advice(", n)", ", 6)", **setup) == ()


def test_letters_sent_to_an_interactive_judge_as_bytes(advice):
    validator = "import sys\nopen(sys.argv[3] + 'teammessage.txt', 'w').write(word := input())\n"
    files = {"output_validator/v.py": validator + "sys.exit(42 if word == 'ab' else 43)"}
    source = (
        'package main\nimport "fmt"\nfunc main() {\nw := []byte("ab")\nfmt.Println(string(w))\n}'
    )
    setup = {"source": source, "name": "a.go", "files": files, "type": "interactive"}
    assert "string(letters)" in advice("string(w)", "w", **setup)[0]


def test_a_hint_names_a_notebooks_cell(make_problem, box, tmp_path):
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [cell | {"source": text} for text in ("n = input()", "x = 1\nprint(n - x)")]
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}
    (path := tmp_path / "lab.ipynb").write_text(json.dumps(notebook))
    problem, program = make_problem(), read_submission(path)
    (hint,) = Hints(problem).explain(judge(problem, program, box, jobs=1), program, box).findings
    assert hint.text.endswith("lab.ipynb, code cell 2, line 2: print(n - x)")


PIECES = st.sampled_from([*"0159.,:=[]()^e-\n \0", "nan", "1e999", "%!d(", "я", "25.75", "input"])
CRASH = 'Traceback\n  File "a.py", line {line}\n    {source}\n    {marks}\n{name}Error: {words}'
NAMES = ["EOF", "Name", "Overflow", "ZeroDivision", "Index", "Type", "Value"]


def test_any_output_and_any_traceback_give_printable_hints_or_none(make_problem):
    problem, text = make_problem(CASES, TOLERANCE), st.lists(PIECES, max_size=30).map("".join)
    program = Program("a.py", {"a.py": PYTHON.encode()})

    @given(text, text, st.integers(0, 12), st.sampled_from(NAMES), st.text(" ~^"), st.booleans())
    def check(output, source, line, name, marks, crashed):
        report = CRASH.format(line=line, source=source, marks=marks, name=name, words=output)
        verdict, transcript = Verdict("RTE" if crashed else "WA"), Transcript(output.encode())
        case = CaseResult("sample/1", verdict, message=report * crashed, transcript=transcript)
        result = Result("sum", "a.py", "", "", verdict, (case,))
        assert all(
            f.text.isprintable() for f in Hints(problem).explain(result, program, None).findings
        )

    check()
