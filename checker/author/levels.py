"""Keeps the scores of a package's levels true, by running their kept solutions."""

from checker.author import staging
from checker.author.package import AuthorPackage
from checker.errors import InputError
from checker.judge.judge import judge
from checker.judge.points import find_scale, points
from checker.package.settings import SETTINGS_FILE, Level
from sandbox.pool import Sandbox
from sokol_i18n import _

TOLERANCE = 2.0  # points out of 100; a search that goes by the clock varies a little


def is_stale(level: Level, earned: float) -> bool:
    return abs(earned - level.score) > TOLERANCE


def update_levels(
    package: AuthorPackage, box: Sandbox, jobs: int | None, *, cases_changed: bool
) -> None:
    """Writes what each level earns into the `sokol.yaml` of a staged copy."""
    problem, rule = package.problem, package.settings.score
    if not (rule and rule.levels and problem.scoring):
        return
    scale, scores = find_scale(problem, box), {}
    for number, level in enumerate(rule.levels):
        result = judge(
            problem, package.kept_program("score.levels", level.submission), box, jobs=jobs
        )
        earned = points(problem, result, scale)
        if earned is None or not result.cases:
            words = _("submissions/{name} gets no score, so it cannot be a level:")
            raise InputError(f"{words.format(name=level.submission)}\n{result.message}")
        if is_stale(level, earned) or (cases_changed and round(earned) != level.score):
            scores[number] = {"score": round(earned)}
    if scores:
        staging.edit(problem.root, SETTINGS_FILE, {"score": {"levels": scores}})
