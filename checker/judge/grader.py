"""The legacy version's graders, which give each group a verdict and a score."""

import math
from collections.abc import Callable, Mapping, Sequence

from checker.judge.result import CaseResult, JudgeError, Verdict
from checker.package.comparison import number
from checker.package.model import Case, Grader, Group, Problem
from sokol_i18n import N_

Mark = tuple[Verdict, float]  # a verdict and a score, of a case or a group
CustomGrader = Callable[[Sequence[str], bytes], bytes]  # from arguments and input to output

WORST_FIRST = (Verdict.RTE, Verdict.MLE, Verdict.TLE, Verdict.OLE, Verdict.WA, Verdict.AC)
VERDICT_MODES: dict[str, Callable[[Sequence[Verdict]], Verdict]] = {
    "worst_error": lambda verdicts: min(verdicts, key=WORST_FIRST.index),
    "no_errors": lambda verdicts: min(verdicts, key=WORST_FIRST.index),
    "first_error": lambda verdicts: next((v for v in verdicts if v != Verdict.AC), Verdict.AC),
    "always_accept": lambda _verdicts: Verdict.AC,
}
SCORE_MODES: dict[str, Callable[[Sequence[float]], float]] = {
    "sum": math.fsum,
    "avg": lambda scores: math.fsum(scores) / len(scores),
    "min": min,
    "max": max,
}


def legacy_total(
    problem: Problem,
    results: Mapping[str, CaseResult],
    scores: dict[str, float],
    custom: CustomGrader | None,
) -> tuple[Verdict, float, float | None]:
    """The verdict, the score and the most that can be scored. Notes each group's in `scores`."""

    def judged(case: Case) -> Mark | None:
        result = results.get(case.name)
        return (result.verdict, result.score or 0.0) if result and _counts(problem, case) else None

    marks: dict[str, Mark] = {}
    verdict, score = _group_mark(problem.groups, judged, custom, marks) or (Verdict.AC, 0.0)
    for group in problem.groups.walk():
        found, points = marks.get(group.name, (None, 0.0))
        if problem.scoring and group.grader and found == Verdict.AC and points:
            low, high = group.grader.lowest, group.grader.highest
            if not low - 1e-9 <= points <= high + 1e-9:
                text = N_("data/{group} scores {score:g}, not within {low:g} to {high:g}.")
                raise JudgeError.saying(text, group=group.name, score=points, low=low, high=high)
    scores |= {name: points for name, (_verdict, points) in sorted(marks.items()) if name}
    most = legacy_range(problem)[1]
    return verdict, score, None if math.isinf(most) or problem.minimise else most


def legacy_range(problem: Problem) -> tuple[float, float]:
    """The lowest and the highest total score; infinite where the package sets no bound."""

    def perfect(case: Case) -> Mark | None:
        score = (case.grader or Grader()).accept_score
        return (Verdict.AC, score) if _counts(problem, case) else None

    top = problem.groups.grader or Grader()
    fixed_scores = not (problem.output_validator or problem.custom_grader or problem.minimise)
    if (
        math.isinf(top.highest)
        and fixed_scores
        and (best := _group_mark(problem.groups, perfect, None, {}))
    ):
        return top.lowest, best[1]
    return top.lowest, top.highest


def _counts(problem: Problem, case: Case) -> bool:
    """An open case has no share of a score, but an exact problem's must still be passed."""
    return case.graded or case.is_sample or not problem.scoring


def _group_mark(
    group: Group,
    judged: Callable[[Case], Mark | None],
    custom: CustomGrader | None,
    marks: dict[str, Mark],
) -> Mark | None:
    """None if none of the group's cases ran."""
    grader = group.grader or Grader()
    parts = []
    for member in group.members:
        part = (
            judged(member)
            if isinstance(member, Case)
            else _group_mark(member, judged, custom, marks)
        )
        ignored = member.name == "sample" and "ignore_sample" in grader.flags and not grader.custom
        if part is None or ignored:
            continue
        parts.append(part)
        if part[0] != Verdict.AC and grader.stop_on_reject:
            break
    if not parts:
        return None
    marks[group.name] = _custom(grader, parts, custom) if grader.custom else _default(grader, parts)
    return marks[group.name]


def _default(grader: Grader, parts: Sequence[Mark]) -> Mark:
    verdicts = [verdict for verdict, _score in parts]
    flags = ("worst_error", "sum", *grader.flags)[::-1]  # the last of a kind counts
    verdict = next(VERDICT_MODES[flag] for flag in flags if flag in VERDICT_MODES)(verdicts)
    if "accept_if_any_accepted" in flags and Verdict.AC in verdicts:
        verdict = Verdict.AC
    # A rejected group keeps its score, as in problemtools and DOMjudge; packages count on it.
    aggregate = next(SCORE_MODES[flag] for flag in flags if flag in SCORE_MODES)
    return verdict, aggregate([score for _verdict, score in parts])


def _custom(grader: Grader, parts: Sequence[Mark], run: CustomGrader | None) -> Mark:
    if run is None:
        raise JudgeError.saying(N_("The package's own grader cannot be run here."))
    known = {Verdict.MLE: Verdict.RTE, Verdict.OLE: Verdict.RTE}
    lines = "".join(f"{known.get(verdict, verdict)} {score}\n" for verdict, score in parts)
    output = run(grader.flags, lines.encode())
    word, _space, rest = b" ".join(output.split()).partition(b" ")
    verdict, score = word.decode(errors="replace"), number(rest)
    if verdict not in WORST_FIRST or score is None:
        shown = output[:80].decode(errors="replace")
        raise JudgeError.saying(
            N_("The grader printed {text}, not a verdict and a score."), text=repr(shown)
        )
    return Verdict(verdict), score
