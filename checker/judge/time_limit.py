"""Derives the time limit of a package that states none, from its accepted solutions."""

import math
from dataclasses import replace

from checker.errors import InputError
from checker.judge.built import open_program
from checker.judge.result import Verdict
from checker.package.model import Problem
from checker.submission.source import UnknownLanguage
from sandbox.pool import Sandbox
from sokol_i18n import _

LONGEST_UNLIMITED_S = 60  # for accepted submissions, while a time limit is being derived


def timed(problem: Problem, seconds: float) -> Problem:
    return replace(problem, limits=replace(problem.limits, time_s=seconds))


def with_time_limit(problem: Problem, box: Sandbox) -> Problem:
    """The problem with a time limit. Deriving one is slow, so call this once for many programs."""
    return problem if problem.limits.time_s else timed(problem, derive_time_limit(problem, box))


def derive_time_limit(problem: Problem, box: Sandbox) -> float:
    from checker.package.kept import kept_submissions

    unlimited = timed(problem, LONGEST_UNLIMITED_S)
    times: list[float] = []
    for kept in kept_submissions(problem):
        if cases := [case for case in problem.cases if kept.lower_bounds_time_limit(case.name)]:
            try:
                with open_program(unlimited, kept.program, box, trusted=True) as built:
                    results = () if built.compile_error else built.run_all(cases)
                    times += [case.cpu_s for case in results if case.verdict is not Verdict.TLE]
            except UnknownLanguage:
                continue
    if not times:
        raise InputError(
            _(
                "{problem} states no time limit, and has no accepted submission that Sokol can "
                "run to derive one. Set limits.time_limit in problem.yaml, or add such a "
                "submission."
            ).format(problem=problem.name)
        )
    return time_limit_for(problem, max(times))


def time_limit_for(problem: Problem, slowest_accepted_s: float) -> float:
    step = problem.limits.time_resolution_s
    return step * max(1, math.ceil(slowest_accepted_s * problem.limits.ac_to_time_limit / step))
