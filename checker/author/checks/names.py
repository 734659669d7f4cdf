"""Checks that the names in `sokol.yaml` and `submissions.yaml` are those of something."""

from collections.abc import Iterator

from checker.author.checks.wording import about_all
from checker.author.package import AuthorPackage
from checker.package.kept import FILE, matches, stated_rules
from checker.package.model import Group
from checker.package.settings import SETTINGS_FILE
from checker.report.verification import Finding
from sokol_i18n import _


def settings(package: AuthorPackage) -> Iterator[Finding]:
    own, kept = package.settings, {each.name for each in package.kept}
    levels = [level.submission for level in own.score.levels] if own.score else []
    for key, names in (("parity", own.parity), ("hints", own.hints), ("score.levels", levels)):
        for name in names:
            if name not in kept:
                message = _("{key}: there is no submissions/{name}.")
                yield Finding(SETTINGS_FILE, message.format(key=key, name=name))
    present = {case.name for case in package.problem.cases}
    if missing := [f"data/{name}.in" for name in own.cases if name not in present]:
        yield about_all(missing, _("is listed in sokol.yaml but missing. Run `sokol generate`."))
    if own.generator or own.cases or own.stress:
        package.generator()
        package.reference()
    if own.search:
        package.generator("search")


def open_cases(package: AuthorPackage) -> Iterator[Finding]:
    problem, own = package.problem, package.settings
    secret = {case.name for case in problem.cases if case.is_secret}
    for key, names in (("open", own.open), ("unscored", own.unscored)):
        for name in sorted(set(names) - secret):
            message = _("{key}: there is no secret case {name}. Write it like secret/01-small.")
            yield Finding(SETTINGS_FILE, message.format(key=key, name=name))
    for group in problem.groups.walk() if problem.scoring else ():
        cases = group.cases if isinstance(group, Group) and group.max_score else ()
        if cases and not any(case.graded for case in cases):
            message = _("has points that cannot be earned, since none of its cases is graded.")
            yield Finding(f"data/{group.name}", message)


def expectations(package: AuthorPackage) -> Iterator[Finding]:
    """A misspelt name would switch its rule off without a word."""
    problem = package.problem
    for glob in stated_rules(problem):
        if not any(matches(glob, kept.name) for kept in package.kept):
            message = _("{glob}: matches no submission.").format(glob=glob)
            yield Finding(FILE, message, "fault" if package.has_settings else "warning")
    rules = {rule.cases: rule for kept in package.kept for rule in kept.expectations}
    for rule in rules.values():
        if not any(rule.covers(case.name) for case in problem.cases):
            yield Finding(FILE, _("{glob}: matches no case.").format(glob=rule.cases))
    for kept in package.kept:
        if not kept.expectations and not kept.verdict:
            message = _("is expected to do nothing in particular. Give it a rule in {file}.")
            yield Finding(f"submissions/{kept.name}", message.format(file=FILE), "warning")
