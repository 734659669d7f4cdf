"""No page asks the database more often for a larger class."""

import pytest
from django.core.cache import cache
from django.db import connection, reset_queries
from django.test.utils import CaptureQueriesContext

from checker.web.copies.models import CopyReport
from checker.web.lti.failures import Cause
from checker.web.lti.models import Account, Column, Delivery, Enrolment
from checker.web.models import (
    Change,
    Comment,
    Extension,
    FinalEntry,
    Group,
    HandColumn,
    Job,
    Judgement,
    Mark,
    Membership,
    Review,
    Submission,
    Task,
    User,
)
from tests.web.course import exported
from tests.web.test_grades import DUE
from tests.web.test_routes import WHO_MAY, ids  # noqa: F401

VIEWS = [
    "~/standings/pick/?hall",
    "~/standings/pick/?term",
    "~/submissions/?q=s&late=on",
    "~/teach/review/pick/?show=unreviewed",
]


@pytest.mark.long
def test_no_pages_count_grows_from_200_students_to_2000(course, ids, teacher, helper, ann):  # noqa: F811
    teacher.post(
        f"/teach/packages/{Task.objects.get(problem__name='pick').problem.live_id}/rejudge"
    )
    Task.objects.update(gallery_open=True)
    routes = [route for group, _who in WHO_MAY for route in group if "POST" not in route] + VIEWS
    routes += [route.replace("/sum/", "/pick/") for route in routes]
    pages = sorted({route.replace("~", "/courses/course").format(**ids) for route in routes})
    counts = []
    for numbers in (range(200), range(200, 2000)):
        add_students(course, numbers)
        assert float(exported(teacher)[f"s{numbers[-1]}"]["pick"]) == 50
        people = (teacher, helper, ann)
        counts.append({(who.user, page): queries(who, page) for who in people for page in pages})
    few, many = counts
    assert {key: (few[key], many[key]) for key in few if many[key] > few[key]} == {}


def add_students(course, numbers):
    """Each with something of every kind that a page may list."""
    tasks, result = list(Task.objects.all()), Judgement.objects.earliest("pk").data
    students = User.objects.bulk_create(User(username=f"s{n}", password="!") for n in numbers)
    Group.objects.get(name="A").members.add(
        *Membership.objects.bulk_create(Membership(course=course, user=s) for s in students)
    )
    pairs = [(student, task) for student in students for task in tasks]
    submissions = Submission.objects.bulk_create(
        Submission(student=student, problem=task.problem, source=b"pass") for student, task in pairs
    )
    Judgement.objects.bulk_create(
        Judgement(submission=s, package=s.problem.live, generation=n, points=50 + n, data=result)
        for s in submissions
        for n in (0, 1)
    )
    Extension.objects.bulk_create(Extension(student=s, task=t, deadline=DUE) for s, t in pairs)
    defence = HandColumn.objects.get()
    Mark.objects.bulk_create(Mark(student=s, column=defence, points=50) for s in students)
    Comment.objects.bulk_create(Comment(submission=s, line=1) for s in submissions)
    Review.objects.bulk_create(Review(submission=s) for s in submissions[::3])
    FinalEntry.objects.bulk_create(
        FinalEntry(student=s.student, problem=s.problem, entered=s) for s in submissions
    )
    report = CopyReport.objects.get()
    report.links += [[s.pk, "a.py", 1, False] for s in submissions[:: 10 * len(tasks)]]
    report.save()
    Change.objects.bulk_create(Change(course=course, kind="link", person=s) for s in students)
    column = Column.objects.get()
    link = column.connection
    accounts = Account.objects.bulk_create(
        Account(platform=link.platform, subject=s.username, user=s) for s in students
    )
    Enrolment.objects.bulk_create(
        Enrolment(connection=link, account=a, role="student") for a in accounts
    )
    Delivery.objects.bulk_create(
        Delivery(column=column, account=a, failures=1, cause=Cause.UNREACHABLE) for a in accounts
    )


def queries(person, page):
    """With nothing cached and nothing queued, since either saves a page some work."""
    cache.clear()
    Job.objects.all().delete()
    reset_queries()
    with CaptureQueriesContext(connection) as captured:
        response = person.get(page)
        assert response.status_code < 500, page
        response.getvalue()  # a download reads as it streams
    return len(captured)
