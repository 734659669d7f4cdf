"""The job of making a final test's cases."""

import math
from dataclasses import asdict
from pathlib import Path

from django.db import transaction

from checker.author.generate import Generated, make_private_set
from checker.errors import InputError
from checker.judge.points import find_scale
from checker.package import model
from checker.report.escape import visible
from checker.web.courses.changes import lock
from checker.web.final.schedule import advance
from checker.web.models import FinalSet, Job, Package, Rejudge
from checker.web.problems.package_store import problem_of, scratch, store, zipped
from checker.web.work import queue
from checker.web.work.node import require_room
from sandbox.pool import Sandbox
from sokol_i18n import in_language

TIMES_AS_MANY = 3


def least_cases(term: model.Problem) -> int:
    return TIMES_AS_MANY * sum(case.graded for case in term.cases)


def run(job: Job, box: Sandbox, lease: queue.Lease) -> None:
    package, cases = job.package, job.final_set
    assert package
    assert cases
    try:
        with in_language(package.report_language), scratch() as folder:
            made = _make(package, cases.salt, folder, box, lease)
            archive = store(zipped(made.root))
            scale = find_scale(problem_of(package, archive), box)
    except InputError as error:
        require_room()
        give_up(job, str(error))
        return
    with transaction.atomic():
        lock(package.problem.course_id)
        if queue.finish(job):
            FinalSet.objects.filter(pk=cases.pk).update(
                archive=archive, case_count=len(made.graded), scale=asdict(scale), failure=""
            )
            advance(package.problem)


@transaction.atomic
def give_up(job: Job, cause: str) -> None:
    if queue.finish(job):
        failure = visible(str(cause))
        FinalSet.objects.filter(pk=job.final_set_id or 0).update(failure=failure)
        Rejudge.objects.filter(pk=job.rejudge_id or 0).update(failure=failure)


def _make(package: Package, salt: str, folder: Path, box: Sandbox, lease: queue.Lease) -> Generated:
    """Cases that no generator makes cannot be fresh, so the others get more copies."""
    term = problem_of(package)

    def with_copies(copies: int) -> Generated:
        return make_private_set(
            term.root,
            box,
            folder / str(copies) / term.name,
            salt=salt,
            copies=copies,
            jobs=queue.jobs_for_a_package(package, box),
            on_progress=lease.note_step,
        )

    wanted = least_cases(term)
    generated = sum(case.graded and case.name in term.settings.cases for case in term.cases)
    copies = math.ceil(wanted / generated) if generated else TIMES_AS_MANY
    made = with_copies(copies)
    while len(made.graded) < wanted:  # the generator ignores its seed for some cases
        copies = math.ceil(copies * wanted / len(made.graded))
        made = with_copies(copies)
    return made
