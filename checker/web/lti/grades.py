"""Ties each column of a platform's gradebook to an assignment, and keeps it equal to ours.

Each pass reads the column back, and sends the grades that have changed here or are missing there.
A grade that a teacher has changed there is noted, for the course's page, and stays.
"""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.lineitem import LineItem

from checker.judge.points import FULL, rounded
from checker.web.grades.gradebook import assignment_grades, assignment_notes, item_grades, items_of
from checker.web.lti.failures import Cause, PlatformError
from checker.web.lti.messages import GROUP_VARIABLES
from checker.web.lti.models import (
    Account,
    Column,
    Connection,
    Delivery,
    is_canvas,
    is_moodle,
    send_grades_soon,
)
from checker.web.lti.people import read_roster
from checker.web.lti.services import Services
from checker.web.models import Assignment, Course, Role, Submission

FIRST_RETRY, LONGEST_WAIT = timedelta(seconds=5), timedelta(hours=1)
OUTAGES_IN_A_ROW = 3  # after which the rest of a pass is not tried
TOLERANCE = 0.01  # in points, for a platform's own rounding
ACTIVITY_PREFIX = "sokol-assignment-"
CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"

Shown = Mapping[str, float | None]  # a platform's grades out of 100, by its id for the person


@dataclass(frozen=True)
class Owed:
    """A student's grade as it is here."""

    delivery: Delivery
    points: float | None
    comment: str

    @property
    def is_new(self) -> bool:
        return (self.points, self.comment) != (self.delivery.points, self.delivery.comment)


def send_grades(column: Column) -> datetime:
    """Returns when to do it again. After each failure the wait is twice as long."""
    with Services(column.connection) as services:
        shown, outage = None, None
        try:
            shown = _read_back(column, services)
        except PlatformError as error:
            if _was_deleted(column, services, error):
                column.delete()
                return timezone.now()
            outage = error if error.is_outage else None  # or else grades go without reading back
        if column.connection.paused:
            return timezone.now() + LONGEST_WAIT
        grades = _grades(column)
        if shown is not None:
            _compare(grades, shown)
        # Moodle keeps a teacher's grade above the tool's. Other platforms would overwrite it.
        overwrites = not is_moodle(column.connection.platform)
        owed = [
            each
            for each in grades
            if (each.is_new or each.delivery.is_pending)
            and not (each.delivery.changed_there and overwrites)
        ]
        return _send_all(column, services, owed, shown or {}, outage)


def replace_teachers_grade(delivery: Delivery) -> None:
    """Once the platform's grade is taken for the last one sent, ours is news."""
    Delivery.objects.filter(pk=delivery.pk, changed_there=True).update(
        points=delivery.points_there, changed_there=False
    )
    send_grades_soon([delivery.column.assignment_id])


def _read_back(column: Column, services: Services) -> Shown | None:
    """An archived course is not compared, since the platform's may be in its next term."""
    connection = column.connection
    if connection.course.archived or (shown := services.grades(column.url)) is None:
        return None
    delivered = column.deliveries.filter(resend=False, failures=0).exclude(points=None)
    if set(delivered.values_list("account__subject", flat=True)) - shown.keys():
        read_roster(connection, services)  # the student may have left, or the whole class
    return shown


def _was_deleted(column: Column, services: Services, error: PlatformError) -> bool:
    """A proxy may answer 404 too, so the platform's list of columns has the last word."""
    if error.cause is not Cause.NOT_FOUND:
        return False
    try:
        return column.url not in {item.url for item in services.columns or ()}
    except PlatformError:
        return False


def _grades(column: Column) -> list[Owed]:
    """Of everyone who is a student on both sides."""
    students = Account.objects.filter(
        enrolments__connection=column.connection_id,
        enrolments__role=Role.STUDENT,
        user__in=column.assignment.course.students.values("user"),
    )
    # Moodle deletes the grades of a student who leaves, so they are owed again on a return.
    left = column.deliveries.exclude(account__in=students)
    left.update(resend=True, failures=0, changed_there=False)
    points, notes = assignment_grades(column.assignment), assignment_notes(column.assignment)
    deliveries = {delivery.account_id: delivery for delivery in column.deliveries.all()}
    grades = []
    for account in students:
        delivery, user = deliveries.get(account.pk) or Delivery(column=column), account.user_id
        delivery.account = account
        own = rounded(points[user]) if user in points else None
        grades.append(Owed(delivery, own, notes.get(user, "")))
    return grades


def _compare(grades: list[Owed], shown: Shown) -> None:
    """Notes which grades the platform has lost, and which a teacher has changed there."""
    for each in grades:
        delivery, subject = each.delivery, each.delivery.account.subject
        there = shown.get(subject)
        if subject not in shown and delivery.points is not None and not delivery.is_pending:
            delivery.resend = True
            delivery.save(update_fields=["resend"])
        is_ours = _same(there, delivery.points) or _same(there, each.points)
        changed = subject in shown and not is_ours
        if changed != delivery.changed_there or (changed and there != delivery.points_there):
            delivery.changed_there, delivery.points_there = changed, there
            delivery.save()


def _same(one: float | None, other: float | None) -> bool:
    return one is other if one is None or other is None else abs(one - other) < TOLERANCE


def _send_all(
    column: Column, services: Services, owed: list[Owed], shown: Shown, outage: PlatformError | None
) -> datetime:
    ready, retries = [], [timezone.now() + LONGEST_WAIT]
    for each in owed:
        if (when := _next_try(each.delivery)) > timezone.now():
            retries.append(when)
        else:
            ready.append(each)
    # In this order, a few students whose grades hang the platform cannot keep the others waiting.
    ready.sort(key=lambda each: (each.delivery.failures, random.random()))
    handed_in = _hand_in_times(column.assignment) if ready else {}
    in_a_row = 0
    for each in ready:
        delivery, failure = each.delivery, outage
        if not outage:
            try:
                services.send(column.url, _score(column, each, handed_in))
            except PlatformError as error:
                failure = error
        if failure and _was_deleted(column, services, failure):
            column.delete()
            return timezone.now()
        in_a_row = in_a_row + 1 if failure and failure.is_outage else 0
        outage = failure if in_a_row >= OUTAGES_IN_A_ROW else outage
        # A locked grade is refused even when it is the same, and then nothing is lacking.
        subject = delivery.account.subject
        is_there = not each.is_new and subject in shown and _same(shown[subject], each.points)
        _note(each, None if is_there else failure)
        if delivery.failures:
            retries.append(_next_try(delivery))
    return min(retries)


def _note(grade: Owed, failure: PlatformError | None) -> None:
    delivery = grade.delivery
    delivery.tried, delivery.resend = timezone.now(), False
    if failure:
        delivery.failures += 1
        delivery.cause, delivery.detail = failure.cause, failure.detail
    else:
        delivery.points, delivery.comment, delivery.failures = grade.points, grade.comment, 0
    delivery.save()


def _next_try(delivery: Delivery) -> datetime:
    if delivery.tried is None:
        return timezone.now()
    if delivery.resend or not delivery.failures:
        return delivery.tried + timedelta(seconds=1)  # Moodle refuses two grades in one second
    doublings = min(delivery.failures - 1, 20)
    return delivery.tried + min(FIRST_RETRY * (1 << doublings), LONGEST_WAIT)


def _hand_in_times(assignment: Assignment) -> dict[int, datetime]:
    """By user id, when the last of the submissions that count was sent."""
    counted = {g.submission for g in item_grades(items_of(assignment.course, assignment)).values()}
    sent = Submission.objects.filter(pk__in=counted - {None}).order_by("created")
    return dict(sent.values_list("student", "created"))


def _score(column: Column, grade: Owed, handed_in: Mapping[int, datetime]) -> dict[str, Any]:
    """In LTI's form. A score with no points takes the platform's grade away."""
    account = grade.delivery.account
    score: dict[str, Any] = {
        "userId": account.subject,
        "timestamp": timezone.now().isoformat(timespec="milliseconds"),
        "scoreMaximum": FULL,
        "comment": grade.comment,
        # Or Canvas counts each score as an attempt made now, which may be late or one too many.
        CANVAS_SUBMISSION: {"new_submission": False},
    }
    if is_canvas(column.connection.platform) and grade.comment == grade.delivery.comment:
        del score["comment"]  # Canvas adds each comment to the earlier ones
    if sent := handed_in.get(account.user_id):
        when = sent.isoformat(timespec="milliseconds")
        score["submission"] = {"submittedAt": when}
        score[CANVAS_SUBMISSION]["submitted_at"] = when
    if grade.points is None:
        return score | {"activityProgress": "Initialized", "gradingProgress": "NotReady"}
    progress = {"activityProgress": "Completed", "gradingProgress": "FullyGraded"}
    return score | progress | {"scoreGiven": grade.points}


class Activity(DeepLinkResource):
    """What an instructor adds to their course on the platform."""

    def __init__(self, assignment: Assignment) -> None:
        name = f"{ACTIVITY_PREFIX}{assignment.pk}"
        column = LineItem().set_score_maximum(FULL).set_resource_id(name)
        self.set_title(assignment.title).set_custom_params({"assignment": name} | GROUP_VARIABLES)
        self.set_lineitem(column.set_label(assignment.title))

    def to_dict(self) -> dict[str, object]:
        """With no address, so that Moodle uses the registered one, and in a window of its own."""
        item = {key: value for key, value in super().to_dict().items() if value is not None}
        return item | {"window": {"targetName": "sokol"}}


def assignment_named(course: Course, name: str) -> Assignment | None:
    """A platform's copy of last term's course names last term's assignment: find ours by title."""
    number = name.removeprefix(ACTIVITY_PREFIX)
    if not (
        name.startswith(ACTIVITY_PREFIX)
        and number.isascii()
        and number.isdigit()
        and len(number) < 18
    ):
        return None
    title = Assignment.objects.filter(pk=number).values("title")
    same_title = list(course.assignments.filter(title__in=title))
    exact = [each for each in same_title if each.pk == int(number)]
    return next(iter(exact or (same_title if len(same_title) == 1 else [])), None)


def find_columns(connection: Connection, services: Services) -> None:
    """A launch names its own column. This finds those of activities that nobody has opened."""
    for item in services.columns or ():
        if assignment := assignment_named(connection.course, item.assignment):
            note_column(connection, assignment, item.url)


def note_column(connection: Connection, assignment: Assignment, url: str) -> None:
    column, _created = Column.objects.get_or_create(
        connection=connection, url=url, defaults={"assignment": assignment}
    )
    if column.assignment_id != assignment.pk:  # the activity was pointed at another assignment
        column.assignment, column.due = assignment, timezone.now()
        column.save()
