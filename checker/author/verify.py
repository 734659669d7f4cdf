"""Verifies a package: its files, its validators, and every submission that it keeps."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from checker.author.attempt import Attempt
from checker.author.checks import files, results, submissions, validators
from checker.author.package import AuthorPackage, read_package
from checker.author.running import validator_jobs
from checker.author.toy import leftover_cases, name_leftovers, toy_files, without_cases
from checker.errors import InputError
from checker.judge.judge import LONGEST_UNLIMITED_S, time_limit_for, timed
from checker.judge.package_program import run_grader
from checker.judge.result import JudgeError, Verdict
from checker.judge.score import total
from checker.package.files import walk
from checker.package.read import package_root
from checker.report.verification import Check, Remark, SubmissionRow, Verification
from sandbox.languages import language_named, language_of_program
from sandbox.pool import Sandbox, in_parallel
from sokol_i18n import N_, _

# A new check is a function and a line here. Each table's functions take the same arguments.
OF_FILES: dict[str, Callable[[AuthorPackage], Iterable[Remark]]] = {
    N_("required parts"): files.required_parts,
    N_("metadata"): files.metadata,
    N_("statements"): files.statements,
    N_("statement texts"): files.statement_texts,
    N_("settings"): files.settings,
    N_("open cases"): files.open_cases,
    N_("expectations"): files.expectations,
    N_("stray files"): files.stray_files,
    N_("misspelt names"): files.misspelt_names,
    N_("line ends"): files.text_files,
    N_("repeated cases"): files.repeated_cases,
}
OF_VALIDATORS: dict[str, Callable[[AuthorPackage, Sandbox, int], Iterable[Remark]]] = {
    N_("inputs"): validators.inputs,
    N_("outputs"): validators.outputs,
    N_("junk outputs"): validators.junk_outputs,
}
OF_RESULTS: dict[str, Callable[[AuthorPackage, Sandbox, Sequence[Attempt]], Iterable[Remark]]] = {
    N_("an accepted solution runs"): results.something_ran,
    N_("answers"): results.answers,
    N_("parity"): results.parity,
    N_("best known solutions"): results.best_known,
    N_("score rule"): results.rule,
    N_("pictures"): results.pictures,
}


def verify(
    path: Path,
    box: Sandbox,
    *,
    jobs: int | None = None,
    language: str | None = None,
    on_step: Callable[[str], None] | None = None,
    strict_hints: bool = True,
) -> Verification:
    """Verify the package in a folder or zip. It is much quicker in a sandbox with `reuse`.

    Whatever is wrong inside the package is a remark. Raises InputError only if `path` is no
    package to verify, and SandboxError if the sandbox fails. `on_step` hears, from any thread,
    the name of each piece of work as it starts. `language` runs the kept solutions that it can.
    Without `strict_hints`, a hint that nobody can get is only a warning: it spoils no grade.
    """
    started, root = time.monotonic(), package_root(path)
    try:
        list(walk(root, ""))  # a bad link is found here once, and not by each check that meets it
        package = _in_language(read_package(root), language)
        toy = toy_files(package)
        leftovers = leftover_cases(package, box, toy)
    except (InputError, JudgeError) as error:
        return Verification(root.name, box.name, (Check("reading", (Remark("", str(error)),)),))
    if package.settings.handout:
        words = _("{name} is a student's handout. Verify the whole package.")
        raise InputError(words.format(name=root.name))
    package, announce = without_cases(package, leftovers), on_step or (lambda name: None)
    if not package.problem.cases:
        return Verification(root.name, box.name, tuple(name_leftovers([], toy, leftovers)))

    problem, attempts = package.problem, list(_attempts(package))
    jobs = jobs or box.capacity.jobs(problem.limits.memory_mib)
    limit_s = problem.limits.time_s or _derive_limit(package, box, attempts, jobs, announce)

    def check(name: str, function: Callable[..., Iterable[Remark]], *more: object) -> Check:
        announce(_(name))
        return _check(name, partial(function, package, *more))

    def work(attempt: Attempt) -> None:
        announce(attempt.kept.name)
        attempt.work(box, problem.cases, limit_s)

    package = replace(package, problem=timed(problem, limit_s))
    # Time-outs go first, as the longest pieces. At the end, idle threads join those still at work.
    slow = [partial(work, attempt) for attempt in attempts if attempt.may_time_out]
    quick = [partial(work, attempt) for attempt in attempts if not attempt.may_time_out]
    validating = [
        partial(check, name, each, box, validator_jobs(jobs))
        for name, each in OF_VALIDATORS.items()
    ]
    reading = [partial(check, name, each) for name, each in OF_FILES.items()]
    tasks: list[Callable[[], Check | None]] = [*reading, *slow, *validating, *quick]
    checks = [done for done in in_parallel(tasks + [*quick] * (jobs - 1), jobs) if done]

    judged = [_check_submission(package, box, a) for a in attempts if not a.fused]
    rows = tuple(row for own, row in judged if not own.of("skipped"))
    checks += [own for own, row in judged]
    comparing = (partial(check, name, each, box, attempts) for name, each in OF_RESULTS.items())
    checks += [*in_parallel(comparing, jobs), check(N_("score levels"), results.levels, rows)]
    checks += [check(N_("Python validator"), validators.same_judgement, box, attempts, jobs)]
    checks += [check(N_("hints"), results.hints, box, attempts, strict_hints, jobs)]
    return Verification(
        problem=problem.name,
        sandbox=box.name,
        checks=tuple(name_leftovers(checks, toy, leftovers)),
        cases=tuple(case.name for case in problem.cases),
        rows=rows,
        time_limit_s=limit_s,
        derived=problem.limits.time_s is None,
        seconds=time.monotonic() - started,
    )


def _in_language(package: AuthorPackage, name: str | None) -> AuthorPackage:
    """The format has one name for CPython and PyPy, so a package cannot say which it needs."""
    if not (language := name and language_named(name)):
        return package
    kept = []
    for each in package.kept:
        own = language_of_program(each.program.files, each.program.entrypoint)
        if own and own.extensions == language.extensions:
            each = replace(each, program=replace(each.program, language=language.code))
        kept.append(each)
    return replace(package, kept=tuple(kept))


def _attempts(package: AuthorPackage) -> Iterator[Attempt]:
    for kept in package.kept:
        parity = kept.name in package.settings.parity
        yield Attempt(package.problem, kept, parity=parity)
        if parity and any(name.endswith(".go") for name in kept.program.files):
            yield Attempt(package.problem, kept, parity=True, fused=True)


def _derive_limit(
    package: AuthorPackage,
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

    in_parallel([partial(work, attempt) for attempt in attempts if not attempt.fused] * jobs, jobs)
    ended = (r for a in attempts for r in a.results.values() if r.verdict is not Verdict.TLE)
    return time_limit_for(package.problem, max((result.cpu_s for result in ended), default=0))


def _check(name: str, remarks: Callable[[], Iterable[Remark]]) -> Check:
    found: list[Remark] = []
    try:
        found.extend(remarks())
    except (InputError, JudgeError) as error:
        found.append(Remark("", str(error)))
    return Check(name, tuple(found))


def _check_submission(
    package: AuthorPackage, box: Sandbox, attempt: Attempt
) -> tuple[Check, SubmissionRow]:
    problem, name = package.problem, attempt.kept.name
    summary = total(problem, list(attempt.results.values()), partial(run_grader, problem, box))
    check = _check(f"submissions/{name}", partial(submissions.check, package, attempt, summary))
    # Legacy graders expect cases to be left out; otherwise a part of the cases has no score.
    whole = len(attempt.results) == len(problem.cases) or attempt.kept.verdict
    score = summary.score if whole else None
    return check, SubmissionRow(
        name, attempt.results, score, summary.max_score, not check.of("fault")
    )
