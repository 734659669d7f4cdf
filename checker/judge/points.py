"""From a result to points: 0 to 100 whatever the package's own scale, or None for no grade."""

import math
from dataclasses import dataclass

from checker.errors import InputError
from checker.judge.judge import judge, with_time_limit
from checker.judge.result import Result, Verdict
from checker.judge.score import legacy_range
from checker.package.libraries import as_packaged
from checker.package.model import Grader, Group, Problem
from checker.submission.source import UnknownLanguage
from sandbox.pool import Sandbox
from sokol_i18n import _

FULL = 100.0


@dataclass(frozen=True)
class Scale:
    """How a package's scores become points."""

    full: float = FULL  # the score that earns 100
    zero: float | None = 0.0  # the score that earns 0; None if scores can get ever worse
    minimise: bool = False

    def points(self, score: float) -> float:
        shortfall = score - self.full if self.minimise else self.full - score
        if shortfall <= 1e-12 * abs(self.full):
            return FULL
        if self.zero is None:  # for positive costs, this is the best cost over this one
            return FULL / (1 + shortfall / (abs(self.full) or 1))
        return max(0.0, (score - self.zero) * (FULL / (self.full - self.zero)))


def points(
    problem: Problem, result: Result, scale: Scale | None = None, *, partial: bool = False
) -> float | None:
    """The points of a result on all of the problem's cases. `scale` comes from `find_scale`.

    An exact problem gives all or nothing; with `partial`, the share of its graded cases that
    passed. A case that did not run counts as failed, so judge with `give_up=False` for that.
    """
    if result.verdict is Verdict.JE:
        return None
    if result.verdict is Verdict.CE:
        return 0.0
    passed = {case.name for case in result.cases if case.verdict is Verdict.AC}
    if not problem.scoring:
        if result.verdict is Verdict.AC:
            return FULL
        return FULL * _share_passed(problem, passed) if partial else 0.0
    scale = scale or declared_scale(problem)
    if result.score is None or scale is None:
        return None
    # Where scores are costs, a failed case would improve the total by adding nothing to it.
    are_costs = scale.minimise or scale.full <= 0
    graded = (case for case in problem.cases if case.graded)
    charges = ((case.grader or Grader()).reject_score for case in graded if case.name not in passed)
    uncharged = any(charge <= 0 if scale.minimise else charge >= 0 for charge in charges)
    if are_costs and (uncharged or result.verdict is not Verdict.AC):
        return 0.0
    return scale.points(result.score)


def declared_scale(problem: Problem) -> Scale | None:
    """The scale that the package's own range gives; None if the range is open."""
    if not problem.scoring:
        return Scale()
    lowest, highest = _range(problem)
    if not math.isfinite(highest) or (problem.minimise and not math.isfinite(lowest)):
        return None
    if problem.minimise:
        return Scale(lowest, highest, minimise=True) if lowest < highest else None
    zero = lowest if math.isfinite(lowest) else 0.0
    return Scale(highest, zero) if zero < highest else None


def find_scale(problem: Problem, box: Sandbox) -> Scale:
    """The declared scale, or else one on which the best accepted solution earns 100.

    The second runs the accepted solutions, so call this once for a package.
    """
    if scale := declared_scale(problem):
        return scale
    scores = _accepted_scores(with_time_limit(problem, box), box)
    if not scores:
        raise InputError(
            _(
                "The scores of {problem} cannot become points: it declares no range, and has no "
                "accepted submission that Sokol can run. Give it a max_score (in a legacy "
                "package, a range), or add such a submission."
            ).format(problem=problem.name)
        )
    lowest, highest = _range(problem)
    if problem.minimise:
        best = min(scores)
        return Scale(best, highest if best < highest < math.inf else None, minimise=True)
    best, zero = max(scores), lowest if math.isfinite(lowest) else 0.0
    return Scale(best, zero if zero < best else None)


def rounded(value: float, full: float | None = FULL, digits: int = 2) -> float:
    """Rounded to the nearest, except that less than full marks never becomes full marks."""
    near = round(value, digits)
    if full is not None and value < full and near >= round(full, digits):
        return round(round(full, digits) - math.pow(10, -digits), digits)
    return near + 0.0  # no negative zero


def format_points(value: float | None, full: float | None = FULL, digits: int = 2) -> str:
    """As people and CSV files see points or a score. No grade is an empty string."""
    return "" if value is None else f"{rounded(value, full, digits):.{digits}f}"


def _share_passed(problem: Problem, passed: set[str]) -> float:
    graded = [case.name in passed for case in problem.cases if case.graded]
    # An open case earns nothing, but there are no full marks without passing it.
    withheld = all(graded) and any(c.is_secret and c.name not in passed for c in problem.cases)
    return sum(graded) / max(1, len(graded) + withheld)


def _range(problem: Problem) -> tuple[float, float]:
    if problem.groups.grader:
        return legacy_range(problem)
    secret = next(g for g in problem.groups.members if isinstance(g, Group) and g.name == "secret")
    return 0.0, math.inf if secret.max_score is None else secret.max_score


def _accepted_scores(problem: Problem, box: Sandbox) -> list[float]:
    from checker.package.kept import kept_submissions

    scores = []
    for kept in kept_submissions(problem):
        if kept.folder == "accepted":
            try:
                result = judge(as_packaged(problem), kept.program, box)
            except UnknownLanguage:
                continue
            passed = all(case.verdict is Verdict.AC for case in result.cases)
            if passed and result.score is not None:
                scores.append(result.score)
    return scores
