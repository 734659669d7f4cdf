"""Verifies a package: its files, its validators, and every submission that it keeps."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from checker.author.attempt import Attempt
from checker.author.checks import results, structure, validators
from checker.author.checks.submissions import submission
from checker.author.package import Package, read_package, timed
from checker.author.tasks import run_all
from checker.errors import InputError
from checker.judge.judge import LONGEST_UNLIMITED_S, time_limit_for
from checker.judge.package_program import run_grader
from checker.judge.result import JudgeError, Verdict
from checker.judge.score import total
from checker.package.model import Problem
from checker.package.read import package_root
from checker.report.verification import Check, Finding, Row, Verification
from sandbox.pool import Sandbox, default_jobs

# A new check is a function and a line here. Each table's functions take one more argument.
OF_FILES: dict[str, Callable[[Package], Iterable[Finding]]] = {
    "required parts": structure.required_parts,
    "metadata": structure.metadata,
    "statements": structure.statements,
    "statement texts": structure.statement_texts,
    "settings": structure.settings,
    "expectations": structure.expectations,
    "stray files": structure.stray_files,
    "misspelt names": structure.misspelt_names,
    "line ends": structure.text_files,
    "repeated cases": structure.repeated_cases,
}
OF_VALIDATORS: dict[str, Callable[[Package, Sandbox], Iterable[Finding]]] = {
    "inputs": validators.inputs,
    "outputs": validators.outputs,
    "junk outputs": validators.junk_outputs,
}
OF_RESULTS: dict[str, Callable[[Package, Sandbox, Sequence[Attempt]], Iterable[Finding]]] = {
    "answers": results.answers,
    "parity": results.parity,
    "best known solutions": results.best_known,
    "pictures": results.pictures,
}


def verify(
    path: Path,
    box: Sandbox,
    *,
    jobs: int | None = None,
    on_step: Callable[[str], None] | None = None,
) -> Verification:
    """Verify the package in a folder or zip. It is much quicker in a sandbox with `reuse`.

    Whatever is wrong inside the package is a finding. Raises InputError only if `path` is no
    package to verify, and SandboxError if the sandbox fails. `on_step` hears, from any thread,
    the name of each piece of work as it starts.
    """
    started, root, jobs = time.monotonic(), package_root(path), jobs or default_jobs()
    try:
        package = read_package(root)
    except InputError as error:
        return Verification(root.name, box.name, (Check("reading", (Finding("", str(error)),)),))
    problem, announce = package.problem, on_step or (lambda name: None)
    if package.settings.handout:
        raise InputError(f"{problem.name} is a student's handout. Verify the whole package.")

    attempts = list(_attempts(package))
    limit_s = problem.limits.time_s or _derive_limit(package, box, attempts, jobs, announce)
    package = replace(package, problem=timed(problem, limit_s))

    def check(name: str, function: Callable[..., Iterable[Finding]], *more: object) -> Check:
        announce(name)
        return _check(name, partial(function, package, *more))

    def work(attempt: Attempt) -> None:
        announce(attempt.kept.name)
        attempt.work(box, problem.cases, limit_s)

    # Time-outs go first, as the longest pieces. At the end, idle threads join those still at work.
    slow = [partial(work, attempt) for attempt in attempts if attempt.may_time_out]
    quick = [partial(work, attempt) for attempt in attempts if not attempt.may_time_out]
    validating = [partial(check, name, each, box) for name, each in OF_VALIDATORS.items()]
    reading = [partial(check, name, each) for name, each in OF_FILES.items()]
    tasks: list[Callable[[], Check | None]] = [*reading, *slow, *validating, *quick]
    checks = [done for done in run_all(tasks + [*quick] * (jobs - 1), jobs) if done]

    held = [_hold(package, box, attempt) for attempt in attempts if not attempt.fused]
    checks += [own for own, _ in held]
    checks.append(_check("an accepted solution runs", partial(_something_ran, problem, attempts)))
    comparing = (partial(check, name, each, box, attempts) for name, each in OF_RESULTS.items())
    checks += run_all(comparing, jobs)
    return Verification(
        problem=problem.name,
        sandbox=box.name,
        checks=tuple(checks),
        cases=tuple(case.name for case in problem.cases),
        rows=tuple(row for own, row in held if not own.of("skipped")),
        time_limit_s=limit_s,
        derived=problem.limits.time_s is None,
        seconds=time.monotonic() - started,
    )


def _attempts(package: Package) -> Iterator[Attempt]:
    for kept in package.kept:
        parity = kept.name in package.settings.parity
        yield Attempt(package.problem, kept, parity=parity)
        if parity and any(name.endswith(".go") for name in kept.program.files):
            yield Attempt(package.problem, kept, parity=True, fused=True)


def _derive_limit(
    package: Package,
    box: Sandbox,
    attempts: Sequence[Attempt],
    jobs: int,
    announce: Callable[[str], None],
) -> float:
    """From the runs that bound it below. Their results stand, so they need not run again."""

    def work(attempt: Attempt) -> None:
        announce(attempt.kept.name)
        bounding = attempt.kept.lower_bounds_time_limit
        cases = [case for case in package.problem.cases if bounding(case.name)]
        attempt.work(box, cases, LONGEST_UNLIMITED_S)

    run_all([partial(work, attempt) for attempt in attempts if not attempt.fused] * jobs, jobs)
    ended = (r for a in attempts for r in a.results.values() if r.verdict is not Verdict.TLE)
    return time_limit_for(package.problem, max((result.cpu_s for result in ended), default=0))


def _something_ran(problem: Problem, attempts: Sequence[Attempt]) -> Iterator[Finding]:
    accepted = [attempt for attempt in attempts if attempt.kept.folder == "accepted"]
    if accepted and all(attempt.refused for attempt in accepted):
        message = "has no solution that Sokol can run, so nothing vouches for the answers."
        yield Finding("submissions/accepted", message)
    elif problem.limits.time_s is None and not any(
        attempt.kept.lower_bounds_time_limit(name)
        for attempt in attempts
        for name in attempt.results
    ):
        yield Finding("problem.yaml", "limits.time_limit: is missing, and no solution gives one.")


def _check(name: str, findings: Callable[[], Iterable[Finding]]) -> Check:
    found: list[Finding] = []
    try:
        found.extend(findings())
    except (InputError, JudgeError) as error:
        found.append(Finding("", str(error)))
    return Check(name, tuple(found))


def _hold(package: Package, box: Sandbox, attempt: Attempt) -> tuple[Check, Row]:
    problem, name = package.problem, attempt.kept.name
    summary = total(problem, list(attempt.results.values()), partial(run_grader, problem, box))
    check = _check(f"submissions/{name}", partial(submission, package, attempt, summary))
    # Legacy graders expect cases to be left out; otherwise a part of the cases has no score.
    whole = len(attempt.results) == len(problem.cases) or attempt.kept.verdict
    return check, Row(
        name, attempt.results, summary.score if whole else None, not check.of("fault")
    )
