"""Grades and feedback pages as files for Moodle's and Canvas's importers."""

import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.http import FileResponse, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy

from checker.course.rosters.directory import Directory
from checker.course.rosters.roster import Person, Roster, read_roster
from checker.course.rosters.table import Platform
from checker.course.rosters.upload import (
    grades_upload,
    has_teams,
    possible_team_column,
    second_upload_advice,
    write_feedback_zip,
)
from checker.errors import InputError
from checker.judge.pictures import Picture
from checker.judge.points import format_points
from checker.report.feedback import Audience, feedback
from checker.report.html import feedback_page, picture_views
from checker.web.courses.access import course_page, students_for
from checker.web.courses.members import listed
from checker.web.grades.gradebook import (
    GradeItem,
    item_grades,
    items_of,
    notes_on,
    tasks_among,
    weighted_mean,
)
from checker.web.grades.records import Deadlines
from checker.web.grades.rules import Basis, Grades
from checker.web.models import Judgement, Membership, Role, Submission, Task
from checker.web.pages.responses import file_response
from checker.web.problems.package_store import problem_of
from checker.web.submissions.results import image_bytes
from sokol_i18n import _

MOST_NAMES = 20


class ReturnForm(forms.Form):
    work = forms.ChoiceField(label=gettext_lazy("Assignment or problem"))
    file = forms.FileField(label=gettext_lazy("Moodle's grading worksheet or Canvas's gradebook"))
    column = forms.CharField(
        label=gettext_lazy("Canvas's column, if its name differs"), required=False
    )
    skip_missing = forms.BooleanField(
        label=gettext_lazy("Go on without students who are not in the file"), required=False
    )


@course_page(Role.INSTRUCTOR, when_archived=True)
def page(request: HttpRequest, member: Membership) -> HttpResponseBase:
    choices: dict[str, tuple[str, list[GradeItem]]] = {}
    for item in items_of(member.course):
        whole = choices.setdefault(f"assignment-{item.assignment_id}", (item.assignment.title, []))
        whole[1].append(item)
        choices[item.key] = (str(item) if isinstance(item, Task) else item.title, [item])
    form = ReturnForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
    work: Any = form.fields["work"]
    work.choices = [
        (key, title if key.startswith("assignment") else f"· {items[0].title}")
        for key, (title, items) in choices.items()
    ]
    if form.is_valid():
        try:
            return _file(request, member, form.cleaned_data, *choices[form.cleaned_data["work"]])
        except InputError as refusal:
            form.add_error(None, str(refusal))
    return render(
        request, "web/grades/return.html", {"form": form, "advice": second_upload_advice()}
    )


def _file(
    request: HttpRequest,
    member: Membership,
    given: dict[str, Any],
    title: str,
    items: list[GradeItem],
) -> HttpResponseBase:
    roster, grades = read_roster(given["file"].read()), item_grades(items)
    graded = {who for who, _key in grades}
    absent = _sent_nothing(member, items) - graded
    people = _matched(member, roster, graded, absent, given["skip_missing"])
    notes = {people[who]: own for who, own in notes_on(items, grades).items() if who in people}
    if "feedback" not in request.POST:
        points = {
            person: weighted_mean(items, grades, who) or 0.0 for who, person in people.items()
        }
        upload = grades_upload(roster, points, title, given["column"], notes)
        return file_response("grades-upload.csv", upload.data)
    if roster.platform is not Platform.MOODLE or len(items) != 1 or not isinstance(items[0], Task):
        raise InputError(_("Feedback pages need Moodle's grading worksheet, and one problem."))
    if has_teams(roster):
        raise InputError(
            _(
                "This is a team assignment. Moodle takes its feedback by the teams' numbers, which "
                "the worksheet lacks. The grades can still be filled in."
            )
        )
    if (unknown := possible_team_column(roster)) is not None:
        message = _(
            "If the column “{title}” holds teams, Moodle would give the pages to the wrong people. "
            "If it holds something else, delete that column and give the file again."
        )
        raise InputError(message.format(title=unknown))
    file = tempfile.TemporaryFile()  # noqa: SIM115, since the response closes it
    write_feedback_zip(file, _pages(people, grades, notes), title)
    file.seek(0)
    return FileResponse(file, filename="feedback.zip", as_attachment=True)


def _sent_nothing(member: Membership, items: list[GradeItem]) -> set[int]:
    """Students whose every deadline has passed with nothing sent. They get 0, as in `grade`."""
    tasks = tasks_among(items)
    deadlines, now = Deadlines(tasks), timezone.now()
    sent = Submission.objects.filter(problem__in=[task.problem_id for task in tasks])
    students = students_for(member).filter(active=True).exclude(user__in=sent.values("student"))
    return {
        who
        for who in students.values_list("user", flat=True)
        if tasks and all(deadlines.is_late(who, task, now) for task in tasks)
    }


def _matched(
    member: Membership, roster: Roster, graded: set[int], absent: set[int], skip_missing: bool
) -> dict[int, Person]:
    """The row of each of these students, by user id. Two who fit one row get neither."""
    directory, students = Directory(roster), listed(students_for(member))
    found = {
        each.user_id: directory.find(login=each.login, email=each.email, name=each.name)
        for each in students
        if each.user_id in graded or each.user_id in absent
    }
    claims = Counter(found.values())
    people = {who: person for who, person in found.items() if person and claims[person] == 1}
    missing = [
        str(s) for s in students if s.active and s.user_id in graded and s.user_id not in people
    ]
    if missing and not skip_missing:
        message = _(
            "Students with a grade who were not found in the file: {count}. Such as: {names}."
        )
        raise InputError(message.format(count=len(missing), names=", ".join(missing[:MOST_NAMES])))
    return people


def _pages(
    people: Mapping[int, Person], grades: Grades, notes: Mapping[Person, list[str]]
) -> Iterator[tuple[str, str, bytes]]:
    counted = {grade.submission: (who, grade) for (who, _key), grade in grades.items()}
    judgements = Judgement.objects.in_force().filter(submission__in=counted)
    judgements = judgements.select_related("package__problem").prefetch_related("pictures__image")
    for judgement in judgements.iterator(100):
        who, grade = counted[judgement.submission_id]
        if person := people.get(who):
            pictures = [Picture(p.case, p.name, image_bytes(p)) for p in judgement.pictures.all()]
            document = feedback(
                problem_of(judgement.package),
                judgement.result,
                Audience.STUDENT,
                points=grade.points,
                late_penalty=grade.penalty,
                pictures=picture_views(pictures),
            )
            if grade.basis is Basis.FINAL:
                words = _("The final test gave {score}. The cases below are those of the term.")
                document.notes.append(words.format(score=format_points(grade.raw)))
            document.notes += notes.get(person, [])
            html = feedback_page(document, pictures, student=person.name)
            yield person.name, person.platform_id, html.encode()
