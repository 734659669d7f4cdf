import base64
import re
import subprocess

import pytest

from checker.judge.judge import judge
from checker.judge.pictures import MOST_CASES, pictures
from checker.package.model import Program
from checker.report.feedback import Audience, feedback
from checker.report.html import feedback_page

RIGHT = "print(sum(map(int, input().split())))"
DRAW = """import sys
svg = f'<svg xmlns="http://www.w3.org/2000/svg"><script>console.log("it ran")</script>{input()}'
open(sys.argv[3] + "teamimage.svg", "w").write(svg + "</svg>")
open(sys.argv[3] + "judgeimage.svg", "w").write("for judges")
"""


def program(source):
    return Program("a.py", {"a.py": source.encode()})


def test_check_writes_a_page_on_which_nothing_runs(sokol, make_problem, tmp_path):
    problem = make_problem(files={"output_visualizer/draw.py": DRAW})
    file, page = tmp_path / "a.py", tmp_path / "new/out.html"
    file.write_text("""print('<script>console.log("it\\\\x20ran")</script>\\x1b')""", "utf-8")
    assert sokol("check", problem.root, file, "--report", page).returncode == 1
    text = page.read_text("utf-8")
    drawn = [base64.b64decode(data) for data in re.findall(r'base64,([^"]+)"', text)]
    assert len(drawn) == 2 and all(b"it ran" in svg for svg in drawn)
    assert "<script" not in text and "\x1b" not in text and "http" not in text.split("</style>")[1]
    flags = ["--headless", "--no-sandbox", "--enable-logging=stderr", "--dump-dom"]
    browser = ["chromium", *flags, f"--user-data-dir={tmp_path / 'profile'}", page.as_uri()]
    shown = subprocess.run(browser, capture_output=True, encoding="utf-8", check=True)
    assert "Wrong answer" in shown.stdout and "it ran" not in shown.stderr


def test_a_report_never_replaces_the_solution(sokol, tmp_path):
    file = tmp_path / "a.py"
    file.write_text(RIGHT, "utf-8")
    done = sokol("check", "laptime", file, "--report", file)
    assert done.returncode == 2 and ".html" in done.stderr
    assert file.read_text("utf-8") == RIGHT


def test_an_accepted_check_loads_neither_hints_nor_reports(sokol, make_problem, tmp_path):
    (tmp_path / "a.py").write_text(RIGHT, "utf-8")
    env = {"PYTHONPROFILEIMPORTTIME": "1"}
    done = sokol("check", make_problem().root, tmp_path / "a.py", env=env)
    assert done.returncode == 0 and "checker.judge.judge" in done.stderr
    assert not re.search(
        r"checker\.hints|judge\.pictures|jinja2|scipy|matplotlib|optuna|tree_sitter_", done.stderr
    )


@pytest.mark.parametrize("source", ["1 / 0", "print(", "while True: pass"])
def test_a_broken_visualiser_draws_nothing(box, make_problem, source):
    files = {"output_visualizer/draw.py": source}
    problem = make_problem(files=files, limits={"validation_time": 1})
    result = judge(problem, program(RIGHT), box, jobs=1)
    assert result.verdict == "AC"
    assert pictures(problem, program(RIGHT), result.cases, box) == ()


def test_of_many_cases_a_few_are_drawn_and_the_wrong_one_first(box, make_problem):
    cases = {f"secret/{i:02}": (f"{i} 0\n", f"{i if i < 19 else 0}\n") for i in range(20)}
    problem = make_problem(cases, {"output_visualizer/draw.py": DRAW})
    drawn = pictures(problem, program(RIGHT), judge(problem, program(RIGHT), box).cases, box)
    assert len(drawn) == MOST_CASES
    assert drawn[0].case == "secret/19" and drawn[0].data.endswith(b"19</svg>")


def test_a_compile_error_has_a_page(box, make_problem):
    problem = make_problem()
    result = judge(problem, program("print("), box)
    assert "SyntaxError" in feedback_page(feedback(problem, result, Audience.STUDENT))
