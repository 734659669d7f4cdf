"""The job of verifying a new package, after giving it private cases if it is to have them."""

from dataclasses import asdict

import click
from django.db import transaction

from checker.author.generate import can_make_private, make_private_set
from checker.author.verify import verify
from checker.errors import InputError
from checker.judge.points import find_scale
from checker.package import model
from checker.package.programs import templates
from checker.package.published import published_cases, read_salt
from checker.package.samples import starter_data
from checker.report.escape import visible
from checker.report.statement.assemble import statement_files
from checker.report.verification import verification_text
from checker.web.courses.changes import lock
from checker.web.models import Attachment, Job, Package, Problem
from checker.web.problems.adding import copy_with_wording, judge_alike
from checker.web.problems.package_store import problem_of, scratch, store, unpacked, zipped
from checker.web.regrading.libraries import wanted_libraries
from checker.web.work import queue
from checker.web.work.node import require_room
from sandbox.languages import LANGUAGES
from sandbox.pool import Sandbox
from sokol_i18n import in_language

REPORT_CHARACTERS = 50_000


def run(job: Job, box: Sandbox, lease: queue.Lease) -> None:
    package = job.package
    assert package
    live = package.problem.live
    jobs = queue.jobs_for_a_package(package, box)
    try:
        with in_language(package.report_language):
            if package.salt:
                _make_private(package, live, box, lease, jobs)
            verification = verify(unpacked(package), box, jobs=jobs, strict_hints=False)
            package.report = _storable(click.unstyle(verification_text(verification)))
            if not verification.passed:
                raise InputError(package.report)
            reworded = live if live and judge_alike(unpacked(live), unpacked(package)) else None
            package.time_limit_s = reworded.time_limit_s if reworded else verification.time_limit_s
            scale = reworded.scale if reworded else asdict(find_scale(problem_of(package), box))
            package.scale = scale
            attachments = fill_in_page_data(package, problem_of(package))
    except InputError as error:
        require_room()
        give_up(job, str(error))
        return
    with transaction.atomic():
        lock(package.problem.course_id)
        if not queue.finish(job):
            return
        package.state, package.libraries = Package.State.VERIFIED, wanted_libraries(package.problem)
        package.save()
        Attachment.objects.bulk_create(attachments)
        _go_live_if_harmless(package, reworded)


@transaction.atomic
def give_up(job: Job, cause: str) -> None:
    if queue.finish(job) and job.package_id:
        Package.objects.filter(pk=job.package_id).update(
            state=Package.State.REFUSED, report=_storable(str(cause))
        )


def _make_private(
    package: Package, live: Package | None, box: Sandbox, lease: queue.Lease, jobs: int
) -> None:
    uploaded = unpacked(package)
    with scratch() as folder:
        out = folder / package.problem.name
        same_salt = live and live.salt == package.salt
        if live and same_salt and judge_alike(unpacked(live, live.uploaded_id), uploaded):
            copy_with_wording(unpacked(live), uploaded, out)
        else:
            make_private_set(
                uploaded, box, out, salt=package.salt, jobs=jobs, on_progress=lease.note_step
            )
        package.uploaded_id, package.archive_id = package.archive_id, store(zipped(out))


def _go_live_if_harmless(package: Package, reworded: Package | None) -> None:
    """If a result could change, going live is the instructor's step, through a preview."""
    problem = Problem.objects.select_related("live").get(pk=package.problem_id)
    live = problem.live
    if package.pk < (problem.live_id or 0) or problem.rejudges.filter(open=True).exists():
        return
    if live and live == reworded:
        package.best, package.final_set_id = live.best, live.final_set_id
        package.libraries = live.libraries  # the assignment's may still await its rejudge
        package.save(update_fields=["best", "final_set", "libraries"])
    elif problem.submissions.exists():
        return
    problem.live = package
    problem.save(update_fields=["live"])


def _storable(report: str) -> str:
    return visible(report[:REPORT_CHARACTERS])


def fill_in_page_data(package: Package, problem: model.Problem) -> list[Attachment]:
    """Fills in the package's own columns, returns its files for students, and saves nothing."""
    package.titles = dict(problem.titles)
    package.languages = list(problem.languages or (each.package_codes[0] for each in LANGUAGES))
    package.scoring = problem.scoring
    package.memory_mib, package.code_kib = problem.limits.memory_mib, problem.limits.code_kib
    package.case_count = len(problem.cases)
    package.published_cases = [case.name for case in published_cases(problem) if case.graded]
    package.salt = read_salt(problem.root)
    package.can_salt = can_make_private(problem)

    files = starter_data(problem)
    for language, code in templates(problem).items():
        files |= {f"starter/{language}/{name}": data for name, data in code.items()}
    files |= {
        p.name: p.read_bytes() for p in statement_files(problem).values() if p.suffix == ".pdf"
    }
    return [Attachment(package=package, name=name, data=data) for name, data in files.items()]
