"""What is set, and by when."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from checker.web.models.people import User
from checker.web.models.problems import Problem

YEARS = range(2000, 3000)


def _check_year(field: str, moment: datetime | None) -> None:
    """A browser takes 27 as the year 0027, and the calendar's ends cannot be turned into UTC."""
    if moment and moment.year not in YEARS:
        message = f"Give a year from {YEARS[0]} to {YEARS[-1]}, not {moment.year}."
        raise ValidationError({field: message})


class Assignment(models.Model):
    title = models.CharField(max_length=200)
    opens = models.DateTimeField(
        default=timezone.now, help_text="Students see its problems from then on."
    )
    late_penalty = models.PositiveSmallIntegerField(
        "late penalty, % a day",
        default=10,
        validators=[MaxValueValidator(100)],
        help_text="Taken for each day begun after the deadline. 100 makes the deadline hard.",
    )

    class Meta:
        ordering = ("opens", "id")

    def __str__(self) -> str:
        return self.title

    def clean(self) -> None:
        _check_year("opens", self.opens)


class Task(models.Model):
    """A problem as part of an assignment."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="tasks")
    problem = models.OneToOneField(
        Problem,
        models.CASCADE,
        related_name="task",
        error_messages={"unique": "This problem is already in an assignment."},
    )
    deadline = models.DateTimeField(null=True, blank=True)
    weight = models.FloatField(
        default=1, validators=[MinValueValidator(0), MaxValueValidator(1000)]
    )
    partial = models.BooleanField("points for each case", default=False)

    class Meta:
        ordering = ("assignment__opens", "assignment_id", "id")

    def __str__(self) -> str:
        return self.problem.name

    def clean(self) -> None:
        _check_year("deadline", self.deadline)


class Extension(models.Model):
    task = models.ForeignKey(Task, models.CASCADE, related_name="extensions")
    student = models.ForeignKey(User, models.CASCADE, related_name="extensions")
    deadline = models.DateTimeField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("task", "student"), name="one_extension"),)

    def clean(self) -> None:
        _check_year("deadline", self.deadline)
