"""Turns verdicts and validators' feedback into scores, on the package's own scale.

The current format's groups come first, and then the legacy version's graders.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from checker.judge.result import CaseResult, JudgeError, Verdict
from checker.package.comparison import number
from checker.package.model import Case, Grader, Group, Problem
from sokol_i18n import N_

SCORE, MULTIPLIER = "score.txt", "score_multiplier.txt"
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


@dataclass(frozen=True)
class Total:
    verdict: Verdict
    score: float | None = None
    max_score: float | None = None
    group_scores: Mapping[str, float] = field(default_factory=dict)
    message: str = ""  # the cause, when it is the totalling that finds a judge error


def case_score(
    problem: Problem, case: Case, accepted: bool, feedback: Mapping[str, bytes]
) -> float | None:
    """The case's score; None if it has none of its own. Raises JudgeError on bad feedback."""
    if not problem.scoring or (case.is_secret and not case.graded):
        return None
    if case.grader:
        if not accepted:
            return case.grader.reject_score
        return _read(feedback, SCORE, -math.inf) if SCORE in feedback else case.grader.accept_score
    if case.aggregation is None:
        return None
    written = [name for name in (SCORE, MULTIPLIER) if name in feedback]
    if len(written) == 2:
        raise JudgeError.saying(
            N_("The output validator wrote both score.txt and score_multiplier.txt.")
        )
    if written and not accepted:
        raise JudgeError.saying(
            N_("The output validator rejected the output but wrote {file}."), file=written[0]
        )
    if case.aggregation == "pass-fail":
        if written:
            raise JudgeError.saying(
                N_("The output validator wrote {file} in a pass-fail group."), file=written[0]
            )
        return None
    if not accepted:
        return 0.0
    if case.max_score is None:
        if written != [SCORE]:
            raise JudgeError.saying(
                N_("The output validator must write score.txt in an unbounded group.")
            )
        return _read(feedback, SCORE, 0)
    if written == [SCORE]:
        return _read(feedback, SCORE, 0, case.max_score)
    return case.max_score * (_read(feedback, MULTIPLIER, 0, 1) if written else 1)


def total(
    problem: Problem, results: Sequence[CaseResult], custom: CustomGrader | None = None
) -> Total:
    """The submission's verdict and score. Cases that did not run earn nothing.

    `custom` runs `problem.custom_grader`, where there is one.
    """
    by_name = {result.name: result for result in results}
    failed = {name: r.verdict for name, r in by_name.items() if r.verdict != Verdict.AC}
    if Verdict.JE in failed.values():
        return Total(Verdict.JE)
    verdict = failed[min(failed)] if failed else Verdict.AC
    counted = (c for c in problem.cases if (c.graded if problem.scoring else c.is_secret))
    if not any(case.name in by_name for case in counted):
        return Total(verdict)
    scores: dict[str, float] = {}
    try:
        if problem.groups.grader:
            verdict, score, most = legacy_total(problem, by_name, scores, custom)
            return Total(verdict, score, most, scores) if problem.scoring else Total(verdict)
        if not problem.scoring:
            return Total(verdict)
        sample, secret = (group for group in problem.groups.members if isinstance(group, Group))
        failed_groups = (
            {sample.name} if any(case.name in failed for case in sample.cases) else set()
        )
        score = _group_score(secret, by_name, failed_groups, scores)
    except JudgeError as error:
        return Total(Verdict.JE, message=error.message)
    return Total(verdict, score, secret.max_score, dict(sorted(scores.items())))


def _group_score(
    group: Group,
    results: Mapping[str, CaseResult],
    failed_groups: set[str],
    scores: dict[str, float],
) -> float:
    """Also notes the score in `scores`, and the group in `failed_groups` if it did not pass."""
    if failed_groups.intersection(group.require_pass):
        names = [member.name for member in group.walk() if isinstance(member, Group)]
        failed_groups.update(names)
        scores.update(dict.fromkeys(names, 0.0))
        return 0.0
    points = [
        _group_score(member, results, failed_groups, scores)
        if isinstance(member, Group)
        else (results[member.name].score or 0.0 if member.name in results else 0.0)
        for member in group.members
        if _counts(member)
    ]
    graded = [case.name for case in group.cases if case.graded]
    passed = all(name in results and results[name].verdict is Verdict.AC for name in graded)
    if not passed or failed_groups.intersection(member.name for member in group.members):
        failed_groups.add(group.name)
    if group.aggregation == "pass-fail":
        score = 0.0 if group.name in failed_groups else group.max_score or 0.0
    else:
        score = math.fsum(points) if group.aggregation == "sum" else min(points, default=0.0)
    if group.max_score is not None and math.isclose(score, group.max_score, rel_tol=1e-12):
        score = group.max_score  # n shares of 100/n need not add up to 100
    if group.max_score is not None and score > group.max_score:
        raise JudgeError.saying(
            N_("{group} scores {score:g}, over its max_score {most:g}."),
            group=group.name,
            score=score,
            most=group.max_score,
        )
    scores[group.name] = score
    return score


def _counts(member: Group | Case) -> bool:
    return member.graded if isinstance(member, Case) else any(c.graded for c in member.cases)


def _read(feedback: Mapping[str, bytes], name: str, low: float, high: float = math.inf) -> float:
    value = number(feedback[name].strip())
    if value is None:
        shown = feedback[name][:40].decode(errors="replace")
        raise JudgeError.saying(
            N_("The output validator's {file} holds {text}, not one number."),
            file=name,
            text=repr(shown),
        )
    if not low <= value <= high:
        raise JudgeError.saying(
            N_("The output validator's {file} is {value}, outside {low:g} to {high:g}."),
            file=name,
            value=value,
            low=low,
            high=high,
        )
    return value + 0.0  # no negative zero


def legacy_total(
    problem: Problem,
    results: Mapping[str, CaseResult],
    scores: dict[str, float],
    custom: CustomGrader | None,
) -> tuple[Verdict, float, float | None]:
    """The verdict, the score and the most that can be scored. Notes each group's in `scores`."""

    def judged(case: Case) -> Mark | None:
        result = results.get(case.name)
        return (
            (result.verdict, result.score or 0.0)
            if result and _case_counts(problem, case)
            else None
        )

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
        return (Verdict.AC, score) if _case_counts(problem, case) else None

    top = problem.groups.grader or Grader()
    fixed_scores = not (problem.output_validator or problem.custom_grader or problem.minimise)
    if (
        math.isinf(top.highest)
        and fixed_scores
        and (best := _group_mark(problem.groups, perfect, None, {}))
    ):
        return top.lowest, best[1]
    return top.lowest, top.highest


def _case_counts(problem: Problem, case: Case) -> bool:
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
