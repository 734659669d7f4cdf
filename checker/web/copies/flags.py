"""The flags that a search raised, as one member of staff may see them, and their dismissal.

A flag is one student's place in a group of programs. It is dismissed for that student's code, so
whoever else is in the group, or joins it later, has a flag of their own.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from checker.course.similarity import wording
from checker.course.similarity.groups import grouped
from checker.course.similarity.model import CopyGroup, Entry, Link, Origin
from checker.errors import InputError
from checker.package.model import Program
from checker.submission.syntax import read_outline
from checker.web.copies.models import CopyReport, Dismissal
from checker.web.courses.access import memberships, students_for
from checker.web.courses.changes import lock, record, refuse_if_archived
from checker.web.models import Change, Membership, Problem, Role, Submission
from checker.web.submissions.files import submitted_of
from sandbox.languages import language_of
from sokol_i18n import _

NO_CODE = Program("", {})


@dataclass(frozen=True)
class Flag:
    group: CopyGroup
    entry: Entry
    submissions: list[int]  # the student's that are in the group; the entry is the earliest
    dismissed: bool

    @property
    def similar_to(self) -> str:
        return wording.similar_to(self.group, self.entry)

    @property
    def standing(self) -> str:
        return wording.standing(self.group, self.entry)


def flags_by_group(member: Membership, report: CopyReport) -> list[list[Flag]]:
    """Those of the member's own students. The entries' programs are empty."""
    own = set(students_for(member).values_list("user", flat=True))
    entries, dismissed = _entries(member, report, own), _dismissed([report])
    links = [
        Link(entries[a], entries[b], *rest)
        for a, b, *rest in report.links
        if {a, b} <= entries.keys()
    ]
    found = (list(_flags(group, own, dismissed)) for group in grouped(links))
    return [flags for flags in found if flags]


def flags_of(member: Membership, problem: Problem, student: int) -> list[Flag]:
    report = CopyReport.objects.filter(problem=problem).first()
    groups = flags_by_group(member, report) if report else []
    return [flag for flags in groups for flag in flags if flag.entry.author == student]


def flagged_students(problems: Collection[int]) -> set[tuple[int, int]]:
    """A problem's id and a user's, for each flag that is not dismissed."""
    reports = list(CopyReport.objects.filter(problem__in=problems))
    standing = {pk for report in reports for pk in report.submissions} - _dismissed(reports)
    found = Submission.objects.filter(pk__in=standing, problem__in=problems)
    return set(found.values_list("problem", "student"))


def flagged_count(member: Membership) -> int:
    """How many of the member's own students have one."""
    flagged = flagged_students(list(member.course.problems.values_list("pk", flat=True)))
    own = students_for(member).values_list("user", flat=True)
    return len({student for _problem, student in flagged}.intersection(own))


def _entries(member: Membership, report: CopyReport, own: set[int]) -> dict[int | str, Entry]:
    """By what the report's links call them, with only the names that the member may know."""
    taught = {m.course_id: m.course for m in memberships(member.user).filter(role=Role.INSTRUCTOR)}
    entries: dict[int | str, Entry] = {}
    found = Submission.objects.filter(pk__in=report.submissions)
    for pk, student, course, sent in found.values_list(
        "pk", "student", "problem__course", "created"
    ):
        origin = Origin.CLASS if course == member.course_id else Origin.OTHER_COURSE
        if origin is Origin.CLASS:
            name = (
                member.course.name_of(student) if student in own else _("another group's student")
            )
        elif course in taught:
            name = f"{taught[course].name_of(student)}, {taught[course]}"
        else:
            name = _("another course")
        entries[pk] = Entry(name, NO_CODE, origin, student, timezone.localtime(sent), key=pk)
    for name in sorted({link[1] for link in report.links if isinstance(link[1], str)}):
        entries[name] = Entry(name, NO_CODE, Origin.PUBLISHED)
    return entries


def _flags(group: CopyGroup, own: set[int], dismissed: set[int]) -> Iterator[Flag]:
    """A student stands once in a group.

    Their programs are merged only now, or one from each of two families would join the families.
    """
    by_author = defaultdict(list)
    for entry in group.members:
        by_author[entry.origin, entry.author or entry.name].append(entry)
    first = {entry: same[0] for same in by_author.values() for entry in same}
    links = (replace(k, entry=first[k.entry], other=first[k.other]) for k in group.links)
    merged = CopyGroup(tuple(same[0] for same in by_author.values()), tuple(links))
    for (origin, author), same in by_author.items():
        if origin is Origin.CLASS and author in own:
            keys = [entry.key for entry in same]
            yield Flag(merged, same[0], keys, dismissed.issuperset(keys))


def _dismissed(reports: Sequence[CopyReport]) -> set[int]:
    """Submissions' ids."""
    rows = Dismissal.objects.filter(submission__problem__in=[each.problem_id for each in reports])
    codes = dict(rows.values_list("submission", "code"))
    known = set(codes.values())
    return {*codes, *(int(pk) for r in reports for pk, code in r.codes.items() if code in known)}


def code_digest(submission: Submission) -> str:
    """Equal for one student's programs that differ only in comments, spacing and files' names."""
    parts = []
    with suppress(InputError):
        for name, source in submitted_of(submission).files.items():
            if language := language_of(name):
                parts.append(read_outline(language, source).digest)
    whose = f"{submission.problem_id} {submission.student_id}".encode()
    return hashlib.sha256(b"".join([whose, *sorted(parts)])).hexdigest()


def set_dismissed(by: Membership, submissions: QuerySet[Submission], *, dismissed: bool) -> None:
    """They are to one problem. An assistant cannot restore what an instructor dismissed."""
    codes = {each: code_digest(each) for each in submissions}
    with transaction.atomic():
        refuse_if_archived(lock(by.course_id))
        held = Dismissal.objects.filter(Q(code__in=codes.values()) | Q(submission__in=list(codes)))
        before = set(held.values_list("submission__student", flat=True))
        if dismissed:
            if by.is_instructor:
                held.filter(by_instructor=False).delete()
            rows = (
                Dismissal(
                    submission=each, code=code, author=by.user, by_instructor=by.is_instructor
                )
                for each, code in codes.items()
            )
            Dismissal.objects.bulk_create(rows, ignore_conflicts=True)
        elif not by.is_instructor and held.filter(by_instructor=True).exists():
            raise InputError(_("An instructor decided this, so only an instructor can change it."))
        else:
            held.delete()
        for student, problem in {each.student_id: each.problem for each in codes}.items():
            if (was := student in before) != dismissed:
                kind = Change.Kind.DISMISSAL
                record(by.course, by.user, kind, was, dismissed, subject=problem, person=student)
