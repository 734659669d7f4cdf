"""Holds a scored problem's validator to the rule, and its levels to the scores, in `sokol.yaml`."""

from collections.abc import Iterator, Sequence

from checker.author.attempt import Attempt
from checker.author.checks.wording import unless_salted
from checker.author.package import AuthorPackage
from checker.judge.result import Verdict
from checker.package.settings import SETTINGS_FILE
from checker.report.verification import Finding, SubmissionRow
from sandbox.pool import Sandbox
from sokol_i18n import _

SHARE_TOLERANCE = 1e-6
LEVEL_TOLERANCE = 2.0  # points out of 100


def rule(package: AuthorPackage, box: Sandbox, attempts: Sequence[Attempt]) -> Iterator[Finding]:
    problem, declared = package.problem, package.settings.score
    if not declared:
        return
    if not problem.scoring or not problem.output_validator:
        message = _("score: is only for a problem with `type: scoring` and an output validator.")
        yield Finding(SETTINGS_FILE, message)
        return
    worth = {case.name: case.max_score for case in problem.cases}
    runs = ((a.kept.name, result) for a in attempts if not a.fused for result in a.results.values())
    for name, result in runs:
        if result.verdict is not Verdict.AC or result.score is None:
            continue
        if result.objective is None or result.baseline is None or result.best is None:
            message = _("writes no objective.txt on {case}, and the rule in sokol.yaml needs it.")
            yield Finding(problem.output_validator.name, message.format(case=result.name))
            return
        most, due = (
            worth[result.name],
            declared.share(result.objective, result.baseline, result.best),
        )
        if most and abs(result.score / most - due) > SHARE_TOLERANCE:
            message = _(
                "gives {submission} a share of {given:.6f} on {case}, but the rule in sokol.yaml "
                "gives {due:.6f}. Let Sokol's helper, sokol_score, write the score."
            ).format(submission=name, given=result.score / most, case=result.name, due=due)
            yield Finding(problem.output_validator.name, message)
            return


def levels(package: AuthorPackage, rows: Sequence[SubmissionRow]) -> Iterator[Finding]:
    declared, points = package.settings.score, {row.name: row.points for row in rows}
    for level in declared.levels if declared else ():
        earned = points.get(level.submission)
        if earned is not None and abs(earned - level.score) > LEVEL_TOLERANCE:
            message = _("score.levels: {submission} earns {earned:.1f} points, not {stated:g}.")
            facts = {"submission": level.submission, "earned": earned, "stated": level.score}
            yield Finding(SETTINGS_FILE, message.format(**facts), unless_salted(package))
