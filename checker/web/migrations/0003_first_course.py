"""Makes the one course of release 0.1.0 the server's first. No grade changes."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import migrations
from django.db.models import F, Max

BATCH = 200


def forwards(apps: Any, editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model("web", name)._default_manager.using(editor.connection.alias)

    rows("Node").delete()
    if not (rows("User").exists() or rows("Problem").exists() or rows("Assignment").exists()):
        return
    course = rows("Course").create(slug="course", title="Sokol", time_zone=settings.TIME_ZONE)
    rows("Problem").update(course=course)
    rows("Assignment").update(course=course)
    course.days_of_24_hours = _clocks_changed_while_late(rows, ZoneInfo(course.time_zone))
    course.save()
    _enrol(rows, course)
    _convert_queue(rows, _convert_results(rows))
    for picture in _each(rows("Picture")):
        data = bytes(picture.data)
        image = {"sha256": hashlib.sha256(data).hexdigest()}
        if not rows("Image").filter(**image).exists():
            rows("Image").create(**image, data=zlib.compress(data))
        rows("Picture").filter(pk=picture.pk).update(image=image["sha256"], data=b"")


def _each(table: Any) -> Iterator[Any]:
    """In batches, so that a term's rows are never all in memory, and may change meanwhile."""
    last = 0
    while batch := list(table.filter(pk__gt=last).order_by("pk")[:BATCH]):
        yield from batch
        last = batch[-1].pk


def _enrol(rows: Any, course: Any) -> None:
    for user in rows("User"):
        role = "instructor" if user.is_staff else "student"
        member = rows("Membership").create(
            course=course, user=user, role=role, active=user.is_active
        )
        if user.group:
            member.groups.add(rows("Group").get_or_create(course=course, name=user.group)[0])


def _clocks_changed_while_late(rows: Any, zone: ZoneInfo) -> bool:
    extensions = rows("Extension").values_list("student", "task__problem", "deadline")
    extended = {(student, problem): due for student, problem, due in extensions}
    late = rows("Submission").filter(created__gt=F("problem__task__deadline"))
    for student, problem, created, due in late.values_list(
        "student", "problem", "created", "problem__task__deadline"
    ):
        due = max(due, extended.get((student, problem), due))
        on_the_clock = due.astimezone(zone) - created.astimezone(zone)
        if created > due and on_the_clock.days != (due - created).days:
            return True
    return False


def _convert_results(rows: Any) -> set[int]:
    """Returns the problems on which today's rule for points could give other grades."""
    packages = {package.pk: package for package in rows("Package")}
    ranged = {pk for pk, package in packages.items() if package.scoring and _has_groups(package)}
    moved, sandbox = set(), ""
    for judgement in _each(rows("Judgement")):
        result, package = judgement.old_data, packages[judgement.package_id]
        # Hints now carry their own translations.
        hints = [package.hints.get(text) or {"en": text} for text in result.get("hints", ())]
        advice = result.get("time_advice", "")
        result |= {"hints": hints, "time_advice": package.hints.get(advice, advice)}
        for case in result.get("cases", ()):
            case.pop("trace", None)
        rows("Judgement").filter(pk=judgement.pk).update(
            generation=judgement.rejudge_id or 0,
            data=zlib.compress(json.dumps(result).encode()),
            old_data={},
            stopped_early=bool(result.get("cases") and result.get("skipped")),
            **({"mistake": hints[0]} if hints else {}),
        )
        scored = result.get("score") is not None
        other_scale = scored and (result.get("max_score") != 100 or package.pk in ranged)
        if other_scale or judgement.verdict == "JE":
            moved.add(package.problem_id)
        sandbox = result.get("sandbox") or sandbox
    if sandbox:
        rows("Setting").create(name="sandbox", value=sandbox)
    live = rows("Problem").filter(pk__in=moved).values("live")
    rows("Package").filter(pk__in=live).update(old_points=True)
    return moved


def _has_groups(package: Any) -> bool:
    """A legacy package's testdata.yaml may give a range that does not start at 0."""
    with zipfile.ZipFile(io.BytesIO(package.archive.data)) as archive:
        return any(name.endswith("testdata.yaml") for name in archive.namelist())


def _convert_queue(rows: Any, moved: set[int]) -> None:
    rows("Job").exclude(package=None).update(kind="package")
    for job in rows("Job").filter(package=None, rejudge=None):
        rows("Job").filter(pk=job.pk).update(student=job.submission.student_id)
    newest = rows("Submission").aggregate(newest=Max("pk"))["newest"] or 0
    for rejudge in rows("Rejudge"):
        rejudge.best, rejudge.reached = rejudge.package.best, newest
        if rejudge.problem_id in moved:  # its points are by the old rule, so it starts again
            rows("Judgement").filter(rejudge=rejudge).delete()
            rows("Job").create(kind="preview", rejudge=rejudge, background=True)
            rejudge.reached = 0
        rejudge.save()


class Migration(migrations.Migration):
    dependencies = (("web", "0002_courses"),)
    operations = (migrations.RunPython(forwards),)
