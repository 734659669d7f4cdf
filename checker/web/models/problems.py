"""Problems, and the versions of their packages."""

from django.db import models
from django.utils import timezone

from sandbox.languages import LANGUAGES, Language


class Problem(models.Model):
    name = models.CharField(max_length=100, unique=True)
    live = models.OneToOneField("Package", models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ("name",)

    def __str__(self) -> str:
        return self.name

    def title(self, language: str = "en") -> str:
        titles: dict[str, str] = self.live.titles if self.live else {}
        return titles.get(language) or titles.get("en") or next(iter(titles.values()), self.name)


class Archive(models.Model):
    """A package's zip. Workers fetch it from here, so they need no shared disk."""

    sha256 = models.CharField(max_length=64, primary_key=True)
    data = models.BinaryField()


class Package(models.Model):
    """One version of a problem, with what pages need from it, so that they never unpack it."""

    class State(models.TextChoices):
        CHECKING = "checking"
        REFUSED = "refused"
        VERIFIED = "verified"

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="packages")
    archive = models.ForeignKey(Archive, models.PROTECT)
    origin = models.CharField(max_length=300)
    salt = models.CharField(max_length=64, blank=True)  # set: its secret cases are made anew
    created = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=10, choices=State, default=State.CHECKING)
    report = models.TextField(blank=True)

    titles = models.JSONField(default=dict)
    hints = models.JSONField(default=dict)  # each hint's translations, by its English text
    languages = models.JSONField(default=list)  # the format's codes
    scoring = models.BooleanField(default=False)
    time_limit_s = models.FloatField(null=True)
    memory_mib = models.IntegerField(default=0)
    code_kib = models.IntegerField(default=0)
    case_count = models.IntegerField(default=0)
    open_cases = models.JSONField(default=list)  # names of those whose data students may see
    published_cases = models.JSONField(default=list)  # secret ones that ship with Sokol
    can_salt = models.BooleanField(default=False)
    best = models.JSONField(default=dict)  # best known costs that override the package's

    class Meta:
        ordering = ("-id",)

    @property
    def accepted_languages(self) -> list[Language]:
        return [language for language in LANGUAGES if language.code in self.languages]

    @property
    def extensions(self) -> list[str]:
        return [ending for language in self.accepted_languages for ending in language.extensions]


class Statement(models.Model):
    package = models.ForeignKey(Package, models.CASCADE, related_name="statements")
    language = models.CharField(max_length=20)
    html = models.TextField()


class Attachment(models.Model):
    """A file that students may download: a starter program, a sample."""

    package = models.ForeignKey(Package, models.CASCADE, related_name="attachments")
    name = models.CharField(max_length=300)
    data = models.BinaryField()
