"""Outcomes as the database keeps them, with their points and pictures."""

import hashlib
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import TypeVar

from django.db.models import Exists, OuterRef, QuerySet

from checker.course.exports.handins import HandIn
from checker.course.outcome import Judging, Outcome, is_reusable, scored, with_program
from checker.judge.pictures import Picture as Drawing
from checker.judge.points import Scale, find_scale
from checker.judge.result import Verdict
from checker.message import Message
from checker.package import model
from checker.web.models import (
    FinalResult,
    Image,
    Job,
    Judgement,
    Mark,
    Package,
    Picture,
    Submission,
    Trial,
)
from checker.web.models.results import STORED_FINDING, packed
from checker.web.models.submissions import SentProgram
from checker.web.problems.package_store import problem_of
from checker.web.submissions.files import handin_of, stored_words
from sandbox.pool import Sandbox

DELETED_AT_ONCE = 200

Row = TypeVar("Row", Judgement, FinalResult)


@dataclass(frozen=True)
class Marking:
    """All that turns a result on a package into points."""

    package: Package
    generation: int
    best: Mapping[str, float]

    @property
    def scale(self) -> Scale | None:
        return Scale(**self.package.scale) if self.package.scale else None

    def rescored(self, judgement: Judgement) -> Outcome:
        problem, unread = problem_of(self.package), bool(judgement.submission.unread)
        return scored(problem, judgement.result, self.scale, self.best, unread)

    def judgement(self, submission: int, outcome: Outcome) -> Judgement:
        """Unsaved."""
        result = outcome.result
        first = next(iter(result.findings), None)
        return Judgement(
            submission_id=submission,
            generation=self.generation,
            package=self.package,
            verdict=result.verdict,
            points=outcome.points,
            partial_points=outcome.partial_points,
            stopped_early=bool(result.cases and result.skipped),
            mistake=first and STORED_FINDING.dump_python(first, mode="json"),
            data=packed(result),
        )


def ensure_scale(package: Package, box: Sandbox) -> None:
    """A package from release 0.1.0 has none yet. Raises InputError if none can be found."""
    if package.scale is None:
        package.scale = asdict(find_scale(problem_of(package), box))
        package.save(update_fields=["scale"])


def with_stored_entry(judging: Judging, sent: Submission | Trial) -> HandIn:
    """Its hand-in, with the program. The entry point is chosen once, for all equal programs."""
    alike: QuerySet[SentProgram] = type(sent).objects.filter(pk=sent.pk)
    if isinstance(sent, Submission) and sent.digest:
        alike = Submission.objects.filter(problem=sent.problem_id, digest=sent.digest)
    known = alike.exclude(entry="").order_by("pk").values_list("entry", "entry_note")
    if not sent.entry:
        if not known.exists():
            handin = with_program(judging, handin_of(sent))
            if not (handin.program and handin.submitted):
                return handin
            note = (
                stored_words(Message.of(lambda: handin.entry_note)) if handin.entry_note else None
            )
            if alike.filter(entry="").update(entry=handin.submitted.entry, entry_note=note):
                return handin
        sent.entry, sent.entry_note = known[0]
        sent.save(update_fields=["entry", "entry_note"])
    return with_program(judging, handin_of(sent))


def first_reusable(problem: model.Problem, rows: QuerySet[Row]) -> Row | None:
    """Of equal programs' results. The oldest is of a run, and names only its own file."""
    return next(
        (r for r in rows.order_by("pk").iterator(5) if is_reusable(problem, r.result)), None
    )


def ungraded(submissions: QuerySet[Submission]) -> QuerySet[Submission]:
    """Those of them that got no grade, where nothing else gives the student one for the problem."""
    judged = Judgement.objects.in_force().filter(submission__void=None)
    student, problem = OuterRef("student"), OuterRef("problem")
    graded = judged.filter(submission__student=student, submission__problem=problem)
    return submissions.filter(
        ~Exists(graded.exclude(points=None)),
        ~Exists(Job.objects.filter(submission=OuterRef("pk"), rejudge=None)),  # it runs again
        ~Exists(Mark.objects.filter(student=student, problem=problem)),
        judgements__in=judged.filter(points=None).exclude(verdict=Verdict.JE),
    )


@dataclass(frozen=True)
class Drawn:
    """Pictures that belong to no result yet. Most look alike, so each image is stored once."""

    pictures: Sequence[Picture] = ()
    images: Sequence[Image] = ()  # those that may be new

    @classmethod
    def of(cls, drawn: Sequence[Drawing]) -> "Drawn":
        images = [
            Image(hashlib.sha256(p.data).hexdigest(), zlib.compress(p.data, 9)) for p in drawn
        ]
        rows = (
            Picture(case=p.case, name=p.name, image=i) for p, i in zip(drawn, images, strict=True)
        )
        return cls(list(rows), images)

    def store(self, **owner: Judgement | Trial) -> None:
        Image.objects.bulk_create(self.images, ignore_conflicts=True)
        Picture.objects.bulk_create(
            Picture(case=each.case, name=each.name, image_id=each.image_id, **owner)
            for each in self.pictures
        )


def image_bytes(picture: Picture) -> bytes:
    return zlib.decompress(picture.image.data)


def delete_with_pictures(owners: QuerySet[Judgement] | QuerySet[Trial]) -> int:
    """Deletes a batch of them, with the images that nothing else shows. Returns its size."""
    batch = owners.model._default_manager.filter(
        pk__in=list(owners.values_list("pk", flat=True)[:DELETED_AT_ONCE])
    )
    images = set(batch.values_list("pictures__image", flat=True))
    deleted = batch.only("pk").delete()[0]
    Image.objects.filter(pk__in=images, pictures=None).only("pk").delete()
    return deleted
