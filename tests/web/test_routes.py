"""Every route, for every role, inside the course and outside it."""

import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve
from django.utils import timezone
from lti_tool.models import LtiRegistration

from checker.web.copies.models import CopyReport
from checker.web.lti.models import Connection
from checker.web.models import (
    Assignment,
    Comment,
    Course,
    Extension,
    Group,
    GroupDeadline,
    HandColumn,
    Package,
    Picture,
    Problem,
    Task,
    Trial,
)
from checker.web.models.submissions import SubmissionFile
from checker.web.problems import views as problem_views
from checker.web.regrading import previews
from tests.web.course import ABSOLUTE, Person, join, judged, upload

# `~` stands for a course's prefix. ann is a student in group A, which helper looks after.
PUBLIC = [
    "/sign-in/",
    "/confirm/spent/",
    "/welcome/MQ/spent/",
    "/healthz",
    "/api/openapi.json",
    "/lti/keys/",
]
# Only a platform's signed message opens these, whoever is signed in.
FOR_PLATFORMS = ["POST /lti/login/", "POST /lti/launch/", "POST /lti/choose/", "/lti/register/0/"]
SIGNED_IN = [
    "/",
    "/courses/",
    "/account/",
    "/account/password/",
    "/api/courses",
    "/api/problems",
    "POST /sign-out/",
    "/lti/connect/",
]
MEMBERS = [
    "/courses/course/",
    "~/problems/sum/",
    "~/problems/sum/editorial/",
    "~/problems/sum/handout/",
    "~/problems/pick/leaderboard/",
    "~/standings/",
    "~/standings/pick/",
    "~/standings/pick/gallery/",
    "POST ~/standings/pick/own-name",
    "~/problems/sum/files/samples/1.in",
    "POST ~/problems/sum/draft",
    "POST ~/problems/sum/trials",
    "~/submissions/",
    "POST /api/problems/sum/submissions",
]
ANN_ALONE = ["~/trials/{trial}/"]
ANN_AND_HER_STAFF = [
    "/submissions/{submission}/",
    "/submissions/{submission}/source",
    "/submissions/{submission}/files/{sent_file}",
    "/pictures/{picture}",
    "/api/submissions/{submission}",
]
HER_STAFF = [
    "~/teach/copies/sum/?of={submission}",
    "~/teach/review/sum/?student={student}",
    "~/teach/students/{student}/",
    "~/teach/students/{student}/progress/",
    "~/teach/students/{student}/grades/sum/",
    "POST /submissions/{submission}/void",
    "POST /submissions/{submission}/comments",
    "POST /submissions/{submission}/comments/{comment}/delete",
    "POST ~/teach/extensions/{extension}/withdraw",
]
STAFF = [
    "~/teach/",
    "~/teach/gradebook.csv",
    "~/teach/submissions.zip",
    "~/teach/columns/{column}/",
    "~/teach/class/",
    "~/teach/copies/",
    "POST ~/teach/copies/sum/dismiss",
    "~/teach/review/",
    "~/teach/review/sum/",
    "~/teach/changes/",
    "~/teach/students/",
    "~/teach/assignments/",
    "/api/courses/course/gradebook",
]
INSTRUCTOR = [
    "POST ~/standings/pick/show",
    "~/teach/return/",
    "~/teach/new-rules/",
    "~/teach/settings/",
    "~/teach/copy/",
    "~/teach/platform/",
    "POST ~/teach/platform/{connection}/disconnect",
    "POST ~/teach/platform/{connection}/resume",
    "POST ~/teach/platform/{connection}/groups",
    "POST ~/teach/platform/grades/{delivery}/overwrite",
    "POST ~/teach/archive",
    "POST ~/teach/retry",
    "POST ~/teach/copies/handed-out",
    "POST ~/teach/students/",
    "~/teach/students/new/",
    "~/teach/students/links.csv",
    "~/teach/students/links/",
    "~/teach/deadlines/",
    "POST /start/1/",
    "~/teach/students/{student}/edit/",
    "POST ~/teach/students/{student}/link",
    "POST ~/teach/students/{student}/follow",
    "~/teach/assignments/new/",
    "~/teach/assignments/{assignment}/",
    "POST ~/teach/assignments/{assignment}/delete",
    "~/teach/assignments/{assignment}/groups/",
    "POST ~/teach/deadlines/{deadline}/withdraw",
    "~/teach/problems/",
    "~/teach/problems/sum/",
    "POST ~/teach/problems/pick/delete",
    "~/teach/problems/pick/best/",
    "~/teach/problems/pick/final/",
    "~/teach/assignments/{assignment}/columns/new/",
    "~/teach/columns/{column}/edit/",
    "POST ~/teach/columns/{column}/delete",
    "~/teach/problems/sum/rejudge/",
    "~/teach/packages/{package}.zip",
    "POST ~/teach/packages/{package}/salt",
    "POST ~/teach/packages/{package}/rejudge",
    "POST ~/teach/rejudges/{rejudge}/apply",
    "POST ~/teach/rejudges/{rejudge}/discard",
]

STAFF_HERE = {"teacher", "helper", "other_helper"}
HERE = {"ann", "bob", *STAFF_HERE}
OUTSIDE = {"rival", "rival_helper", "rival_student", "left"}
WHO_MAY = [
    (PUBLIC, {"stranger", *HERE, *OUTSIDE}),
    (SIGNED_IN, HERE | OUTSIDE),
    (MEMBERS, HERE),
    (["~/progress/"], HERE),
    (ANN_ALONE, {"ann"}),
    (ANN_AND_HER_STAFF, {"ann", "helper", "teacher"}),
    (["POST /submissions/{scored}/choose"], {"ann", "teacher"}),
    (HER_STAFF, {"helper", "teacher"}),
    (STAFF, STAFF_HERE),
    (INSTRUCTOR, {"teacher"}),
    (["/lti/"], {"teacher"}),  # whom the operator invited
    (FOR_PLATFORMS, set()),
]
# These POSTs change nothing in the course, so an archived course takes them.
WHEN_ARCHIVED = [
    "POST ~/standings/pick/own-name",
    "~/teach/platform/",
    "POST ~/teach/platform/{connection}/disconnect",
    "~/teach/return/",
    "~/teach/copy/",
    "POST ~/teach/students/{student}/link",
]


@pytest.fixture
def ids(course, ann, monkeypatch):
    """Something for each route to be about."""
    monkeypatch.setattr(problem_views, "_has_editorial", lambda member, problem: True)
    monkeypatch.setattr(problem_views, "is_bundled", lambda package: True)
    monkeypatch.setattr(problem_views, "text_of", lambda *args, **options: "")
    task, now = Task.objects.get(problem__name="sum"), timezone.now()
    group, package = Group.objects.get(name="A"), task.problem.live
    submission = ann.solve("sum", ABSOLUTE)["id"]
    CopyReport.objects.create(problem=task.problem, links=[[submission, "a.py", 1, False]])
    Package.objects.update(can_salt=True)  # so that pick has a final test
    platform = LtiRegistration.objects.create(issuer="https://moodle.invalid")
    connection = Connection.objects.create(platform=platform, course=course)
    column = connection.columns.create(assignment=task.assignment)
    account = platform.accounts.create(subject="1", user=ann.user)
    return {
        "submission": submission,
        "scored": judged(ann.user, "pick", 50).pk,
        "sent_file": SubmissionFile.objects.get(submission=submission, as_sent=True).pk,
        "comment": Comment.objects.create(submission_id=submission, file="main.py", line=1).pk,
        "column": HandColumn.objects.create(assignment=task.assignment, title="Defence").pk,
        "connection": connection.pk,
        "delivery": column.deliveries.create(account=account).pk,
        "picture": Picture.objects.get().pk,
        "student": ann.user.pk,
        "trial": Trial.objects.create(student=ann.user, package=package).pk,
        "extension": Extension.objects.create(task=task, student=ann.user, deadline=now).pk,
        "deadline": GroupDeadline.objects.create(task=task, group=group, deadline=now).pk,
        "assignment": task.assignment_id,
        "package": package.pk,
        "rejudge": previews.start_rejudge(package).pk,
    }


@pytest.fixture
def people(course, ids):
    other = Course.objects.create(slug="other", title="Other", time_zone="UTC")
    join(course, "other_helper", role="assistant", groups=["B"])
    join(course, "left", groups=["A"]).memberships.update(active=False)
    join(other, "rival", role="instructor")
    join(other, "rival_helper", role="assistant", groups=["A"])
    join(other, "rival_student", groups=["A"])
    stranger = Client(headers={"Authorization": "Bearer sokol_guess"})
    return {"stranger": stranger} | {login: Person(login) for login in HERE | OUTSIDE}


def ask(client, route, prefix="/courses/course", method=None, **ids):
    """Whatever the request changes is undone."""
    stated, _, path = route.replace("~", prefix).format(**ids).rpartition(" ")
    cookies = type(client.cookies)(client.cookies.output(header="", sep=";"))
    with transaction.atomic():
        if (method or stated) == "POST":
            response = client.post(path, {"file": upload("a.py", "pass")})
        else:
            response = client.get(path)
        transaction.set_rollback(True)
    client.cookies = cookies
    return response


def turned_away(response):
    to_sign_in = response.get("Location", "").startswith("/sign-in/?")
    return to_sign_in or response.status_code in (401, 403, 404)


def routes(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def test_no_route_is_left_out():
    listed = [
        re.sub(r"{\w+}", "1", r.partition("?")[0]).rpartition(" ")[2]
        for group, _ in WHO_MAY
        for r in group
    ]
    tried = {resolve(r.replace("~", prefix)).route for r in listed for prefix in ("", "/courses/c")}
    assert set(routes(get_resolver().url_patterns)) - tried == {"api/"}  # its root is always a 404


def test_each_role_gets_its_own_routes_only(people, ids):
    for group, allowed in WHO_MAY:
        for route in group:
            answers = {login: ask(person, route, **ids) for login, person in people.items()}
            assert {who for who, got in answers.items() if not turned_away(got)} == allowed, route
            assert all(got.status_code < 500 for got in answers.values()), route
            if "POST" not in route and "/api/" not in route:
                for login in people.keys() - allowed:
                    assert turned_away(ask(people[login], route, method="POST", **ids)), route


def test_addresses_without_a_course_keep_the_first_courses_rules(people, ids):
    for group, allowed in WHO_MAY:
        for route in (route for route in group if "~" in route):
            for login in ("stranger", "bob", "helper", "teacher"):
                refused = turned_away(ask(people[login], route, "", **ids))
                assert refused == (login not in allowed), (route, login)


def test_another_courses_instructor_reaches_nothing_through_their_own_addresses(people, ids):
    about_something = re.compile(r"~.*({|/sum|/pick)")
    for route in filter(about_something.search, (r for group, _ in WHO_MAY for r in group)):
        for prefix in ("/courses/other", ""):
            assert ask(people["rival"], route, prefix, **ids).status_code == 404, route


def test_an_archived_course_can_be_read_and_not_changed(teacher, ids):
    Course.objects.update(archived=timezone.now())
    for route in (r for r in MEMBERS + HER_STAFF + STAFF + INSTRUCTOR if r not in WHEN_ARCHIVED):
        if "POST" not in route:
            assert ask(teacher, route, **ids).status_code == 200, route
        if "/api/" not in route:
            response = ask(teacher, route, method="POST", **ids)
            assert response.status_code == 400 and "is archived" in response.text, route


def test_every_page_is_in_the_browsers_language_until_another_is_chosen(teacher, ids):
    teacher.defaults["HTTP_ACCEPT_LANGUAGE"] = "kk,ru;q=0.9,en;q=0.8"
    for route in (route for group, _ in WHO_MAY for route in group if "POST" not in route):
        response = ask(teacher, route, **ids)
        if response.status_code != 302 and response["Content-Type"].startswith("text/html"):
            assert '<html lang="ru">' in response.text and "Account" not in response.text, route
    teacher.get("/?lang=en")
    assert "Marking" in teacher.read("/")


def test_a_history_holds_only_ones_own(ann, bob):
    link = f"/submissions/{ann.send('sum', 'pass').json()['id']}/"
    assert link in ann.read("/submissions/")
    assert link not in bob.read(f"/submissions/?student={ann.user.pk}")


@pytest.mark.parametrize("hide", ["not yet open", "not assigned", "not verified"])
def test_a_hidden_problem_does_not_exist(ann, hide):
    if hide == "not yet open":
        Assignment.objects.update(opens=timezone.now() + timezone.timedelta(hours=1))
    elif hide == "not assigned":
        Task.objects.all().delete()
    else:
        Problem.objects.update(live=None)
    for route in (route for route in MEMBERS if re.search("/(sum|pick)/", route)):
        assert ask(ann, route).status_code == 404, route
    assert "Sum" not in ann.read("/") + ann.read("/api/problems")


def test_a_form_from_another_site_is_refused(teacher):
    forged = Client(enforce_csrf_checks=True)
    forged.cookies = teacher.cookies
    for path in ("/account/", "/problems/sum/", "/teach/students/"):
        assert forged.post(path).status_code == 403
    assert forged.post("/api/problems/sum/submissions").status_code == 401


def test_odd_addresses_get_plain_pages(teacher):
    for path in (
        "/nowhere",
        "/api/",
        f"/submissions/{10**30}/",
        f"/pictures/{10**30}",
        f"/teach/students/{10**30}/",
        "/problems/%00/",
        "/problems/sum/files/%00",
    ):
        response = teacher.get(path)
        assert response.status_code == 404 and "Not found" in response.text, path
    assert teacher.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
