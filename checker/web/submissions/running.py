"""Runs a stored program, for a submission, a trial or a preview."""

from collections.abc import Sequence
from dataclasses import replace

from checker.errors import InputError
from checker.findings import Finding
from checker.judge.choose import choose_program
from checker.judge.judge import judge_cases, open_program
from checker.judge.result import CaseResult, Result, Verdict
from checker.message import Message
from checker.package import model
from checker.report.feedback import Audience
from checker.submission.read import read_upload
from checker.web.models import Job, Package
from checker.web.models.submissions import SentProgram
from checker.web.problems.package_store import hints_of, problem_of
from checker.web.submissions.pictures import Drawn, draw
from checker.web.submissions.results import trimmed
from checker.web.work.node import require_room
from checker.web.work.queue import Lease
from sandbox.pool import Sandbox
from sokol_i18n import in_language


def program_of(
    sent: SentProgram, problem: model.Problem, box: Sandbox
) -> tuple[model.Program, str]:
    """The program, and a note on how it was chosen. Raises InputError if none can be."""
    choice = choose_program(problem, read_upload(sent.filename, bytes(sent.source)), box)
    note = Message.of(lambda: choice.note)
    if not choice.program:
        raise InputError(note)
    return replace(choice.program, language=sent.language or choice.program.language), note


def run_on_cases(
    sent: SentProgram,
    package: Package,
    box: Sandbox,
    lease: Lease,
    cases: Sequence[model.Case] | None = None,
    *,
    give_up: bool = True,
    chart: bool = True,
) -> tuple[Result, Drawn]:
    """A result that is ready to store, on all of the package's cases unless some are given."""

    def after_case(case: CaseResult) -> None:
        lease.progress.append((case.name, case.verdict))
        lease.make_way()

    problem = problem_of(package)
    # With a queue, whole submissions side by side start fewer containers.
    jobs = 1 if Job.objects.all()[1:2].exists() else None
    try:
        with in_language(sent.picture_language):
            program, note = program_of(sent, problem, box)
            with open_program(problem, program, box, jobs=jobs) as built:
                result = judge_cases(built, cases, give_up=give_up, on_case=after_case)
    except InputError as error:
        return unjudged(sent, package, Verdict.CE, error), Drawn()
    if result.verdict is Verdict.JE:
        require_room()
    result = hints_of(package).explain(result, program, box)
    if note:
        result = replace(
            result, findings=(*result.findings, Finding("program_chosen", {"text": note}))
        )
    drawn = draw(problem, program, result, box, sent.picture_language, chart=chart)
    return trimmed(problem, result, Audience.STUDENT), drawn


def unjudged(
    sent: SentProgram, package: Package, verdict: Verdict, cause: str | Exception
) -> Result:
    """For a program that never ran. It has no language, and earns no grade."""
    require_room()
    message = Message.of(lambda: str(cause))
    return Result(package.problem.name, sent.filename, "", "", verdict, message=message)
