"""What is set, and by when."""

from functools import cached_property

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from checker.web.models.accounts import User
from checker.web.models.courses import Course, Group
from checker.web.models.problems import Problem


class Assignment(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="assignments")
    title = models.CharField(max_length=200)
    opens = models.DateTimeField(default=timezone.now)
    # In percent, for each day begun after the deadline.
    late_penalty = models.PositiveSmallIntegerField(default=10, validators=[MaxValueValidator(100)])
    # The names of those that its programs may import. Null: all that each problem allows.
    libraries = models.JSONField(null=True, blank=True)

    class Meta:
        ordering = ("opens", "id")

    def __str__(self) -> str:
        return self.title


class Task(models.Model):
    """A problem as part of an assignment."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="tasks")
    problem = models.OneToOneField(Problem, models.CASCADE, related_name="task")
    deadline = models.DateTimeField(null=True, blank=True)
    weight = models.FloatField(
        default=1, validators=[MinValueValidator(0), MaxValueValidator(1000)]
    )
    partial = models.BooleanField(default=False)  # an exact problem gives points for each case
    final_test = models.BooleanField(default=True)  # if its package can have one
    full_marks_at = models.FloatField(  # the score that earns 100 points
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(100)]
    )
    editorial_released = models.BooleanField(default=False)
    handout_released = models.BooleanField(default=False)  # a bundled problem's needs no release
    names_shown = models.BooleanField(default=False)  # in its standings, in place of pseudonyms
    gallery_open = models.BooleanField(default=False)  # even before the deadline

    class Meta:
        ordering = ("assignment__opens", "assignment_id", "id")

    def __str__(self) -> str:
        """As files and the API name it. Pages show its title."""
        return self.problem.name

    @property
    def title(self) -> str:
        return self.problem.title()

    @cached_property
    def key(self) -> str:
        return f"task-{self.pk}"

    @property
    def has_final_test(self) -> bool:
        live = self.problem.live
        return self.final_test and live is not None and live.can_have_final_test


class HandColumn(models.Model):
    """A part of an assignment that staff mark by hand, such as an oral defence."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="columns")
    title = models.CharField(max_length=100)
    out_of = models.FloatField(
        default=100, validators=[MinValueValidator(1), MaxValueValidator(1000)]
    )
    weight = models.FloatField(
        default=1, validators=[MinValueValidator(0), MaxValueValidator(1000)]
    )

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        """It differs from every problem's name, and from other assignments' columns."""
        return f"{self.assignment}: {self.title}"

    @cached_property
    def key(self) -> str:
        return f"column-{self.pk}"


class GroupDeadline(models.Model):
    """Replaces the task's deadline for a group, with an earlier one or a later one."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="group_deadlines")
    group = models.ForeignKey(Group, models.CASCADE, related_name="deadlines")
    deadline = models.DateTimeField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("task", "group"), name="one_group_deadline"),
        )


class Extension(models.Model):
    task = models.ForeignKey(Task, models.CASCADE, related_name="extensions")
    student = models.ForeignKey(User, models.CASCADE, related_name="extensions")
    deadline = models.DateTimeField()
    by_instructor = models.BooleanField(default=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("task", "student"), name="one_extension"),)
