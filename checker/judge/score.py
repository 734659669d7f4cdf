"""Turns verdicts and validators' feedback into points, for a case and for a submission."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from checker.judge.grader import CustomGrader, legacy_total
from checker.judge.result import CaseResult, JudgeError, Verdict
from checker.package.comparison import number
from checker.package.model import Case, Group, Problem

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
    """The case's points; None if it has none of its own. Raises JudgeError on bad feedback."""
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
        raise JudgeError(f"The output validator wrote both {SCORE} and {MULTIPLIER}.")
    if written and not accepted:
        raise JudgeError(f"The output validator rejected the output but wrote {written[0]}.")
    if case.aggregation == "pass-fail":
        if written:
            raise JudgeError(f"The output validator wrote {written[0]} in a pass-fail group.")
        return None
    if not accepted:
        return 0.0
    if case.max_score is None:
        if written != [SCORE]:
            raise JudgeError(f"The output validator must write {SCORE} in an unbounded group.")
        return _read(feedback, SCORE, 0)
    if written == [SCORE]:
        return _read(feedback, SCORE, 0, case.max_score)
    return case.max_score * (_read(feedback, MULTIPLIER, 0, 1) if written else 1)


def total(
    problem: Problem, results: Sequence[CaseResult], custom: CustomGrader | None = None
) -> Total:
    """The submission's verdict and points. Cases that did not run earn nothing.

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
        spoiled = {sample.name} if any(case.name in failed for case in sample.cases) else set()
        score = _group_score(secret, by_name, spoiled, scores)
    except JudgeError as error:
        return Total(Verdict.JE, message=str(error))
    return Total(verdict, score, secret.max_score, dict(sorted(scores.items())))


def _group_score(
    group: Group, results: Mapping[str, CaseResult], spoiled: set[str], scores: dict[str, float]
) -> float:
    """Also notes the score in `scores`, and the group in `spoiled` if it did not pass."""
    if spoiled.intersection(group.require_pass):
        names = [member.name for member in group.walk() if isinstance(member, Group)]
        spoiled.update(names)
        scores.update(dict.fromkeys(names, 0.0))
        return 0.0
    points = [
        _group_score(member, results, spoiled, scores)
        if isinstance(member, Group)
        else (results[member.name].score or 0.0 if member.name in results else 0.0)
        for member in group.members
        if _counts(member)
    ]
    graded = [case.name for case in group.cases if case.graded]
    passed = all(name in results and results[name].verdict is Verdict.AC for name in graded)
    if not passed or spoiled.intersection(member.name for member in group.members):
        spoiled.add(group.name)
    if group.aggregation == "pass-fail":
        score = 0.0 if group.name in spoiled else group.max_score or 0.0
    else:
        score = math.fsum(points) if group.aggregation == "sum" else min(points, default=0.0)
    if group.max_score is not None and math.isclose(score, group.max_score, rel_tol=1e-12):
        score = group.max_score  # n shares of 100/n need not add up to 100
    if group.max_score is not None and score > group.max_score:
        raise JudgeError(f"{group.name} scores {score:g}, over its max_score {group.max_score:g}.")
    scores[group.name] = score
    return score


def _counts(member: Group | Case) -> bool:
    return member.graded if isinstance(member, Case) else any(c.graded for c in member.cases)


def _read(feedback: Mapping[str, bytes], name: str, low: float, high: float = math.inf) -> float:
    value = number(feedback[name].strip())
    if value is None:
        shown = feedback[name][:40].decode(errors="replace")
        raise JudgeError(f"The output validator's {name} holds {shown!r}, not one number.")
    if not low <= value <= high:
        raise JudgeError(f"The output validator's {name} is {value}, outside {low:g} to {high:g}.")
    return value + 0.0  # no negative zero
