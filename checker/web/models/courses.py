"""Courses, who belongs to them, and the record of what their staff have changed."""

from functools import cached_property
from zoneinfo import ZoneInfo

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from checker.web.models.accounts import User


class Course(models.Model):
    """One term of teaching. Its problems, assignments and grades are its own."""

    slug = models.SlugField(unique=True)
    title = models.CharField(max_length=200)
    time_zone = models.CharField(max_length=100)
    archived = models.DateTimeField(null=True, blank=True)
    copied_from = models.ForeignKey("self", models.SET_NULL, null=True, blank=True)

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return self.title

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def students(self) -> models.QuerySet["Membership"]:
        """With those who have left."""
        return self.members.filter(role=Role.STUDENT)

    def url(self, page: str = "course", *args: object) -> str:
        return reverse(page, args=[self.slug, *args])

    def name_of(self, user: int | None) -> str:
        """Each course has its own names for its members, so an archive keeps them."""
        return self._names.get(user, "")

    @cached_property
    def _names(self) -> dict[int | None, str]:
        rows = self.members.values_list("user", "name", "roster_login", "user__username")
        return {user: name or listed or login for user, name, listed, login in rows}


class Role(models.TextChoices):
    """In order: each role may do all that the earlier ones may."""

    STUDENT = "student", gettext_lazy("Student")
    ASSISTANT = "assistant", gettext_lazy("Assistant")
    INSTRUCTOR = "instructor", gettext_lazy("Instructor")


class Source(models.TextChoices):
    """Where a fact about a member came from."""

    HAND = "hand", gettext_lazy("set by hand")
    FILE = "file", gettext_lazy("from a roster file")
    PLATFORM = "platform", gettext_lazy("from the learning platform")
    UPGRADE = "upgrade", gettext_lazy("set in Sokol before an upgrade")


class Group(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="groups")
    name = models.CharField(max_length=100)

    class Meta:
        ordering = ("name",)
        constraints = (models.UniqueConstraint(fields=("course", "name"), name="one_group_name"),)

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    """A person as one course knows them. Only `courses.members.enrol` changes those facts."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    name = models.CharField(max_length=200, blank=True)
    email = models.EmailField(blank=True)
    # The account has another login if this one was taken by someone else.
    roster_login = models.CharField(max_length=150, blank=True)
    role = models.CharField(max_length=10, choices=Role, default=Role.STUDENT)
    # Those that a student is in, or that an assistant looks after.
    groups = models.ManyToManyField(Group, related_name="members", blank=True)
    active = models.BooleanField(default=True)  # someone who left keeps their work and grades
    # The password may be known to someone with no right to this place, so it opens nothing here.
    needs_link = models.BooleanField(default=False)
    sources = models.JSONField(default=dict)  # a Source for each fact that somebody has stated
    shows_name = models.BooleanField(default=False)  # in standings; the student alone sets this

    class Meta:
        constraints = (models.UniqueConstraint(fields=("course", "user"), name="one_membership"),)

    def __str__(self) -> str:
        return self.name or self.login

    @property
    def login(self) -> str:
        return self.roster_login or self.user.username

    def has_role(self, least: Role) -> bool:
        return Role.values.index(self.role) >= Role.values.index(least)

    @property
    def is_instructor(self) -> bool:
        return self.has_role(Role.INSTRUCTOR)

    @property
    def is_staff(self) -> bool:
        return self.has_role(Role.ASSISTANT)

    @cached_property
    def group_names(self) -> list[str]:
        return [group.name for group in self.groups.all()]


class Change(models.Model):
    """Who changed a grade, a deadline or a role, and when. Rows are only ever added."""

    class Kind(models.TextChoices):
        GRADE = "grade", gettext_lazy("Grade")
        OPENS = "opens", gettext_lazy("Opening time")
        DEADLINE = "deadline", gettext_lazy("Deadline")
        GROUP_DEADLINE = "group_deadline", gettext_lazy("Group's deadline")
        EXTENSION = "extension", gettext_lazy("Extension of a deadline")
        LATE_PENALTY = "late_penalty", gettext_lazy("Late penalty")
        WEIGHT = "weight", gettext_lazy("Weight")
        PARTIAL = "partial", gettext_lazy("Points for each case")
        FINAL_TEST = "final_test", gettext_lazy("Final test")
        FINAL_CHOICE = "final_choice", gettext_lazy("Submission for the final test")
        FULL_MARKS = "full_marks_at", gettext_lazy("Score for full marks")
        MARK = "mark", gettext_lazy("Grade set by hand")
        VOID = "void", gettext_lazy("Void submission")
        COMMENT = "comment", gettext_lazy("Comment")
        DISMISSAL = "dismissal", gettext_lazy("Dismissed flag")
        COLUMN = "column", gettext_lazy("Column marked by hand")
        EDITORIAL = "editorial_released", gettext_lazy("Editorial released")
        HANDOUT = "handout_released", gettext_lazy("Handout released")
        LIBRARIES = "libraries", gettext_lazy("Libraries")
        NAMES_SHOWN = "names_shown", gettext_lazy("Names in the standings")
        GALLERY_OPEN = "gallery_open", gettext_lazy("Gallery opened")
        ASSIGNMENT = "assignment", gettext_lazy("Assignment")
        NAME = "name", gettext_lazy("Full name")
        EMAIL = "email", gettext_lazy("Email")
        ROSTER_LOGIN = "roster_login", gettext_lazy("Login")
        ROLE = "role", gettext_lazy("Role")
        GROUPS = "groups", gettext_lazy("Groups")
        ACTIVE = "active", gettext_lazy("In the course")
        LINK = "link", gettext_lazy("Sign-in link")
        REJUDGE = "rejudge", gettext_lazy("Rejudging")
        RESCORE = "rescore", gettext_lazy("Rescoring")
        RETRY = "retry", gettext_lazy("Retry of judge errors")
        TIME_ZONE = "time_zone", gettext_lazy("Time zone")
        CLOCK_DAYS = "clock_days", gettext_lazy("Late days by the course's clock")
        NEW_RULE = "new_rule", gettext_lazy("Today's rules applied")
        SUBMISSION = "submission", gettext_lazy("Submission")
        PLATFORM = "platform", gettext_lazy("Learning platform")
        ARCHIVE = "archive", gettext_lazy("Archiving")

    course = models.ForeignKey(Course, models.CASCADE, related_name="changes")
    created = models.DateTimeField(default=timezone.now)
    # Null for the server's operator and for a learning platform.
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=30)
    person = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    subject = models.CharField(max_length=400, blank=True)  # such as a problem's name
    before = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    after = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    cause = models.CharField(max_length=30, blank=True)  # of a grade: the Kind that moved it
    reason = models.TextField(blank=True)  # in the actor's own words

    class Meta:
        ordering = ("-id",)
