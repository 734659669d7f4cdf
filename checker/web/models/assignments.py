"""What is set, and by when."""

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
    editorial_released = models.BooleanField(default=False)

    class Meta:
        ordering = ("assignment__opens", "assignment_id", "id")

    def __str__(self) -> str:
        return self.problem.name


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

    class Meta:
        constraints = (models.UniqueConstraint(fields=("task", "student"), name="one_extension"),)
