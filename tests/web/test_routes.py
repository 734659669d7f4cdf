"""Every route, as a stranger, a submission's owner, another student and an instructor."""

import re

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve
from django.utils import timezone

from checker.web import rejudging
from checker.web.models import Assignment, Extension, Package, Picture, Problem, Task
from tests.web.course import ABSOLUTE, upload

PUBLIC = ["/sign-in/", "/welcome/MQ/spent/", "/healthz", "/api/openapi.json"]
SIGNED_IN = [
    "/",
    "/problems/sum/",
    "/problems/pick/leaderboard/",
    "/problems/sum/files/samples/1.in",
    "/submissions/",
    "/account/",
    "/account/password/",
    "/api/problems",
    "POST /api/problems/sum/submissions",
]
OWNER = [
    "/submissions/{submission}/",
    "/submissions/{submission}/source",
    "/pictures/{picture}",
    "/api/submissions/{submission}",
]
INSTRUCTOR = [
    "/teach/",
    "/teach/gradebook.csv",
    "/teach/students/",
    "/teach/students/links.csv",
    "/teach/students/{student}/",
    "POST /teach/students/{student}/link",
    "POST /teach/extensions/{extension}/withdraw",
    "/teach/assignments/",
    "/teach/assignments/new/",
    "/teach/assignments/{assignment}/",
    "/teach/problems/",
    "/teach/problems/sum/",
    "/teach/problems/pick/best/",
    "/teach/problems/sum/rejudge/",
    "/teach/packages/{package}.zip",
    "POST /teach/rejudges/{rejudge}/apply",
    "POST /teach/rejudges/{rejudge}/discard",
    "POST /teach/packages/{package}/salt",
    "POST /teach/packages/{package}/rejudge",
    "/admin/",
    "/admin/login/",
    "/admin/web/user/",
    "/admin/web/user/{student}/change/",
    "/admin/web/extension/",
    "/admin/web/problem/1/delete/",
    "/admin/web/assignment/{assignment}/delete/",
]
LAST = ["POST /sign-out/"]


def ask(client, route, method=None):
    stated, _, path = route.rpartition(" ")
    if (method or stated) == "POST":
        return client.post(path, {"file": upload("a.py", "pass")})
    return client.get(path)


def turned_away(response):
    return response.status_code == 401 or response.get("Location", "").startswith("/sign-in/?")


def routes(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def test_no_route_is_left_out():
    listed = (re.sub(r"{\w+}", "1", r) for r in PUBLIC + SIGNED_IN + OWNER + INSTRUCTOR + LAST)
    tried = {resolve(route.rpartition(" ")[2]).route for route in listed}
    missed = {r for r in routes(get_resolver().url_patterns) if not r.startswith("admin/")} - tried
    assert missed == {"api/"}  # the API's root, which is always a 404


def test_each_role_gets_its_own_routes_only(teacher, ann, bob):
    task = Task.objects.get(problem__name="sum")
    ids = {
        "submission": ann.solve("sum", ABSOLUTE)["id"],
        "picture": Picture.objects.get().pk,
        "student": ann.user.pk,
        "extension": Extension.objects.create(
            task=task, student=ann.user, deadline=timezone.now()
        ).pk,
        "assignment": task.assignment_id,
        "package": task.problem.live_id,
        "rejudge": rejudging.start(Package.objects.get(pk=task.problem.live_id)).pk,
    }
    owner, instructor = ([route.format(**ids) for route in group] for group in (OWNER, INSTRUCTOR))
    stranger = Client(headers={"Authorization": "Bearer sokol_guess"})
    for route in PUBLIC:
        for person in (stranger, ann, bob, teacher):
            assert ask(person, route).status_code == 200, route
    for route in SIGNED_IN + owner + instructor:
        assert turned_away(ask(stranger, route)), route
    for route in owner:
        assert [ask(p, route).status_code for p in (ann, bob, teacher)] == [200, 404, 200], route
    for route in instructor:
        for method in ("GET", "POST"):
            assert turned_away(ask(stranger, route, method)), route
            assert [ask(p, route, method).status_code for p in (ann, bob)] == [403, 403], route
        response = ask(teacher, route)
        assert response.status_code in (200, 302) and not turned_away(response), route
    for person in (ann, bob, teacher):
        for route in SIGNED_IN:
            assert ask(person, route).status_code in (200, 201), route
        ask(person, *LAST)
        assert turned_away(person.get("/"))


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
    for route in SIGNED_IN[1:4] + SIGNED_IN[-1:]:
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
        "/problems/%00/",
        "/problems/sum/files/%00",
    ):
        response = teacher.get(path)
        assert response.status_code == 404 and "Not found" in response.text, path
    assert teacher.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
