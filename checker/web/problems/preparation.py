"""How long problems will wait for their private cases and their verification."""

import math
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import QuerySet

from checker.web.final.making import TIMES_AS_MANY
from checker.web.models import Job, Node, Package, Problem
from checker.web.problems.package_store import problem_of
from checker.web.work.queue import PACKAGES, live_nodes

# Seconds of one core, as the bundled problems take them: to make a case, and to run a kept
# solution on one. A scored problem's are longer, since both are searches.
MAKING_S, RUNNING_S = {False: 0.3, True: 6}, {False: 0.15, True: 0.8}


@dataclass(frozen=True)
class Preparation:
    minutes: dict[Problem, int]  # until each is ready, the soonest first
    refused: list[Problem]  # which will not be ready at all
    nodes: list[Node]


def preparation(problems: QuerySet[Problem]) -> Preparation:
    """Each worker takes one package at a time, whatever its course, on half of its cores."""
    own, nodes = set(problems.values_list("pk", flat=True)), list(live_nodes())
    cores = sum(max(1, node.slots // 2) for node in nodes if not node.trouble) or 1
    jobs = Job.objects.filter(PACKAGES).select_related("package__problem__live")
    seconds, minutes = 0.0, {}
    for job in sorted(jobs, key=lambda job: not job.holder):
        assert job.package
        seconds += _seconds_left(job, job.package) / cores
        if job.kind == Job.Kind.PACKAGE and job.package.problem_id in own:
            minutes[job.package.problem] = max(1, math.ceil(seconds / 60))
    refused = problems.filter(live=None).exclude(packages__state=Package.State.CHECKING)
    return Preparation(minutes, list(refused), nodes)


def _seconds_left(job: Job, package: Package) -> float:
    problem = problem_of(package)
    done = float(Fraction(job.progress[-1][1])) if job.progress else 0
    making = (1 - done) * MAKING_S[problem.scoring] * sum(case.graded for case in problem.cases)
    if job.kind == Job.Kind.FINAL_SET:
        return TIMES_AS_MANY * making
    runs = len(problem.cases) * len(list(problem.root.glob("submissions/*/*")))
    return making * bool(package.salt) + RUNNING_S[problem.scoring] * runs
