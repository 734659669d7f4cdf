"""Students' programs: submitted, tried, or still being written."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from checker.web.models.accounts import User
from checker.web.models.problems import Package, Problem


class SentProgram(models.Model):
    """Sentences for people are stored as objects by language."""

    filename = models.CharField(max_length=100)
    source = models.BinaryField()  # as `pack` made it; empty in a submission that has `files`
    entry = models.TextField(blank=True)  # the file that starts the program, once that is known
    entry_note = models.JSONField(null=True)  # how it was chosen, if there was a choice
    unread = models.JSONField(default=list)  # as in Submitted
    language = models.CharField(max_length=20, blank=True)  # its code, if the student named one
    picture_language = models.CharField(max_length=10, default="en")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class Submission(SentProgram):
    student = models.ForeignKey(User, models.PROTECT, related_name="submissions")
    problem = models.ForeignKey(Problem, models.PROTECT, related_name="submissions")
    key = models.CharField(max_length=64, blank=True)  # the client's, to make resending harmless
    digest = models.CharField(max_length=64, blank=True, db_index=True)  # equal programs share it
    left_out = models.JSONField(default=list)  # sentences on the files that were not kept

    class Meta:
        ordering = ("-id",)
        indexes = (
            models.Index(fields=("student", "created")),
            models.Index(fields=("problem", "student", "created")),  # all that grades read
        )


class Content(models.Model):
    """A file's bytes, compressed, and stored once however many submissions have them."""

    sha256 = models.CharField(max_length=64, primary_key=True)
    size = models.IntegerField()
    data = models.BinaryField()


class SubmissionFile(models.Model):
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="files")
    path = models.TextField()
    content = models.ForeignKey(Content, models.PROTECT, related_name="+")
    as_sent = models.BooleanField()  # or else as it is judged, such as a notebook's script

    class Meta:
        ordering = ("id",)


class Trial(SentProgram):
    """A run on cases that the student can see anyway. It earns nothing, and is not kept long."""

    class Cases(models.TextChoices):
        SAMPLES = "samples", gettext_lazy("The samples")
        OPEN = "open", gettext_lazy("The open cases")
        OWN = "own", gettext_lazy("My own input")

    student = models.ForeignKey(User, models.CASCADE, related_name="trials")
    package = models.ForeignKey(Package, models.CASCADE, related_name="trials")
    cases = models.CharField(max_length=10, choices=Cases)
    input = models.BinaryField(default=b"")
    data = models.BinaryField(null=True)  # the packed Result, once it has run
    seconds = models.FloatField(default=0)  # that it took
    # Set if the server started it, to give a submission in a long queue an early result.
    submission = models.OneToOneField(Submission, models.CASCADE, null=True)

    class Meta:
        ordering = ("-id",)


class Draft(models.Model):
    """What a student last had in the editor, on whichever computer."""

    student = models.ForeignKey(User, models.CASCADE, related_name="drafts")
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="drafts")
    code = models.TextField()
    language = models.CharField(max_length=20)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("student", "problem"), name="one_draft"),)
