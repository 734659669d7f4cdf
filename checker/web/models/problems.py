"""Problems, and the versions of their packages."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from checker.package.read import translated
from checker.web.models.courses import Course
from sandbox.languages import LANGUAGES, Language
from sokol_i18n import language


class Problem(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="problems")
    name = models.CharField(max_length=100)
    live = models.OneToOneField("Package", models.SET_NULL, null=True, related_name="+")
    generation = models.BigIntegerField(default=0)  # of the judgements that are in force
    usual_seconds = models.FloatField(null=True)  # that judging one submission takes in one slot

    class Meta:
        ordering = ("name",)
        constraints = (models.UniqueConstraint(fields=("course", "name"), name="one_problem_name"),)

    def __str__(self) -> str:
        return self.name

    def title(self, code: str = "") -> str:
        package = self.live or self.packages.first()
        return translated(package.titles if package else {}, code or language()) or self.name


class Archive(models.Model):
    """A package's zip. Workers fetch it from here, so they need no shared disk."""

    sha256 = models.CharField(max_length=64, primary_key=True)
    data = models.BinaryField()


class Package(models.Model):
    """One version of a problem, with the facts that lists of problems show."""

    class State(models.TextChoices):
        CHECKING = "checking", gettext_lazy("being verified")
        REFUSED = "refused", gettext_lazy("refused")
        VERIFIED = "verified", gettext_lazy("verified")

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="packages")
    archive = models.ForeignKey(Archive, models.PROTECT)  # as it is judged on
    # As it was uploaded, if it has been given private cases since.
    uploaded = models.ForeignKey(Archive, models.PROTECT, null=True, related_name="+")
    origin = models.CharField(max_length=300)
    salt = models.CharField(max_length=64, blank=True)  # of its private cases, if it has them
    created = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=10, choices=State, default=State.CHECKING)
    report = models.TextField(blank=True)
    report_language = models.CharField(max_length=10, default="en")

    titles = models.JSONField(default=dict)
    languages = models.JSONField(default=list)  # the format's codes
    # The assignment's list, which narrows the package's own. Another list is another version.
    libraries = models.JSONField(null=True)
    scoring = models.BooleanField(default=False)
    time_limit_s = models.FloatField(null=True)
    memory_mib = models.IntegerField(default=0)
    code_kib = models.IntegerField(default=0)
    case_count = models.IntegerField(default=0)
    published_cases = models.JSONField(default=list)  # graded ones that ship with Sokol
    can_salt = models.BooleanField(default=False)
    best = models.JSONField(default=dict)  # best known costs that override the package's
    scale = models.JSONField(null=True)  # from scores to points; null until a worker has found it
    final_set = models.ForeignKey("FinalSet", models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ("-id",)

    @property
    def can_have_final_test(self) -> bool:
        return self.scoring and self.can_salt

    @property
    def accepted_languages(self) -> list[Language]:
        return [each for each in LANGUAGES if each.is_named_in(self.languages)]

    @property
    def extensions(self) -> list[str]:
        endings = (ending for each in self.accepted_languages for ending in each.extensions)
        return list(dict.fromkeys(endings))


class Attachment(models.Model):
    """A file that students may download: a starter program, a sample, an open case."""

    package = models.ForeignKey(Package, models.CASCADE, related_name="attachments")
    name = models.CharField(max_length=300)
    data = models.BinaryField()
