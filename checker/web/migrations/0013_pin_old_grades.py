"""Pins each grade that an earlier release's rule gave, and recovers the rank behind each decision.

Release 0.1.0 counted late days in periods of 24 hours, took raw scores for points, and rescored
every package linearly. Release 0.2.0 kept those rules where grades depended on them, and let late
work take a final test only if nothing had come in time. No grade changes, and nothing is queued.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations
from django.db.models import F, Max

from checker.web.grades.rules import Attempt, Basis, Grade, Record, differ, outcome

Rows = Callable[[str], Any]


def forwards(apps: Any, editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model("web", name)._default_manager.using(editor.connection.alias)

    for course in rows("Course").all():
        _recover_ranks(rows, course)
    rows("FinalEntry").filter(allowed=True).update(
        instructors_choice=F("students_choice"), students_choice=None
    )
    for problem in rows("Problem").exclude(live=None).select_related("live", "course"):
        _pin(rows, problem)
    # New work must not be scored by the wrong rule, and the job that looked for it is gone.
    rows("Package").filter(wrongly_linear=True).update(best={})
    rows("Job").filter(kind="own rule").delete()


def _recover_ranks(rows: Rows, course: Any) -> None:
    """A decision is an assistant's only if the record shows that. Any other stays protected."""
    changes = rows("Change").filter(course=course).order_by("pk")
    roles = dict(rows("Membership").filter(course=course).values_list("user", "role"))
    former = defaultdict(list)
    for person, until, role in changes.filter(kind="role").values_list(
        "person", "created", "before"
    ):
        former[person].append((until, role))

    def by_assistant(author: int | None, made: datetime) -> bool:
        role_now = roles.get(author)
        role_then = next((role for until, role in former[author] if until > made), role_now)
        return bool(role_then == "assistant" and role_now != "instructor")

    for table in (
        rows("Mark").filter(problem__course=course),
        rows("Mark").filter(column__assignment__course=course),
        rows("Void").filter(submission__problem__course=course),
        rows("Comment").filter(submission__problem__course=course),
    ):
        for pk, author, made in list(table.values_list("pk", "author", "created")):
            if by_assistant(author, made):
                table.filter(pk=pk).update(by_instructor=False)
    last = {
        (c.kind, c.person_id, c.subject): c for c in changes.filter(kind__in=("extension", "void"))
    }
    extensions = rows("Extension").filter(task__problem__course=course)
    for pk, student, name in list(extensions.values_list("pk", "student", "task__problem__name")):
        change = last.get(("extension", student, name))
        if change and by_assistant(change.actor_id, change.created):
            extensions.filter(pk=pk).update(by_instructor=False)
    for (kind, _person, subject), change in last.items():
        if (
            kind == "void"
            and not change.after
            and not by_assistant(change.actor_id, change.created)
        ):
            rows("Reinstatement").create(submission_id=int(subject.rpartition("#")[2]))


def _pin(rows: Rows, problem: Any) -> None:
    live, entries = problem.live, rows("FinalEntry").filter(problem=problem)
    in_doubt = rows("Job").filter(kind="own rule", package=live).exists()
    awaits = "rejudge" if live.wrongly_linear or in_doubt else "rescore" if live.old_points else ""
    if awaits == "rejudge":  # with no digest, its results serve for no program that runs later
        rows("Submission").filter(problem=problem).update(digest="")
    task = rows("Task").filter(problem=problem).select_related("assignment").first()
    stored = {entry.student_id: entry for entry in entries}
    first_unjudged = _first_unjudged(rows, problem)
    for student, record in _records(rows, problem, task):
        last, entry = max(a.submission for a in record.attempts), stored.get(student)
        entered = None
        if entry:
            record = replace(
                record,
                students_choice=entry.students_choice_id,
                instructors_choice=entry.instructors_choice_id,
            )
            usable = (a for a in record.attempts if not a.void)
            entered = next((a for a in usable if a.submission == entry.entered_id), None)
        if entry and entered:
            in_time = [a.submission for a in record.attempts if not record.is_late(a.sent)]
            entries.filter(pk=entry.pk).update(
                closed=entry.deadline + timedelta(seconds=1),
                seen=max([min(last, first_unjudged.get(student, last + 1) - 1), *in_time]),
                binding=True,
            )
            entered = entered if entry.deadline == record.deadline else None
        by_old_days = replace(record, zone=UTC) if problem.course.days_of_24_hours else record
        old = _old_grade(by_old_days, entered) if task else None
        if awaits or (task and _would_move(record, entered, old)):
            rows("Pin").create(
                student_id=student,
                problem=problem,
                grade=old and asdict(old),
                last_submission=last,
                awaits=awaits,
            )


def _would_move(record: Record, entered: Attempt | None, old: Grade | None) -> bool:
    """Also if the points stay for now, but another submission would run."""
    if entered and not record.is_late(entered.sent):  # it keeps its place among the work in time
        record = replace(record, students_choice=entered.submission)
    _grade, new, entrant = outcome(record)
    if old is None or new is None:
        return old != new
    if entrant is None:
        return differ(old.points, new.points)
    same_points = old.penalty == new.penalty and old.basis in (Basis.PROVISIONAL, Basis.FINAL)
    return old.submission != new.submission or not same_points


def _old_grade(record: Record, entered: Attempt | None) -> Grade | None:
    """By the rules of release 0.2.0."""
    attempts = sorted(record.attempts, key=lambda attempt: attempt.submission)
    void = [Grade(a.submission, 0.0, basis=Basis.VOID) for a in attempts if a.void][-1:]
    graded = (record.grade(a, a.score, Basis.BEST) for a in attempts if not a.void)
    best = sorted(filter(None, graded), key=lambda grade: (-grade.points, -grade.raw))[:1]
    if not record.final_test:
        return next(iter(best + void), None)
    if entered and (score := record.final_scores.get(entered.submission)) is not None:
        return record.grade(entered, score, Basis.FINAL)
    if counted := entered or _old_choice(record, attempts):
        return record.grade(counted, counted.score, Basis.PROVISIONAL)
    return next(iter(void + best), None)


def _old_choice(record: Record, attempts: list[Attempt]) -> Attempt | None:
    for attempt in (attempt for attempt in attempts if not attempt.void):
        own = attempt.submission == record.students_choice and not record.is_late(attempt.sent)
        if own or attempt.submission == record.instructors_choice:
            return attempt
    if in_time := [attempt for attempt in attempts if not record.is_late(attempt.sent)]:
        usable = (attempt for attempt in in_time if not attempt.void)
        return max(usable, key=lambda a: (a.score is not None, a.score or 0), default=None)
    first = next((a for a in attempts if a.score and record.penalty(a.sent) < 100), None)
    return first if first and not first.void else None


def _first_unjudged(rows: Rows, problem: Any) -> dict[int, int]:
    """By student: their first submission that is in the queue or met a judge error."""
    jobs = rows("Job").filter(kind="submission", rejudge=None)
    failed = rows("Judgement").filter(generation=problem.generation, verdict="JE")
    pairs = [
        pair
        for table in (jobs, failed)
        for pair in table.filter(submission__problem=problem).values_list(
            "submission__student", "submission"
        )
    ]
    return dict(sorted(pairs, reverse=True))


def _records(rows: Rows, problem: Any, task: Any) -> Iterator[tuple[int, Record]]:
    judged = rows("Judgement").filter(submission__problem=problem, generation=problem.generation)
    attempts = defaultdict(list)
    for student, *facts, void in judged.order_by(
        "submission__created", "submission_id"
    ).values_list(
        "submission__student",
        "submission",
        "partial_points" if task and task.partial else "points",
        "submission__created",
        "submission__void",
    ):
        attempts[student].append(Attempt(*facts)._replace(void=void is not None))
    if task is None:
        yield from ((student, Record(own)) for student, own in attempts.items())
        return
    of_groups = rows("GroupDeadline").filter(task=task).values_list("group__members__user")
    usual = dict(of_groups.annotate(Max("deadline")))
    extended = dict(rows("Extension").filter(task=task).values_list("student", "deadline"))
    finished = rows("FinalResult").filter(final_set=problem.live.final_set_id or 0, finished=True)
    common = Record(
        late_penalty=task.assignment.late_penalty,
        zone=ZoneInfo(problem.course.time_zone),
        full_marks_at=task.full_marks_at,
        final_test=task.final_test and problem.live.scoring and problem.live.can_salt,
        final_scores=dict(finished.values_list("submission", "points")),
    )
    for student, own in attempts.items():
        due = usual.get(student, task.deadline)
        deadline = due and max(due, extended.get(student, due))
        yield student, replace(common, attempts=own, deadline=deadline)


class Migration(migrations.Migration):
    dependencies = (("web", "0012_ranks_and_pins"),)
    operations = (migrations.RunPython(forwards),)
