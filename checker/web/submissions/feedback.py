"""A submission as one reader gets it: its progress, and then its feedback document."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from django.db.models import QuerySet

from checker.findings import Finding
from checker.judge.result import Result, Verdict
from checker.message import Message
from checker.report.document import CaseView, Feedback, PictureView
from checker.report.feedback import Audience, feedback
from checker.report.html import picture_view
from checker.web.api.schemas import CommentView, FileView, SubmissionView
from checker.web.courses.access import audience_of
from checker.web.grades.records import record_of
from checker.web.grades.rules import LATE_MARGIN, Record, earned, outcome
from checker.web.models import Job, Judgement, Membership, Picture, Submission, Task, Trial, Void
from checker.web.models.results import unpacked
from checker.web.models.submissions import SentProgram
from checker.web.problems.package_store import problem_of
from checker.web.work.estimates import seconds_left
from checker.web.work.queue import ahead_of
from sokol_i18n import _


class StudentTerms:
    """For one page, whose parts all ask. Each fact is read once, and only if it is needed."""

    def __init__(self, submission: Submission) -> None:
        self._student, self._problem = submission.student_id, submission.problem

    @cached_property
    def task(self) -> Task | None:
        task = Task.objects.filter(problem=self._problem).select_related("assignment__course")
        if found := task.first():
            found.problem = self._problem
        return found

    @cached_property
    def record(self) -> Record:
        return record_of(self._student, self.task) if self.task else Record()

    @cached_property
    def void_reasons(self) -> dict[int, str]:
        voids = Void.objects.filter(submission__student=self._student)
        return dict(voids.values_list("submission", "text"))

    def points(self, submission: Submission, judgement: Judgement) -> tuple[float | None, int]:
        """After the late penalty, which is the second value."""
        if submission.pk in self.void_reasons:
            return 0, 0
        own = self.record
        pinned = own.pin.grade if own.pin else None
        is_pinned = pinned and pinned.submission == submission.pk
        penalty = pinned.penalty if pinned and is_pinned else own.penalty(submission.created)
        raw = judgement.partial_points if self.task and self.task.partial else judgement.points
        return None if raw is None else earned(raw, penalty, own.full_marks_at), penalty


def view_of(
    submission: Submission, reader: Membership, terms: StudentTerms | None = None
) -> SubmissionView:
    files = submission.files.filter(as_sent=True).values_list("pk", "path", "content__size")
    view = SubmissionView(
        id=submission.pk,
        course=reader.course.slug,
        problem=submission.problem.name,
        filename=submission.filename,
        created=submission.created,
        files=[FileView(id=pk, path=path, size=size) for pk, path, size in files],
        left_out=[str(Message(each)) for each in (*submission.unread, *submission.left_out)],
    )
    # The job first: it goes in the transaction that stores the judgement.
    job = submission.jobs.filter(kind=Job.Kind.SUBMISSION, rejudge=None).first()
    if job and not job.background:
        _add_progress(view, submission, job)
        return view
    terms = terms or StudentTerms(submission)
    found = Judgement.objects.in_force().get(submission=submission)
    pictures = picture_views(found.pictures.all())
    view = view.model_copy(update=dict(_document(submission, found, reader, terms, pictures)))
    if job:
        view.notes.append(_("It will be judged again when the server is quiet."))
    elif found.points is None and found.verdict != Verdict.JE:
        view.notes.append(_("There is no grade yet. Your instructor will decide."))
    view.comments = [
        CommentView(**row) for row in submission.comments.values("file", "line", "text")
    ]
    view.provisional = bool(terms.task and terms.task.has_final_test)
    if (reason := terms.void_reasons.get(submission.pk)) is not None:
        view.void_reason = reason
        view.notes.append(_("This submission is void: {reason}").format(reason=reason))
    elif view.provisional:
        view.notes.append(_final_test_note(terms.record, submission))
    return view


def bare_result(submission: Submission, reader: Membership, terms: StudentTerms) -> Feedback | None:
    """Without pictures, comments and the server's notes. None until it is judged."""
    found = Judgement.objects.in_force().filter(submission=submission).first()
    return _document(submission, found, reader, terms) if found else None


def _add_progress(view: SubmissionView, submission: Submission, job: Job) -> None:
    live = submission.problem.live
    view.state = "running" if job.holder else "waiting"
    view.ahead = 0 if job.holder else ahead_of(job)
    view.case_count = live.case_count if live else 0
    view.cases = [CaseView(name=case, verdict=verdict) for case, verdict in sorted(job.progress)]
    view.wait_s = seconds_left(job, submission.problem)
    own = Trial.objects.filter(submission=submission)
    if own.exists():
        view.samples_due = Job.objects.filter(trial__in=own).exists()  # again the job first
        view.samples = trial_feedback(own.select_related("package__problem").defer("source").get())


def _document(
    submission: Submission,
    judgement: Judgement,
    reader: Membership,
    terms: StudentTerms,
    pictures: Sequence[PictureView] = (),
) -> Feedback:
    live = submission.problem.live
    package = live if live and live.pk == judgement.package_id else judgement.package
    points, penalty = terms.points(submission, judgement)
    return feedback(
        problem_of(package),
        _with_entry_note(judgement.result, submission),
        audience_of(reader),
        points=points,
        late_penalty=penalty,
        pictures=pictures,
    )


def _final_test_note(own: Record, submission: Submission) -> str:
    entrant = outcome(own).entrant
    counts = entrant is not None and entrant.attempt.submission == submission.pk
    if own.is_late(submission.created) and not counts:
        return _(
            "This came after the deadline, and does not count. Late work counts if, after the "
            "penalty, it has {margin} points more than both the submission that counts and the "
            "best in time, or if those scored nothing, or if an instructor chooses it."
        ).format(margin=LATE_MARGIN)
    if entrant and entrant.score is not None:
        return _("This is the score on the term's cases. The final test has been run.")
    return _("This score is provisional. The grade comes from the final test.")


def trial_feedback(trial: Trial) -> Feedback | None:
    """None until it has run. Everything about a student's own input is theirs to see."""
    if trial.data is None:
        return None
    audience = Audience.AUTHOR if trial.cases == Trial.Cases.OWN else Audience.STUDENT
    pictures = picture_views(trial.pictures.all())
    result = _with_entry_note(unpacked(trial.data), trial.submission or trial)
    return feedback(problem_of(trial.package), result, audience, pictures=pictures)


def _with_entry_note(result: Result, sent: SentProgram) -> Result:
    if not sent.entry_note:
        return result
    chosen = Finding("program_chosen", {"text": Message(sent.entry_note)})
    return replace(result, findings=(*result.findings, chosen))


def picture_views(pictures: QuerySet[Picture]) -> list[PictureView]:
    return [picture_view(*row) for row in pictures.values_list("id", "case", "name")]
