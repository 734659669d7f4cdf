"""The legacy version's default grader, which gives each group a verdict and a score."""

import math
from collections.abc import Callable, Mapping, Sequence

from checker.judge.result import CaseResult, JudgeError, Verdict
from checker.package.model import Case, Grader, Group, Problem

Grade = tuple[Verdict, float]

WORST_FIRST = (Verdict.RTE, Verdict.MLE, Verdict.TLE, Verdict.OLE, Verdict.WA, Verdict.AC)
VERDICT_MODES: dict[str, Callable[[Sequence[Verdict]], Verdict]] = {
    "worst_error": lambda verdicts: min(verdicts, key=WORST_FIRST.index),
    "no_errors": lambda verdicts: min(verdicts, key=WORST_FIRST.index),
    "first_error": lambda verdicts: next((v for v in verdicts if v != Verdict.AC), Verdict.AC),
    "always_accept": lambda _: Verdict.AC,
}
SCORE_MODES: dict[str, Callable[[Sequence[float]], float]] = {
    "sum": math.fsum,
    "avg": lambda scores: math.fsum(scores) / len(scores),
    "min": min,
    "max": max,
}


def grade(
    problem: Problem, results: Mapping[str, CaseResult], scores: dict[str, float]
) -> tuple[Verdict, float, float | None]:
    """The verdict, the score and the most that can be scored. Notes each group's in `scores`."""

    def judged(case: Case) -> Grade | None:
        result = results.get(case.name)
        return (result.verdict, result.score or 0.0) if result else None

    def perfect(case: Case) -> Grade:
        return Verdict.AC, (case.grader or Grader()).accept_score

    verdict, score = _grade(problem.groups, judged, scores) or (Verdict.AC, 0.0)
    for group in problem.groups.walk():
        if problem.scoring and group.grader and scores.get(group.name):
            low, high, got = group.grader.lowest, group.grader.highest, scores[group.name]
            if not low - 1e-9 <= got <= high + 1e-9:
                name = f"data/{group.name}"
                raise JudgeError(f"{name} scores {got:g}, outside its range {low:g} to {high:g}.")
    scores.pop("", None)
    most = (problem.groups.grader or Grader()).highest
    if math.isinf(most) and problem.output_validator is None:
        _, most = _grade(problem.groups, perfect, {}) or (verdict, most)
    return verdict, score, None if math.isinf(most) or problem.minimise else most


def _grade(
    group: Group, judged: Callable[[Case], Grade | None], scores: dict[str, float]
) -> Grade | None:
    grader = group.grader or Grader()
    grades = []
    for member in group.members:
        found = _grade(member, judged, scores) if isinstance(member, Group) else judged(member)
        if found is None or (member.name == "sample" and "ignore_sample" in grader.flags):
            continue
        grades.append(found)
        if found[0] != Verdict.AC and grader.stop_on_reject:
            break
    if not grades:
        return None
    verdicts = [verdict for verdict, _ in grades]
    flags = ("worst_error", "sum", *grader.flags)[::-1]  # the last of a kind counts
    verdict = next(VERDICT_MODES[flag] for flag in flags if flag in VERDICT_MODES)(verdicts)
    if "accept_if_any_accepted" in flags and Verdict.AC in verdicts:
        verdict = Verdict.AC
    aggregate = next(SCORE_MODES[flag] for flag in flags if flag in SCORE_MODES)
    # The format ignores the score of a group that is not accepted.
    scores[group.name] = aggregate([s for _, s in grades]) if verdict == Verdict.AC else 0.0
    return verdict, scores[group.name]
