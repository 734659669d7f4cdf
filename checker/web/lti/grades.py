"""Sends grades to a platform: all that differ from what it last accepted."""

from datetime import datetime, timedelta
from typing import Final

from django.utils import timezone
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.exception import LtiServiceException
from pylti1p3.grade import Grade

from checker.judge.points import rounded
from checker.web.grades.gradebook import assignment_grades, assignment_notes
from checker.web.lti.columns import FULL_MARKS
from checker.web.lti.models import Account, Column, Delivery
from checker.web.lti.protocol import FAILURES, cause_of, connector
from checker.web.models import Role

SEND_SCORES: Final = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
FIRST_RETRY, LONGEST_WAIT = timedelta(seconds=5), timedelta(hours=1)
ONE_STUDENTS_FAULT = (400, 409, 422)  # any other answer would be the same for everyone


def send_grades(column: Column) -> datetime:
    """Returns when to try again. After each failure the wait is twice as long."""
    service = AssignmentsGradesService(
        connector(column.connection), {"scope": [SEND_SCORES], "lineitem": column.url}
    )
    again, outage = timezone.now() + LONGEST_WAIT, None
    for delivery, points, comment in _unsent(column):
        if (retry := _next_try(delivery)) > timezone.now():
            again = min(again, retry)
            continue
        failure = outage or _send(service, delivery.account, points, comment)
        delivery.tried = timezone.now()
        if failure is None:
            delivery.points, delivery.comment = points, comment
            delivery.failures, delivery.error = 0, ""
        else:
            delivery.failures, delivery.error = delivery.failures + 1, cause_of(failure)
            again = min(again, _next_try(delivery))
            status = failure.response.status_code if isinstance(failure, LtiServiceException) else 0
            outage = None if status in ONE_STUDENTS_FAULT else failure
        delivery.save()
    return again


def _unsent(column: Column) -> list[tuple[Delivery, float | None, str]]:
    grades, notes = assignment_grades(column.assignment), assignment_notes(column.assignment)
    students = Account.objects.filter(
        enrolments__connection=column.connection_id,
        enrolments__role=Role.STUDENT,
        user__in=column.assignment.course.members.filter(role=Role.STUDENT).values("user"),
    )
    sent = {delivery.account_id: delivery for delivery in column.deliveries.all()}
    unsent = []
    for account in students.order_by("pk"):
        delivery = sent.pop(account.pk, None) or Delivery(column=column)
        delivery.account = account
        points = rounded(grades[account.user_id]) if account.user_id in grades else None
        comment = notes.get(account.user_id, "")
        if delivery.failures or (points, comment) != (delivery.points, delivery.comment):
            unsent.append((delivery, points, comment))
    # Those who are left here are no longer the platform's students, so nothing is owed for them.
    column.deliveries.filter(account__in=sent, failures__gt=0).delete()
    return unsent


def _next_try(delivery: Delivery) -> datetime:
    if delivery.tried is None:
        return timezone.now()
    if not delivery.failures:
        return delivery.tried + timedelta(seconds=1)  # Moodle refuses two grades in one second
    doublings = min(delivery.failures - 1, 20)
    return delivery.tried + min(FIRST_RETRY * (1 << doublings), LONGEST_WAIT)


def _send(
    service: AssignmentsGradesService, account: Account, points: float | None, comment: str
) -> Exception | None:
    """A score with no points takes the platform's grade away."""
    grade = Grade().set_user_id(account.subject).set_score_maximum(FULL_MARKS).set_comment(comment)
    grade.set_timestamp(timezone.now().isoformat(timespec="milliseconds"))
    if points is None:
        grade.set_activity_progress("Initialized").set_grading_progress("NotReady")
    else:
        grade.set_activity_progress("Completed").set_grading_progress("FullyGraded")
        grade.set_score_given(points)
    try:
        service.put_grade(grade)
    except FAILURES as error:
        return error
    return None
