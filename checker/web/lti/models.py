"""What ties a platform's people, courses and grade columns to ours."""

from collections.abc import Collection

from django.db import models
from django.utils import timezone
from lti_tool.models import LtiRegistration

from checker.web.lti.failures import explain
from checker.web.models import Assignment, Course, User

PLATFORM = "lti_tool.LtiRegistration"


def is_moodle(platform: LtiRegistration) -> bool:
    return bool(platform.token_url.endswith("/mod/lti/token.php"))


def is_canvas(platform: LtiRegistration) -> bool:
    return bool(platform.token_url.endswith("/login/oauth2/token"))


class RegistrationLink(models.Model):
    """Lets whoever holds it register one platform."""

    maker = models.OneToOneField(User, models.CASCADE, related_name="+")
    token = models.CharField(max_length=100, unique=True)
    expires = models.DateTimeField()


class Nonce(models.Model):
    """A launch that has begun. Finishing it deletes the row, so it cannot be replayed."""

    value = models.CharField(max_length=100, primary_key=True)
    created = models.DateTimeField(default=timezone.now, db_index=True)


class Account(models.Model):
    """The user whom one of a platform's people signs in as."""

    platform = models.ForeignKey(PLATFORM, models.CASCADE, related_name="accounts")
    subject = models.CharField(max_length=255)  # the platform's id for the person
    user = models.ForeignKey(User, models.CASCADE, related_name="platform_accounts")
    # Tied by an email or a roster's login, which an instructor writes, so it may be someone else.
    unproved = models.BooleanField(default=False)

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
    paused = models.BooleanField(default=False)  # its course there seems to have been reset
    # Why the roster or the columns could not be read, as a PlatformError has it.
    cause = models.CharField(max_length=20, blank=True)
    detail = models.TextField(blank=True)

    class Meta:
        ordering = ("id",)
        constraints = (
            models.UniqueConstraint(fields=("platform", "context"), name="one_connection"),
        )

    @property
    def has_ended(self) -> bool:
        """Whether the term is over, or may be. Nobody new is enrolled then."""
        return self.paused or self.course.archived is not None

    @property
    def failure(self) -> str:
        return explain(self.cause, self.detail) if self.cause else ""


class Enrolment(models.Model):
    """What the platform has proved of a person's place in one of its courses."""

    connection = models.ForeignKey(Connection, models.CASCADE, related_name="enrolments")
    account = models.ForeignKey(Account, models.CASCADE, related_name="enrolments")
    role = models.CharField(max_length=10, blank=True)  # empty once the person has left
    groups = models.JSONField(null=True)  # their names; null while the platform has not said
    # Moodle's non-editing teacher does. It grants nothing, but the instructor is told.
    launched_as_teacher = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("connection", "account"), name="one_enrolment"),
        )


class PlatformGroup(models.Model):
    """A group or section that launches have told of."""

    connection = models.ForeignKey(Connection, models.CASCADE, related_name="groups")
    key = models.CharField(max_length=100)  # Moodle's number for it, or Canvas's name
    name = models.CharField(max_length=100, blank=True)  # of its group here; empty for none
    accounts = models.ManyToManyField(Account, related_name="groups")

    class Meta:
        ordering = ("id",)
        constraints = (
            models.UniqueConstraint(fields=("connection", "key"), name="one_platform_group"),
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
    """`grades/changes.py` calls this for whatever may move a grade. `sync.py` then sends it."""
    Column.objects.filter(assignment__in=assignments).update(due=timezone.now())


class Delivery(models.Model):
    """What the platform has for one student in one column, and why it lacks a newer grade."""

    column = models.ForeignKey(Column, models.CASCADE, related_name="deliveries")
    account = models.ForeignKey(Account, models.CASCADE, related_name="deliveries")
    # What the platform last accepted.
    points = models.FloatField(null=True)
    comment = models.TextField(blank=True)
    resend = models.BooleanField(default=False)  # even if it has not changed
    tried = models.DateTimeField(null=True)
    failures = models.IntegerField(default=0)  # in a row
    # The last of them, as a PlatformError has it.
    cause = models.CharField(max_length=20, blank=True)
    detail = models.TextField(blank=True)
    # Whether the platform shows a grade that did not come from here, and which.
    changed_there = models.BooleanField(default=False)
    points_there = models.FloatField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("column", "account"), name="one_delivery"),)

    @property
    def is_pending(self) -> bool:
        return self.resend or self.failures > 0

    @property
    def failure(self) -> str:
        return explain(self.cause, self.detail) if self.failures else ""
