import json
import subprocess
import sys

import pytest

from checker.package.catalogue import BUNDLED

LAPTIME = BUNDLED / "laptime/submissions"
SUM = "print(sum(map(int, input().split())))\n"


@pytest.mark.parametrize("reference", ["reference.py", "reference.go"])
def test_the_references_lap_sokol(sokol, reference):
    done = sokol("check", "Lap_Time", LAPTIME / "accepted" / reference, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["verdict"], result["score"]) == (0, "AC", None)
    assert {
        "name",
        "verdict",
        "cpu_s",
        "wall_s",
        "memory_mib",
        "score",
        "objective",
        "message",
    } <= set(result["cases"][0])
    ran = sokol("run", "laptime", LAPTIME / "accepted" / reference, "--case", "01-sokol")
    assert ran.stdout == "105.850708900\n"


def test_a_standing_start_is_wrong_and_says_by_how_much(sokol):
    done = sokol("check", "laptime", LAPTIME / "wrong_answer/standing_start.py")
    assert done.returncode == 1
    assert "line 1: expected 17.660191218, got " in done.stdout
    assert "1e-6 allowed" in done.stdout
    assert "more like it" in done.stdout
    assert "\x1b" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("problem", "file", "words"),
    [
        ("laptime", "missing.py", "There is no file"),
        ("laptme", "a.py", "Did you mean laptime?"),
        ("laptime", "a.java", ".py (Python)"),
        ("laptime", "large.py", "at most 128 KiB"),
        ("broken", "a.py", "broken/problem.yaml: limits.memory"),
    ],
)
def test_bad_input_gets_one_message(sokol, make_problem, tmp_path, problem, file, words):
    yaml = make_problem(name="broken").root / "problem.yaml"
    yaml.write_text(yaml.read_text().replace("memory: 128", "memory: lots"))
    for name, size in (("a.py", 1), ("a.java", 1), ("large.py", 200_000)):
        (tmp_path / name).write_text("#" * size)
    done = sokol("check", problem, file, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert words in done.stderr


def test_a_judge_error_has_its_own_status(sokol, make_problem, tmp_path):
    problem = make_problem(files={"output_validator/v.py": "pass"})
    (tmp_path / "a.py").write_text(SUM)
    done = sokol("check", problem.root, tmp_path / "a.py")
    assert done.returncode == 3
    assert "not in your program" in done.stdout


def test_a_program_cannot_write_to_the_terminal(sokol, make_problem, tmp_path):
    (tmp_path / "a.py").write_text("raise ValueError('\\x1b]0;title\\x07')")
    assert (
        "ValueError: \\x1b]0;title\\x07"
        in sokol("check", make_problem().root, tmp_path / "a.py").stdout
    )


def test_run_shows_both_streams_for_the_students_own_input(sokol, make_problem, tmp_path):
    (tmp_path / "a.py").write_text("import sys\nprint('thinking', file=sys.stderr)\n" + SUM)
    (tmp_path / "own.in").write_bytes(b"\xef\xbb\xbf5 6\r\n")
    done = sokol("run", make_problem().root, "a.py", "--input", "own.in", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "11\n")
    assert done.stderr.startswith("thinking\n")


def test_completion_knows_the_problems(sokol):
    words = {"COMP_WORDS": "sokol check lap", "COMP_CWORD": "2"}
    assert sokol(env={"_SOKOL_COMPLETE": "bash_complete", **words}).stdout == "plain,laptime\n"


ADVICE = {"sokol.yaml": "time_advice: {en: add once., ru: сложите один раз.}\n"}


@pytest.mark.parametrize(
    ("source", "lang", "advice"),
    [
        ("while True: pass", "en", "never ends, or the program is too slow. If it is slow: add"),
        ("while True: pass", "RU", "либо слишком медленная. Если дело в скорости: сложите"),
        ("import time; time.sleep(99)", "en", None),
        ("print(0)", "en", None),
    ],
)
def test_advice_on_speed_is_only_for_a_program_that_used_up_its_time(
    sokol, make_problem, tmp_path, source, lang, advice
):
    (tmp_path / "a.py").write_text(source)
    root = make_problem(files=ADVICE, limits={"time_limit": 0.3}).root
    done = sokol("check", root, "a.py", "--lang", lang, "--report", "a.html", cwd=tmp_path)
    page = (tmp_path / "a.html").read_text("utf-8").replace("</strong>", "")
    assert done.returncode == 1
    for text in (done.stdout, page):
        assert advice in text if advice else "add once" not in text


def test_a_hint_in_russian_is_russian_from_its_first_word(sokol):
    done = sokol("check", "laptime", LAPTIME / "wrong_answer/standing_start.py", "--lang", "ru")
    assert "  Ваши ответы указывают на известную ошибку: круг начинается с места" in done.stdout


def test_a_slip_in_the_settings_does_not_hide_the_verdict(sokol, make_problem, tmp_path):
    (tmp_path / "a.py").write_text("print(3)")
    done = sokol("check", make_problem(files={"sokol.yaml": "hint: 1\n"}).root, tmp_path / "a.py")
    assert done.returncode == 1
    assert "expected 42, got 3" in done.stdout


@pytest.mark.parametrize(("typed", "near"), [("chek", "check"), ("Run", "run"), ("test", None)])
def test_a_mistyped_command_gets_the_nearest(sokol, typed, near):
    done = sokol(typed, "laptime", "a.py")
    assert done.returncode == 2
    assert done.stderr.endswith(f"'{typed}'. Did you mean {near}?\n" if near else f"'{typed}'.\n")


def test_watch_follows_a_module_beside_the_file(make_problem, tmp_path):
    (tmp_path / "a.py").write_text("from adding import add\nprint(add(*map(int, input().split())))")
    (tmp_path / "adding.py").write_text("def add(a, b): return a - b")
    args = ["check", make_problem().root, tmp_path / "a.py", "--watch", "--samples", "--json"]
    with subprocess.Popen(
        [sys.executable, "-m", "checker", *args], stdout=subprocess.PIPE
    ) as process:
        try:
            assert json.loads(process.stdout.readline())["verdict"] == "WA"
            (tmp_path / "saved").write_text("def add(a, b): return a + b")
            (tmp_path / "saved").replace(tmp_path / "adding.py")
            assert json.loads(process.stdout.readline())["verdict"] == "AC"
        finally:
            process.terminate()  # Python drops a Ctrl-C that comes while an object is finalised


def test_a_hint_gives_the_tune_command_as_it_can_be_pasted(sokol, tmp_path):
    (program := tmp_path / "hot.py").write_text("""import math, random, sys
towns = [list(map(int, input().split()[:2])) for _ in range(int(input()))]
way = list(range(len(towns)))
for k in range(50):
    random.shuffle(way)
    cost = sum(round(math.dist(towns[way[i - 1]], towns[way[i]])) for i in range(len(way)))
    print(f"trace step={k} cost={cost} T=1e9 accepted=0.9", file=sys.stderr)
print(*(town + 1 for town in way))""")
    done = sokol("check", "tour", program, "--case", "01-kaz", "--json")
    hints = json.loads(done.stdout)["hints"]
    assert any(f"`sokol tune tour {program}`" in hint for hint in hints), hints
