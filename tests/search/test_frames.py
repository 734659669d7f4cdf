import gzip
import json
import math

import pytest

from checker.hints.explain import Hints
from checker.judge.judge import judge
from checker.package.model import Program
from checker.report.feedback import Audience, feedback
from checker.report.replay import replays

# A solution is two lines, and costs their sum.
VALIDATOR = """import sys
first, second = sys.stdin.read().splitlines()
if int(first) < 0:
    open(sys.argv[3] + "teammessage.txt", "w").write(first + " is negative")
    sys.exit(43)
open(sys.argv[3] + "objective.txt", "w").write(f"{int(first) + int(second)} 100 20")
sys.exit(42)
"""
SEARCH = r"""import sys
sys.stderr.buffer.write(b'''trace step=0 cost=90 state= 80\\n10
trace step=10 state=-1\\n5
trace step=20 state=\xff
trace step=30 state=one line, which the validator fails on
trace step=40 state=%s
trace step=50 cost=31.5 state=30\\n1\r
''' % (b"1" * 9_000_000))
print("30\n1")
"""


@pytest.fixture
def scored(make_problem):
    files = {"output_validator/v.py": VALIDATOR, "sokol.yaml": "open: [secret/2]"}
    return make_problem({"secret/1": ("1", ""), "secret/2": ("2", "")}, files, type="scoring")


def test_the_validator_costs_the_states_of_the_cases_that_may_be_seen(scored, box):
    program = Program("a.py", {"a.py": SEARCH.encode()})
    judged = judge(scored, program, box, jobs=1)
    result = Hints(scored, math.inf).explain(judged, program, box, use_secret_cases=True)
    assert (result.verdict, result.score) == ("AC", judged.score)
    assert [frame.state for frame in result.cases[0].frames] == ["80\n10\n", "-1\n5\n", "30\n1\n"]
    document = feedback(scored, result, Audience.STUDENT).model_dump(mode="json")
    assert [case["frames"] for case in document["cases"]] == [
        [],
        [
            {"step": 0, "cost": 90, "claimed": 90},
            {"step": 10, "cost": None, "claimed": None},
            {"step": 50, "cost": 31, "claimed": 31.5},
        ],
    ]
    assert "On open/2, states were skipped: 2, the first at step 20" in document["notes"][0]
    assert not Hints(scored).explain(judged, program, box).cases[0].frames


def test_a_score_is_not_drawn_as_the_programs_cost(make_problem, box):
    validator = """import sys
open(sys.argv[3] + "score_multiplier.txt", "w").write(str(int(input()) / 100))
sys.exit(42)"""
    problem = make_problem(files={"output_validator/v.py": validator}, type="scoring")
    source = """import sys
for value in 20, 50: print(f"trace step={value} cost={value} state={value}", file=sys.stderr)
print(50)"""
    program = Program("a.py", {"a.py": source.encode()})
    judged = judge(problem, program, box, jobs=1)
    result = Hints(problem, math.inf).explain(judged, program, box, use_secret_cases=True)
    replay = json.loads(gzip.decompress(replays({"": result.cases})[0].data))
    costs, scores = ([line["points"] for line in panel["lines"]] for panel in replay["panels"])
    assert (costs, scores) == ([[[0, 20], [1, 50]]], [[[0, 0.2], [1, 0.5]]])
    assert "score by the judge: 0.5" in replay["sides"][0]["frames"][-1]["caption"]
