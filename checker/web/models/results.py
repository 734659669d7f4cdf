"""Results, their pictures, and the previews that may replace them."""

import zlib
from typing import Annotated, Any, ClassVar

from django.db import models
from django.utils import timezone
from pydantic import BeforeValidator, TypeAdapter

from checker.findings import Finding
from checker.judge.result import Result
from checker.web.models.problems import Package, Problem
from checker.web.models.submissions import Submission, Trial


def _with_findings(stored: dict[str, Any]) -> dict[str, Any]:
    """Releases 0.1.0 and 0.2.0 stored sentences: the package's `hints`, and Sokol's `advice`."""
    findings = [
        {"code": code, "values": {"text": text}}
        for key, code in (("hints", "known_mistake"), ("advice", "earlier_hint"))
        for text in stored.get(key, ())
    ]
    return {"findings": findings} | stored


_RESULT: TypeAdapter[Result] = TypeAdapter(Annotated[Result, BeforeValidator(_with_findings)])
STORED_FINDING = TypeAdapter(Finding)


def packed(result: Result) -> bytes:
    return zlib.compress(_RESULT.dump_json(result))


def unpacked(data: bytes | memoryview) -> Result:
    return _RESULT.validate_json(zlib.decompress(data))


class Rejudge(models.Model):
    """A new generation of results for a problem, which nobody's grade uses until it is applied.

    Its id is the generation's number, so the row stays after it is closed.
    """

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="rejudges")
    package = models.ForeignKey(Package, models.CASCADE)
    runs = models.BooleanField(default=True)  # False: stored results are only scored again
    best = models.JSONField(default=dict)  # the package's best known costs, once it is applied
    reached = models.BigIntegerField(default=0)  # the last submission that has been taken in
    open = models.BooleanField(default=True)
    failure = models.TextField(blank=True)  # why it could not be prepared

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("problem",), condition=models.Q(open=True), name="one_open_rejudge"
            ),
        )

    def package_as_applied(self) -> Package:
        """A version that runs nothing again takes over the live one's final test."""
        package = Package.objects.get(pk=self.package_id)
        if not self.runs and self.problem.live:
            package.final_set_id = self.problem.live.final_set_id
        return package


class Judgements(models.Manager["Judgement"]):
    def in_force(self) -> models.QuerySet["Judgement"]:
        return self.filter(generation=models.F("submission__problem__generation"))


class Judgement(models.Model):
    """A submission's result in one generation. The problem says which generation is in force."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="judgements")
    generation = models.BigIntegerField(default=0)
    package = models.ForeignKey(Package, models.PROTECT)
    created = models.DateTimeField(default=timezone.now)
    verdict = models.CharField(max_length=3, db_index=True)
    # Under either rule, so that a task can change its rule. Null means no grade.
    points = models.FloatField(null=True)
    partial_points = models.FloatField(null=True)
    stopped_early = models.BooleanField(default=False)  # after three time-outs
    mistake = models.JSONField(null=True)  # its first finding, as STORED_FINDING has it
    seconds = models.FloatField(null=True)  # for which it held a slot; null if nothing ran
    data = models.BinaryField()  # the packed Result, with its secrets and raw costs

    objects: ClassVar[Judgements] = Judgements()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("submission", "generation"), name="one_judgement"),
        )

    @property
    def result(self) -> Result:
        return unpacked(self.data)


class Image(models.Model):
    """A picture's bytes, compressed, and stored once however many results show them."""

    sha256 = models.CharField(max_length=64, primary_key=True)
    data = models.BinaryField()


class Picture(models.Model):
    """Drawn only for cases that students may see."""

    judgement = models.ForeignKey(Judgement, models.CASCADE, null=True, related_name="pictures")
    trial = models.ForeignKey(Trial, models.CASCADE, null=True, related_name="pictures")
    case = models.CharField(max_length=300)
    name = models.CharField(max_length=300)
    image = models.ForeignKey(Image, models.PROTECT, related_name="pictures")

    class Meta:
        ordering = ("id",)
