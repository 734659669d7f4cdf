"""Says in words where a scored result stands among well-known methods."""

from checker.judge.points import points
from checker.judge.result import Result, Verdict
from checker.message import Message
from checker.package.model import Problem
from sokol_i18n import _

NOISE = 2.0  # points by which runs of one method differ


def standing(problem: Problem, result: Result) -> str:
    """One sentence in the reader's language; empty unless every graded case gave a cost."""
    by_name = {case.name: case.as_costs() for case in result.cases}
    graded = [by_name.get(case.name) for case in problem.cases if case.graded]
    costs = [
        (case.objective, case.baseline, case.best)
        for case in graded
        if case and case.verdict is Verdict.AC
        if case.objective is not None and case.baseline is not None and case.best is not None
    ]
    score = points(problem, result)
    if not costs or len(costs) < len(graded) or score is None:
        return ""
    if all(cost <= best for cost, _baseline, best in costs):
        return _("As good as the best known solutions.")
    if all(cost >= baseline for cost, baseline, _best in costs):
        if any(cost > baseline for cost, baseline, _best in costs):
            return _("Below the baseline.")
        return _("No better than the baseline.")
    rule = problem.settings.score
    levels = rule.levels if rule else ()
    passed = rule.level_passed(score) if rule else None
    nearest = min(levels, key=lambda level: abs(level.score - score), default=None)
    ahead = [level for level in levels if level.score > score + NOISE]
    following = min(ahead, key=lambda level: level.score, default=None)
    if nearest and abs(nearest.score - score) <= NOISE:
        text = _("About as good as {method}.").format(method=Message(nearest.name))
    elif passed:
        text = _("Better than {method}.").format(method=Message(passed.name))
    elif all(cost <= baseline for cost, baseline, _best in costs):
        text = _("Better than the baseline.")
    else:
        text = _("Better than the baseline on some cases, and worse on others.")
    if not following:
        return text
    mark = _("For scale: {method} gets about {score:.0f} points.")
    return f"{text} {mark.format(method=Message(following.name), score=following.score)}"
