"""Replays of traces, which come from students' programs and so may hold anything."""

import gzip
import json
from dataclasses import replace

import pytest
from selenium.webdriver import Keys

from checker.judge.result import CaseResult, Result, Verdict
from checker.report.feedback import Audience, feedback
from checker.report.html import feedback_page, picture_views
from checker.report.replay import FOR_A_CLASS, Studio, replays, side_by_side
from checker.report.save import save
from checker.search.trace import Frame, read_trace
from sokol._results import _Report
from tests.report.player import opened

HOSTILE = "</script><script>console.log('it ran')</script>"
VALIDATOR = """import sys
said = sys.stdin.read().strip()
open(sys.argv[3] + "teammessage.txt", "w").write(said)
if said.isdigit():
    open(sys.argv[3] + "objective.txt", "w").write(f"{said} 9 1")
    open(sys.argv[3] + "score_multiplier.txt", "w").write("0")
sys.exit(42 if said.isdigit() else 43)
"""
# It draws from what the validator left, as the format allows.
VISUALISER = """import random, sys
cost = open(sys.argv[3] + "objective.txt").read().split()[0]
open(sys.argv[3] + "teamimage.svg", "w").write(
    '<svg xmlns="http://www.w3.org/2000/svg" width="60" height="20">'
    f'<script>console.log("it ran")</script><text y="15">cost {cost}</text>'
    f'<!-- {random.Random(cost).randbytes(1000).hex()} --></svg>'
)
"""


def run(lines, name="secret/1", score=1.0):
    trace = read_trace("".join(f"trace {line}\n" for line in lines).encode())
    return CaseResult(name, Verdict.AC, score=score, objective=5, baseline=9, best=1, trace=trace)


def data(replay):
    return json.loads(gzip.decompress(replay.data), parse_constant=pytest.fail)


@pytest.fixture
def studio(box, make_problem):
    files = {"output_validator/v.py": VALIDATOR, "output_visualizer/draw.py": VISUALISER}
    return Studio(make_problem(files=files, type="scoring"), box)


def test_odd_traces_are_drawn_together():
    runs = {
        "one line": [run(["cost=3"])],
        "restarts": [run(["step=5 best=2 T=0", "step=0 best=-1e300 T=1e-300"])],
        "long": [run([f"step={10**n} _k{n % 3}={n}" for n in range(9)])],
        "huge": [run(["step=-1e308 cost=1", "step=1e308 cost=2"])],
        "none": [run([])],
    }
    [replay] = replays(runs)
    panels = data(replay)["panels"]
    assert [panel["title"] for panel in panels][1:] == ["Temperature", "_k0", "_k1", "_k2"]
    assert all(0 <= x <= 1 for p in panels for line in p["lines"] for x, _ in line["points"])


def test_a_populations_mean_is_drawn_with_its_best():
    [replay] = replays({"": [run(["step=1 best=5 mean=8", "step=3 best=4 mean=6"])]})
    [panel] = data(replay)["panels"]
    lines = {line["label"]: line["points"] for line in panel["lines"]}
    assert lines["mean of the population"] == [[0, 8], [1, 6]]
    assert lines["best so far"] == [[0, 5], [1, 4]]


def test_an_open_case_comes_before_the_others_and_samples_never():
    lines = ["step=1 cost=9", "step=2 cost=5"]
    cases = [run(lines, "sample/1", None), run(lines, "secret/a"), run(lines, "secret/z", None)]
    assert [each.case for each in replays({"": cases}, allowance=FOR_A_CLASS)] == ["secret/z"]
    assert replays({"": [run([])]}) == ()


def test_large_pictures_are_fewer_and_still_span_the_search(studio):
    own = run([f"step={n} cost={n}" for n in range(9)])
    own = replace(own, frames=tuple(Frame(n, n, state=f"{n}\n") for n in range(9)))
    [replay] = replays({"": [own]}, studio, replace(FOR_A_CLASS, size=4500, seconds=600))
    assert [frame["at"] for frame in data(replay)["sides"][0]["frames"]] == [0, 0.5, 1]
    assert len(replay.data) < 4500


def test_the_player_plays_two_programs_in_a_file_and_in_a_notebook(studio, tmp_path):
    runs = {
        "a.py": [run(["step=0 state=8", f"step=5 state={HOSTILE}", "step=10 cost=2 state=3"])],
        HOSTILE: [run(["step=0 state=7", "step=10 state=7"])],
    }
    drawn = side_by_side(runs, studio)
    result = Result("sum", "a.py", "Python", "docker", Verdict.AC, cases=tuple(runs["a.py"]))
    document = feedback(studio.problem, result, Audience.AUTHOR, pictures=picture_views(drawn))
    save(file := tmp_path / "report.html", feedback_page(document, drawn, live=True).encode())
    with opened(file) as page:
        assert page.text(".sk-caption") == "step 10 · cost by the judge: 3 · by the program: 2"
        assert "cost 3" in page.picture() and HOSTILE in page.text(".sk-sides > :last-child")
        page.press(Keys.ARROW_LEFT)
        assert page.text(".sk-caption.sk-bad") == f"step 5 · invalid state: {HOSTILE}"
        page.press(Keys.HOME)
        assert "cost 8" in page.picture()
        cursor, width = page.one(".sk-cursor").rect["x"], page.one(".sk-stage img").rect["width"]
        page.press("+ ")
        page.until(lambda: page.text(".sk-play") == "Play")
        assert "cost 3" in page.picture() and page.one(".sk-cursor").rect["x"] > cursor
        assert page.one(".sk-stage img").rect["width"] == pytest.approx(2 * width, abs=2)

        save(file, feedback_page(document, drawn, note="Saved again", live=True).encode())
        page.until(lambda: "Saved again" in page.text("body"))

        cell = _Report(data={}, html=feedback_page(document, drawn))._repr_html_()
        (tmp_path / "notebook.html").write_text(f'<meta charset="utf-8">{cell}', "utf-8")
        page.get((tmp_path / "notebook.html").as_uri())
        page.until(lambda: page.one("iframe").rect["height"] > 700)
        page.switch_to.frame(page.one("iframe"))
        assert "cost 3" in page.picture()
        assert page.get_log("browser") == []
