"""Names what is left of the toy from `sokol new`, in place of the many faults that it causes."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from checker.author.inputs import open_input_validators, refusal
from checker.author.package import AuthorPackage
from checker.report.verification import Check, Finding
from sandbox.pool import Sandbox
from sokol_i18n import _


def leftover_cases(package: AuthorPackage, box: Sandbox, toy: Collection[str]) -> set[str]:
    """The toy's inputs that are no longer generated, or no longer valid."""
    problem = package.problem
    cases = {file: case for case in problem.cases if (file := f"data/{case.name}.in") in toy}
    if not cases:
        return set()
    with open_input_validators(problem, box) as validators:
        return {
            file
            for file, case in cases.items()
            if case.is_secret or refusal(problem, validators, case, case.read_input())
        }


def without_cases(package: AuthorPackage, files: Collection[str]) -> AuthorPackage:
    cases = tuple(case for case in package.problem.cases if f"data/{case.name}.in" not in files)
    return replace(package, problem=replace(package.problem, cases=cases))


def name_leftovers(checks: Sequence[Check], toy: Collection[str], known: set[str]) -> list[Check]:
    """The checks, with one finding instead of all the faults in the toy's files."""

    def source(finding: Finding) -> str:
        return finding.file.replace(".out", ".in")

    left = known | {source(f) for check in checks for f in check.of("fault") if source(f) in toy}
    if not left:
        return list(checks)
    message = _("These are leftovers of the toy problem from `sokol new`. Delete or replace them:")
    # A case is its input with the answer and the output beside it.
    names = (file.removesuffix(".in") + ".*" if file.endswith(".in") else file for file in left)
    named = Check("leftovers", (Finding("", "\n".join([message, *sorted(names)])),))
    rest = (Check(c.name, tuple(f for f in c.findings if source(f) not in left)) for c in checks)
    return [named, *rest]
