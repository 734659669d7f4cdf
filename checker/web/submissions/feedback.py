"""A submission as one reader gets it: its progress, and then its feedback document."""

from django.db.models import Exists, OuterRef, QuerySet

from checker.report.document import CaseView, Feedback, PictureView
from checker.report.feedback import Audience, feedback
from checker.report.html import picture_view
from checker.web.api.schemas import CommentView, SubmissionView
from checker.web.courses.access import audience_of
from checker.web.final.entrants import entrants
from checker.web.grades.deadlines import Deadlines
from checker.web.grades.grade import earned
from checker.web.models import Job, Judgement, Membership, Picture, Submission, Task, Trial, Void
from checker.web.models.results import unpacked
from checker.web.problems.package_store import problem_of
from checker.web.work.estimates import seconds_left
from checker.web.work.queue import ahead_of
from sokol_i18n import _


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
        view.wait_s = seconds_left(job, submission.problem)
        trials = Trial.objects.filter(submission=submission).select_related("package__problem")
        due = Exists(Job.objects.filter(trial=OuterRef("pk")))
        if early := trials.annotate(due=due).defer("source").first():
            view.samples_due, view.samples = early.due, trial_feedback(early)
        return view
    judgement = Judgement.objects.in_force().select_related("package__problem")
    found = judgement.get(submission=submission)
    task = task_of(submission)
    points, penalty = _points(submission, task, found)
    document = feedback(
        problem_of(found.package),
        found.result,
        audience_of(reader),
        points=points,
        late_penalty=penalty,
        pictures=picture_views(found.pictures.all()),
    )
    view = view.model_copy(update=dict(document))
    view.comments = [
        CommentView(**row) for row in submission.comments.values("file", "line", "text")
    ]
    view.provisional = bool(task and task.has_final_test)
    if void := Void.objects.filter(submission=submission).first():
        view.void_reason, view.points, view.late_penalty = void.text, 0, 0
        view.notes.append(_("This submission is void: {reason}").format(reason=void.text))
    elif task and view.provisional:
        view.notes.append(_final_test_note(task, submission))
    return view


def _final_test_note(task: Task, submission: Submission) -> str:
    who = submission.student_id
    if Deadlines([task], [who]).is_late(who, task, submission.created):
        entrant = entrants(task, [who]).get(who)
        if not (entrant and entrant.attempt.submission == submission.pk):
            return _("This came after the deadline, and counts only if the instructor allows it.")
    return _("This score is provisional. The grade comes from the final test.")


def trial_feedback(trial: Trial) -> Feedback | None:
    """None until it has run. Everything about a student's own input is theirs to see."""
    if trial.data is None:
        return None
    audience = Audience.AUTHOR if trial.cases == Trial.Cases.OWN else Audience.STUDENT
    pictures = picture_views(trial.pictures.all())
    return feedback(problem_of(trial.package), unpacked(trial.data), audience, pictures=pictures)


def task_of(submission: Submission) -> Task | None:
    tasks = Task.objects.filter(problem=submission.problem_id)
    return tasks.select_related("assignment__course", "problem__live").first()


def picture_views(pictures: QuerySet[Picture]) -> list[PictureView]:
    return [picture_view(*row) for row in pictures.values_list("id", "case", "name")]


def _points(
    submission: Submission, task: Task | None, judgement: Judgement
) -> tuple[float | None, int]:
    """After the late penalty, which is the second value."""
    who = submission.student_id
    penalty = Deadlines([task], [who]).penalty(who, task, submission.created) if task else 0
    raw = judgement.partial_points if task and task.partial else judgement.points
    full_marks_at = task.full_marks_at if task else None
    return None if raw is None else earned(raw, penalty, full_marks_at), penalty
