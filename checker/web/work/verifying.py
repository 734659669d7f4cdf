"""The job of verifying an uploaded package, after giving it private cases if that was asked."""

import click
from django.db import transaction

from checker.author.generate import generate
from checker.author.verify import verify
from checker.errors import InputError
from checker.report.escape import visible
from checker.report.grid import verification_text
from checker.web import results, shelf
from checker.web.describing import describe
from checker.web.models import Attachment, Job, Package, Statement
from checker.web.work import queue
from sandbox.pool import Sandbox

REPORT_CHARACTERS = 50_000


def run(job: Job, box: Sandbox, lease: queue.Lease) -> None:
    package = job.package
    assert package
    try:
        if package.salt:
            with shelf.scratch() as folder:
                out = folder / package.problem.name
                generate(shelf.unpacked(package), box, salt=package.salt, out=out)
                package.archive_id = shelf.store(shelf.zipped(out))
        verification = verify(shelf.unpacked(package), box)
        package.report = _kept(click.unstyle(verification_text(verification)))
        if not verification.passed:
            give_up(job, package.report)
            return
        package.time_limit_s = verification.time_limit_s
        statements, attachments = describe(package, shelf.problem_of(package))
    except InputError as error:
        give_up(job, str(error))
        return
    with transaction.atomic():
        listed = results.lock(package.problem_id)
        if not queue.settle(job):
            return
        package.state = Package.State.VERIFIED
        package.save()
        Statement.objects.bulk_create(statements)
        Attachment.objects.bulk_create(attachments)
        # With results to change, going live is the instructor's step, through a rejudge.
        if not listed.submissions.exists() and package.pk > (listed.live_id or 0):
            listed.live = package
            listed.save(update_fields=["live"])


@transaction.atomic
def give_up(job: Job, cause: str) -> None:
    if queue.settle(job) and job.package_id:
        Package.objects.filter(pk=job.package_id).update(
            state=Package.State.REFUSED, report=_kept(cause)
        )


def _kept(report: str) -> str:
    return visible(report[:REPORT_CHARACTERS])
