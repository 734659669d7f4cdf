import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checker.judge.judge import judge
from checker.package.model import Program
from checker.package.settings import ScoreRule
from sokol_i18n import in_language

COSTS = st.integers(-1000, 1000) | st.floats(-1e12, 1e12).map(lambda cost: round(cost, 6))
RULES = st.builds(ScoreRule, rule=st.sampled_from(["linear", "log"]), knee=st.floats(1e-6, 1000))

# In both, an output is its own cost, and the input is the baseline's.
PYTHON = """from sokol_score import Invalid, Remark, score
def read(baseline, text):
    if text.strip() == "no":
        raise Invalid("not that", ru="не то")
    return float(text)
score(float, read, lambda _, cost: cost, lambda cost: cost, lambda *_: Remark("fine", ru="годится"))
"""
C = r"""#include "sokol_score.h"
int main(int argc, char **argv) {
    double cost, baseline, best;
    if (scanf("%lf", &cost) != 1) return sokol_reject(argv[3], "not that", "не то");
    fscanf(fopen(argv[1], "r"), "%lf", &baseline);
    fscanf(fopen(argv[2], "r"), "%lf", &best);
    if (isfinite(cost)) sokol_tell(argv[3], "fine", "годится");
    return sokol_score(argv[3], cost, baseline, best);
}
"""


@settings(derandomize=True)
@given(RULES, COSTS, COSTS, COSTS, COSTS)
def test_a_worse_cost_never_earns_more(rule, one, other, baseline, best):
    better, worse = sorted((one, other))
    assert 0 <= rule.share(worse, baseline, best) <= rule.share(better, baseline, best) <= 1
    assert rule.share(min(best, baseline), baseline, best) == 1
    assert rule.share(baseline + 1, baseline, best) == 0


def test_the_shares_that_the_manual_gives():
    shares = [ScoreRule(rule="log").share(gap, 1, 0) for gap in (0.5, 0.1, 0.01)]
    assert shares == pytest.approx([0.11, 0.37, 0.71], abs=0.005)


@pytest.mark.parametrize("files", [{"validate.py": PYTHON}, {"validate.c": C}], ids=["py", "c"])
def test_both_helpers_follow_the_declared_rule(make_problem, box, files):
    outputs = {110: "60", 111: "5", 112: "200", 113: "no", 114: "nan", 10: "10"}
    cases = {f"secret/{baseline}": (f"{baseline}\n", "10\n") for baseline in outputs}
    files = {f"output_validator/{name}": text for name, text in files.items()}
    files["sokol.yaml"] = "score: {rule: log, knee: 0.05}"
    problem = make_problem(cases, files, type="scoring")
    program = Program("a.py", {"a.py": f"print({outputs}[int(input())])".encode()})
    equal, between, beats, worse, refused, nan = judge(problem, program, box).cases
    shares = [case.score * 6 / 100 for case in (equal, between, beats, worse)]
    assert shares == pytest.approx([1, 0.2124, 1, 0], abs=1e-4)
    assert (between.objective, between.baseline, between.best) == (60, 110, 10)
    assert (refused.verdict, nan.verdict) == ("WA", "WA")
    with in_language("ru"):
        assert (str(between.message), str(refused.message)) == ("годится", "не то")
