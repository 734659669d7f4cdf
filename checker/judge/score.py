"""Turns verdicts and validators' feedback into scores, on the package's own scale."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from checker.judge.grader import CustomGrader, legacy_total
from checker.judge.result import CaseResult, JudgeError, Verdict
from checker.package.comparison import number
from checker.package.model import Case, Group, Problem
from sokol_i18n import N_

SCORE, MULTIPLIER = "score.txt", "score_multiplier.txt"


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
