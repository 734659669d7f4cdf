"""A submission as one reader gets it: its progress, and then its feedback document."""

from django.db.models import QuerySet

from checker.report.document import CaseView, PictureView
from checker.report.feedback import feedback
from checker.report.html import picture_view
from checker.web.api.schemas import SubmissionView
from checker.web.courses.access import audience_of
from checker.web.grades.deadlines import Deadlines
from checker.web.grades.rules import Grade
from checker.web.models import Job, Judgement, Membership, Picture, Submission, Task
from checker.web.problems.package_store import problem_of
from checker.web.work.queue import ahead_of


def view_of(submission: Submission, reader: Membership) -> SubmissionView:
    view = SubmissionView(
        id=submission.pk,
        course=reader.course.slug,
        problem=submission.problem.name,
        filename=submission.filename,
        created=submission.created,
    )
    # The job first: it goes in the transaction that stores the judgement.
    if job := submission.jobs.filter(kind=Job.Kind.SUBMISSION, rejudge=None).first():
        live = submission.problem.live
        view.state = "running" if job.holder else "waiting"
        view.ahead = 0 if job.holder else ahead_of(job)
        view.case_count = live.case_count if live else 0
        view.cases = [
            CaseView(name=case, verdict=verdict) for case, verdict in sorted(job.progress)
        ]
        return view
    judgement = Judgement.objects.in_force().select_related("package__problem")
    found = judgement.get(submission=submission)
    points, penalty = _points(submission, found)
    document = feedback(
        problem_of(found.package),
        found.result,
        audience_of(reader),
        points=points,
        late_penalty=penalty,
        pictures=picture_views(found.pictures.all()),
    )
    return view.model_copy(update=dict(document))


def picture_views(pictures: QuerySet[Picture]) -> list[PictureView]:
    return [picture_view(*row) for row in pictures.values_list("id", "case", "name")]


def _points(submission: Submission, judgement: Judgement) -> tuple[float | None, int]:
    """After the late penalty, which is the second value."""
    tasks = Task.objects.filter(problem=submission.problem_id)
    task, who = tasks.select_related("assignment__course").first(), submission.student_id
    penalty = Deadlines([task], [who]).penalty(who, task, submission.created) if task else 0
    raw = judgement.partial_points if task and task.partial else judgement.points
    return None if raw is None else Grade(submission.pk, raw, penalty).points, penalty
