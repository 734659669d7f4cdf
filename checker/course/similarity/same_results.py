"""Links a scored program to a published search whose very solutions it prints.

That finds a translation into another language, which shares no code. Solutions are compared by
cost, which does not depend on how they are printed. Two different random searches seldom reach
the same cost on a case, unless it is the baseline's or the best known, so those do not count.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence

from checker.course.similarity.model import Entry, Link, Origin
from checker.judge.judge import open_program
from checker.judge.result import CaseResult, Result
from checker.package.kept import kept_submissions
from checker.package.libraries import as_packaged
from checker.package.model import Problem, Program
from checker.submission.source import UnknownLanguage
from sandbox.languages import language_of_program
from sandbox.pool import Sandbox

FEWEST_CASES, SHARE = 3, 0.75
FIRST_TRIES = 2  # a search is dropped when no student has its cost on this many cases
# A method that uses no chance, such as a plain descent, gives everyone the same solutions.
_USES_CHANCE = re.compile(rb"rand|seed|splitmix", re.I)


def costs_of(result: Result) -> dict[str, float]:
    return {case.name: case.objective for case in result.cases if case.objective is not None}


def result_links(problem: Problem, entries: Sequence[Entry], box: Sandbox) -> Iterator[Link]:
    """`entries` are the class's, with their costs, and the published ones."""
    students = [each for each in entries if each.origin is Origin.CLASS and each.costs]
    published = {each.name: each for each in entries if each.is_published}
    for twins in _searches(problem) if students else ():
        try:
            costs = _costs(problem, twins[0], students, box)
        except UnknownLanguage:
            continue
        for student in students if len(costs) >= FEWEST_CASES else ():
            share = _matches(student, costs) / len(costs)
            language = language_of_program(student.program.files)
            source = max(twins, key=lambda twin: language_of_program(twin.files) is language)
            if share >= SHARE and source.name in published:
                yield Link(student, published[source.name], share, by_results=True)


def _searches(problem: Problem) -> list[list[Program]]:
    """Those that print the same bytes are together, with a compiled one first for speed."""
    found: dict[str, list[Program]] = {}
    for kept in kept_submissions(problem):
        sources = kept.program.files.values()
        if kept.folder == "accepted" and any(map(_USES_CHANCE.search, sources)):
            key = "" if kept.name in problem.settings.parity else kept.name
            found.setdefault(key, []).append(kept.program)
    return [sorted(twins, key=lambda twin: twin.name.endswith(".py")) for twins in found.values()]


def _costs(
    problem: Problem, search: Program, students: Sequence[Entry], box: Sandbox
) -> dict[str, float]:
    """The search's costs that tell something; none if no student has the first of them."""
    costs: dict[str, float] = {}
    with open_program(as_packaged(problem), search, box, jobs=1) as built:
        for case in () if built.compile_error else problem.cases:
            if case.is_secret and (cost := _telling_cost(built.run(case))) is not None:
                costs[case.name] = cost
                if len(costs) == FIRST_TRIES and not any(_matches(s, costs) for s in students):
                    return {}
    return costs


def _telling_cost(case: CaseResult) -> float | None:
    return None if case.objective in (case.baseline, case.best) else case.objective


def _matches(student: Entry, costs: Mapping[str, float]) -> int:
    return sum(
        math.isclose(student.costs.get(name, math.nan), cost, rel_tol=1e-12)
        for name, cost in costs.items()
    )
