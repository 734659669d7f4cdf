"""Named values: finding them, changing them, and the ranges in which to look."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.errors import InputError
from checker.package.model import Program
from checker.submission.choose import read_submission
from checker.tuning.parameters import Parameters, read_values, with_values
from checker.tuning.ranges import Choice, read_domains


def program(name, source):
    return Program(name, {name: source if isinstance(source, bytes) else source.encode()})


def domain(typed, source="T = 1"):
    return read_domains([typed], Parameters(program("a.py", source)))[0]


def go(source):
    return f"package main\n{source}\nfunc main() {{}}\n"


@pytest.mark.parametrize(
    ("name", "source", "old", "typed", "new"),
    [
        ("a.py", "T0 = @  # T0 = 7\nprint('T0 = 8', T0)", "20", "2.5", "2.5"),
        ("a.py", "T1, T0 = 0.5, @", "20.0", "3", "3.0"),
        ("a.py", "T0: int = @", "6 * 10**4", "1e5", "100000"),
        ("a.py", "T0 = int(@)", "1e6", "500", "500"),
        ("a.py", "T0 = @", "-1_000", "0,5", "0.5"),
        ("a.py", "T0 = @\ndef f(T0=1):\n    T0 = 2", "20", "-4", "-4"),
        ("a.py", "def anneal(n, T0: float = @): pass", "20", "1e-7", "1e-07"),
        ("a.py", "def anneal(T0): pass\nanneal(T0=@)", "20", "5", "5"),
        ("a.py", "class A:\n    def __init__(self):\n        self.T0 = @", "20", "5", "5"),
        ("a.py", "config = {'T0': @, 'T1': 1}", "20", "5", "5"),
        ("a.py", "\ufeff# привет\r\nимя = 1; T0 = @\r\n", "20", "5", "5"),
        ("a.py", 'type X = int\nprint(f"{"a"}")\nT0 = @', "20", "5", "5"),
        ("a.go", go("const T0 = @ // hot"), "20.0", "3", "3.0"),
        ("a.go", go("const (\n\thidden = 4\n\tT0, T1 = @, 0.3\n)"), "20", "7.5", "7.5"),
        ("a.go", go("var T0 int64 = @"), "1 << 20", "1e3", "1000"),
        ("a.go", go("func f() { T0 := @; T0 *= 0.9; T0 = 1 }"), "20.0", "3", "3.0"),
        ("a.go", go("var T0 = float64(@)"), "20", "2.5", "2.5"),
        ("a.go", go("var c = Config{T0: @}"), "20", "3", "3"),
        ("a.c", "#define T0 @ // hot\nint main() {}", "1e6", "5000", "5000.0"),
        ("a.c", "#define T0 @ /* hot */\nint main() {}", "(20)", "5", "5"),
        ("a.c", "#define T0 @\nint main() {}", "(100/4)", "30", "30"),
        ("a.c", "double T0 = @;", "1/2", "0.5", "0.5"),
        ("a.go", go("const T0 = @"), "1000 / 3", "300", "300"),
        ("a.py", "T0 = @", "100 / 4", "30", "30.0"),
        ("a.c", "const float T1 = 1, T0 = @;", "20.0f", "3", "3.0f"),
        ("a.c", "double T0; int main() { T0 = @; T0 *= 2; }", "20", "2.5", "2.5"),
        ("a.cpp", "constexpr long long T0 = @;", "1'000'000LL", "5", "5LL"),
        ("a.cpp", "const int T0 = @;", "2e5", "1000", "1000"),
        ("a.cpp", "namespace sa { double T0{@}; }", "20", "0.25", "0.25"),
        ("a.cpp", "struct Annealer { double T0 = @; };", "20", "0.25", "0.25"),
        # Words and truth values.
        ("a.py", "T0 = '@'  # or 'swap'", "2opt", "swap", "swap"),
        ("a.py", 'T0 = "@"', "swap", "2", "2"),
        ("a.py", 'T0 = "@"', "swap", "'по кругу'", "по кругу"),
        ("a.py", "T0 = @", "two_opt", "swap", "swap"),
        ("a.py", "T0 = @", "False", "true", "True"),
        ("a.go", go("const T0 = @"), "true", "False", "false"),
        ("a.c", '#define T0 "@"', "swap", "2opt", "2opt"),
        ("a.py", "T0 = 'hot'\ndef f():\n    T0 = @", "20", "5", "5"),
        # Options' defaults, durations and fields.
        ("a.py", "p.add_argument('-t', '--T0', type=float, default=@)", "20", "2.5", "2.5"),
        ("a.py", "p.add_argument('--heat', dest='T0', default='@')", "high", "low", "low"),
        ("a.go", go('var t = flag.Float64("T0", @, "heat")'), "20", "2.5", "2.5"),
        ("a.go", go('func f() { flag.IntVar(&t, "T0", @, "") }'), "20", "1e3", "1000"),
        ("a.go", go('var t = flag.Duration("T0", @*time.Second, "")'), "2", "3", "3"),
        ("a.go", go("const T0 = @ * time.Millisecond"), "50", "900", "900"),
        ("a.go", go("var T0 = time.Millisecond * @"), "50", "900", "900"),
        ("a.cpp", "const auto T0 = @ms;", "1900", "500", "500"),
        ("a.go", 'package main\nconst T0 = "@ms"', "1900", "500", "500"),
        ("a.cpp", "auto T0 = std::chrono::milliseconds(@);", "1900", "500", "500"),
        ("a.py", "T0 = datetime.timedelta(seconds=@)", "2", "0.5", "0.5"),
        ("a.py", "class A:\n    T0: float = field(default=@)", "20", "5", "5"),
        # A call wins over a default.
        ("a.py", "def anneal(T0=1000): pass\nanneal(T0=@)", "5000", "7", "7"),
        ("a.py", "class A:\n    T0: int = 1\nA(T0=@)", "5000", "7", "7"),
        ("a.py", "def anneal(points, T0): pass\nanneal(p, @)", "5000", "7", "7"),
        ("a.py", "class A:\n    def __init__(self, T0): pass\nA(@)", "5000", "7", "7"),
        ("a.go", go("func sa(n int, T1, T0 float64) {}\nfunc f() { sa(1, 2, @) }"), "9", "7", "7"),
    ],
)
def test_only_the_number_changes(name, source, old, typed, new):
    changed = with_values(program(name, source.replace("@", old)), read_values([f"T0={typed}"]))
    assert changed.files[name].decode() == source.replace("@", new)


def test_a_line_chooses_among_places():
    changed = with_values(program("a.py", "T0 = 1\nT0 = 2\n"), read_values(["T0@2=5"]))
    assert changed.files["a.py"] == b"T0 = 1\nT0 = 5\n"


def test_a_notebooks_places_are_its_cells(tmp_path):
    code = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": 1}
    cells = [code | {"source": text} for text in ("T0 = 1", "import math\nT0 = 2\nprint(T0)")]
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    (path := tmp_path / "main.ipynb").write_text(json.dumps(notebook))
    with pytest.raises(InputError, match=r"T0@2:2 \(main.ipynb, code cell 2, line 2\)"):
        with_values(read_submission(path), {"T0": "5"})
    [script] = with_values(read_submission(path), {"T0@2:2": "5"}).files.values()
    assert b"T0 = 1\n" in script and b"T0 = 5\n" in script


def test_words_and_truth_values_are_a_choice():
    assert domain("T=swap, 2opt", "T = 'swap'") == Choice("T", ("swap", "2opt"))
    assert domain("T=true,False", "T = False") == Choice("T", (True, False))


def test_numbers_in_other_files_and_encodings_are_found():
    comment = "# coding: cp1251\n# жар\n".encode("cp1251")
    files = {"main.py": b"from knobs import *\nA = 1", "knobs.py": comment + b"B = 2; C = 3"}
    changed = with_values(Program("p", files, entrypoint="main.py"), {"A": 10, "B": 20, "C": 30})
    assert changed.files["main.py"].endswith(b"A = 10")
    assert changed.files["knobs.py"] == comment + b"B = 20; C = 30"


@pytest.mark.parametrize(
    ("name", "source", "typed", "words"),
    [
        ("a.py", "STEPS = 5\nT0 = 1", "t0=1", "Its parameters are: T0, STEPS."),
        ("a.py", "print(20)", "T0=1", "Give the number a name"),
        ("a.py", "n = 5\nT0 = n / 2", "T0=1", "T0 is not a plain number (a.py:2)"),
        ("a.py", "MOVE = 'flip'", "MOVE=flip,two", "repeat --set MOVE="),
        ("a.py", "T0 = True", "T0=7", "is true or false (a.py:1)"),
        ("a.py", "T0 = 'a'", "T0=a'+input()+'", "cannot hold quotes"),
        ("a.py", "T0 = 1\nT0 = 2", "T0@5=1", "Choose from: T0@1 (a.py:1), T0@2"),
        ("a.py", "class A:\n    STEPS = 5\nB = 1", "X=1", "Its parameters are: STEPS, B."),
        ("a.go", go("const T0 = 2 * time.Second"), "T0=0.5", "declared as a whole number"),
        ("a.py", "T0 = 9**9**9**9", "T0=1", "not a plain number"),
        ("a.py", "T0 = 1\nT0 = 2", "T0=1", "Choose one: T0@1 (a.py:1), T0@2 (a.py:2)"),
        ("a.c", "int T0 = 5;", "T0=0.5", "declared as a whole number"),
        *(("a.py", "T0 = 1", bad, "Cannot read") for bad in ("T0", "=1", "T0=hot", "T0=1e999")),
        ("a.py", "T0 = 1", "T0=60,000", "Cannot read"),
    ],
)
def test_a_bad_setting_gets_its_cause(name, source, typed, words):
    with pytest.raises(InputError) as error:
        with_values(program(name, source), read_values([typed]))
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("source", "typed", "whole", "scale"),
    [
        ("T = 20", "1..5", True, "linear"),
        ("T = 20", "0.5..50", False, "log"),
        ("T = 20.0", "1..50", False, "log"),
        ("T = 1e5", "1e3..1e6", True, "log"),
        ("T: int = 20", "0.5..5.5", True, "linear"),
        ("T: float = 20", "-5..5", False, "linear"),
        ("T = 0.999", "0.99..0.999999", False, "odds"),
    ],
)
def test_the_kind_of_a_range(source, typed, whole, scale):
    found = domain(f"T={typed}", source)
    assert (found.whole, found.scale) == (whole, scale)


@pytest.mark.parametrize(
    "typed", ["T", "T=1", "T=1-5", "T=1...5", "T=a..b", "T=5..1", "T=2..2", "T=0,5"]
)
def test_a_bad_range_is_refused(typed):
    with pytest.raises(InputError, match=f"--param {typed}"):
        domain(typed)


ENDS = st.integers(-(10**9), 10**9) | st.floats(-1e9, 1e9).map(lambda x: round(x, 9))


@given(ends=st.lists(ENDS, min_size=2, max_size=2, unique=True), position=st.floats(0, 1))
def test_a_value_stays_in_its_range_and_near_its_position(ends, position):
    found = domain(f"T={min(ends)}..{max(ends)}")
    value = found.value_at(position)
    assert found.low <= value <= found.high and isinstance(value, int) == found.whole
    assert found.whole or abs(found.position(value) - position) < 0.01


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
def test_a_source_in_utf_16_is_named_as_the_cause(encoding):
    with pytest.raises(InputError, match=r"a\.py is not in the UTF-8 .* utf-16"):
        with_values(program("a.py", "T0 = 1".encode(encoding)), {"T0": 2})


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.py", "for _ in range(10**4):\n    T *= 0.99", {"steps@1": 10**4, "cooling@2": 0.99}),
        ("a.py", "while self.T > 0.01 and k < 500: pass", {"T_end@1": 0.01, "steps@1": 500}),
        ("a.py", "if 0.1 > random.random(): T = 0.95 * T", {"chance@1": 0.1, "cooling@1": 0.95}),
        ("a.py", "people = [new() for _ in range(50)]", {"size@1": 50}),
        ("a.py", "while time.time() - start < 1.5: pass", {"time@1": 1.5}),
        ("a.py", "for i in range(33): total += keys[i]\nend = 0.9 * TIME_LIMIT", {}),
        (
            "a.go",
            go("func f() { for i := 0; i < 1000; i++ {\nt *= 0.9\n} }"),
            {"steps@2": 1000, "cooling@3": 0.9},
        ),
        ("a.go", go("func f() { for i := 0; i < 26; i++ { a[i] = i } }"), {}),
        (
            "a.cpp",
            "int f() { while (T > 1e-3)\nT *= 0.9; }",
            {"T_end@1": 1e-3, "cooling@2": 0.9},
        ),
    ],
)
def test_a_bare_number_is_named_after_what_it_does(name, source, expected):
    found = Parameters(program(name, source))
    spelt = {found.spelling(each): each.value for each in found.all if each.is_number}
    assert {key: value for key, value in spelt.items() if "@" in key} == expected


def test_a_bare_number_is_never_changed_in_place_of_a_name():
    source = program("a.py", "steps = 100 * n\nfor _ in range(10): pass")
    with pytest.raises(InputError, match="not a plain number"):
        with_values(source, {"steps": "5"})
    assert b"range(5)" in with_values(source, {"steps@2": "5"}).files["a.py"]
