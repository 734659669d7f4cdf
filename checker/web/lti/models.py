"""What ties a platform's people, courses and grade columns to ours."""

from collections.abc import Collection

from django.db import models
from django.utils import timezone

from checker.web.models import Assignment, Course, User

PLATFORM = "lti_tool.LtiRegistration"


class Nonce(models.Model):
    """A launch that has begun. Finishing it deletes the row, so it cannot be replayed."""

    value = models.CharField(max_length=100, primary_key=True)
    created = models.DateTimeField(default=timezone.now, db_index=True)


class Account(models.Model):
    """The user whom one of a platform's people signs in as."""

    platform = models.ForeignKey(PLATFORM, models.CASCADE, related_name="accounts")
    subject = models.CharField(max_length=255)  # the platform's id for the person
    user = models.ForeignKey(User, models.CASCADE, related_name="platform_accounts")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("platform", "subject"), name="one_platform_account"),
        )


class Connection(models.Model):
    """A course on a platform. Several may share one course here, as when each group has its own."""

    platform = models.ForeignKey(PLATFORM, models.CASCADE, related_name="connections")
    context = models.CharField(max_length=255)  # the platform's id for its course
    title = models.CharField(max_length=255)
    course = models.ForeignKey(Course, models.CASCADE, related_name="connections")
    # The addresses of the platform's services, and what it allows, as the last launch gave them.
    members_url = models.TextField(blank=True)
    columns_url = models.TextField(blank=True)
    scopes = models.JSONField(default=list)
    due = models.DateTimeField(default=timezone.now)  # when to read the roster again
    synced = models.DateTimeField(null=True)
    error = models.TextField(blank=True)

    class Meta:
        ordering = ("id",)
        constraints = (
            models.UniqueConstraint(fields=("platform", "context"), name="one_connection"),
        )


class Enrolment(models.Model):
    """What the platform has proved of a person's place in one of its courses."""

    connection = models.ForeignKey(Connection, models.CASCADE, related_name="enrolments")
    account = models.ForeignKey(Account, models.CASCADE, related_name="enrolments")
    role = models.CharField(max_length=10, blank=True)  # empty once the person has left
    groups = models.JSONField(null=True)  # their names; null while the platform has not said

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("connection", "account"), name="one_enrolment"),
        )


class Column(models.Model):
    """A column of the platform's gradebook, which LTI calls a line item."""

    connection = models.ForeignKey(Connection, models.CASCADE, related_name="columns")
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="platform_columns")
    url = models.CharField(max_length=1000)
    due = models.DateTimeField(default=timezone.now)  # when to send what has changed

    class Meta:
        ordering = ("assignment", "id")
        constraints = (models.UniqueConstraint(fields=("connection", "url"), name="one_column"),)


def send_grades_soon(assignments: Collection[int]) -> None:
    """Whatever may move a grade calls this in its transaction. `sync.py` then sends what moved."""
    Column.objects.filter(assignment__in=assignments).update(due=timezone.now())


class Delivery(models.Model):
    """What the platform has for one student in one column, and why it lacks a newer grade."""

    column = models.ForeignKey(Column, models.CASCADE, related_name="deliveries")
    account = models.ForeignKey(Account, models.CASCADE, related_name="deliveries")
    points = models.FloatField(null=True)
    comment = models.TextField(blank=True)
    tried = models.DateTimeField(null=True)
    failures = models.IntegerField(default=0)  # in a row
    error = models.TextField(blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("column", "account"), name="one_delivery"),)
