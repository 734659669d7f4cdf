"""LTI 1.3 against Open edX's platform code, over real HTTP."""

import re
import sys
import threading
import time
from datetime import timedelta
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import httpx
import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from django.core.wsgi import get_wsgi_application
from django.test import Client
from django.utils import timezone
from waitress.server import create_server

from checker.web.accounts.links import invitation
from checker.web.lti.messages import CLAIM
from checker.web.lti.models import Column, Connection, Delivery, Nonce
from checker.web.lti.sync import do_what_is_due
from checker.web.models import Change, Course, Membership, Submission, User
from tests.web.conftest import DATA
from tests.web.course import PRODUCT, RIGHT, Person, join
from tests.web.services import Services, until
from tests.web.test_browser import chromium

pytestmark = pytest.mark.long

PLATFORM = Path(__file__).with_name("lti_platform.py")


class Platform:
    def __init__(self, services, tool):
        process = services.start(sys.executable, "-P", PLATFORM, tool)
        self.url = until(lambda: re.search(r"http\S+\n", process.log.read_text()))[0].strip()
        self.tool = tool

    def state(self, **news):
        return httpx.post(f"{self.url}/state", json=news).json()

    def grades(self):
        return {(s["userId"], s["activity"]): s.get("scoreGiven") for s in self.state()["scores"]}

    def register(self, teacher):
        self.state(members={}, activities=[], scores=[], down=False)
        form = {"issuer": self.url + "/", "client_id": "client", "deployment_id": "1"}
        assert teacher.post("/lti/", form).status_code == 302

    def message(self, browser, context="c1", **person):
        """Goes as far as the launch that the platform gives the browser to post."""
        login = httpx.get(f"{self.url}/{context}/open", params=person).headers["Location"]
        back = browser.get(login.removeprefix(self.tool))["Location"]
        fields = dict(re.findall(r'name="(\w+)" value="([^"]*)"', httpx.get(back, timeout=60).text))
        return urlsplit(dict(parse_qsl(back))["redirect_uri"]).path, fields

    def open(self, browser, **person):
        return browser.post(*self.message(browser, **person))


def visitor():
    return Client(HTTP_HOST="127.0.0.1")


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    server = create_server(get_wsgi_application(), host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    with Services(tmp_path_factory.mktemp("lti")) as services:
        yield Platform(services, f"http://127.0.0.1:{server.effective_port}")
    server.trigger.pull_trigger(server.close)


@pytest.fixture
def platform(running, teacher, monkeypatch):
    """Registered, with its course c1 connected, and the assignment added as activity 0."""
    monkeypatch.setattr("checker.web.lti.launch_views.origin", lambda request: running.tool)
    running.register(teacher)
    page = running.open(visitor(), user="t", role="staff").content.decode()
    link = re.search(r'href="(/lti/connect/[^"]+)"', page)[1]
    assert teacher.post(link, {"course": Course.objects.get().slug}).status_code == 302
    page = running.open(visitor(), user="t", role="staff").content.decode()
    action, answer = re.search(r'action="([^"]+)">\s*<input[^>]* value="([^"]+)"', page).groups()
    assert httpx.post(action, data={"JWT": answer}, timeout=60).status_code == 200
    # Open edX names its services in the launch of an activity. This one has no assignment.
    running.open(visitor(), user="t", role="staff", activity="plain")
    return running


def signed_in_as(browser):
    return User.objects.filter(pk=browser.session.get("_auth_user_id")).first()


def sync():
    Connection.objects.update(due=timezone.now())
    Column.objects.update(due=timezone.now())
    do_what_is_due()


def member(user_id, role="Learner", **more):
    return {"user_id": user_id, "roles": [role], "status": "Active", **more}


def test_a_launch_enrols_a_newcomer_and_finds_a_student_by_login(platform):
    new, known = visitor(), visitor()
    platform.open(new, user="7", name="=Новый <b>", login="teacher 2", activity=0)
    platform.open(known, user="8", login="ANN", activity=0)
    assert signed_in_as(known).username == "ann"
    assert (signed_in_as(new).username, signed_in_as(new).name) == ("teacher_2", "=Новый <b>")
    assert Membership.objects.get(user=signed_in_as(new)).role == "student"
    assert Change.objects.filter(person=signed_in_as(new), kind="role").exists()


def test_the_login_of_one_of_the_staff_signs_nobody_in(platform, ann):
    browser = visitor()
    page = platform.open(browser, user="9", login="helper", activity=0).content.decode()
    link = re.search(r'href="(/lti/connect/[^"]+)"', page)[1]
    form = {"course": Course.objects.get().slug}
    assert signed_in_as(browser) is None and ann.post(link, form).status_code == 400
    assert Person("helper").post(link, form).status_code == 302
    platform.open(browser, user="9", login="helper", activity=0)
    assert signed_in_as(browser).username == "helper"


def test_a_student_can_neither_choose_an_assignment_nor_connect_a_course(platform):
    assert platform.open(visitor(), user="7").status_code == 403
    response = platform.open(visitor(), user="7", context="c2", activity=0)
    assert response.status_code == 403 and b"/lti/connect/" not in response.content


def resigned(changes):
    def change(platform, token):
        claims = jwt.decode(token, options={"verify_signature": False}) | changes
        kept = {name: value for name, value in claims.items() if value is not None}
        return httpx.post(f"{platform.url}/sign", json=kept).text

    return change


def forged(algorithm, key):
    def change(platform, token):
        claims = jwt.decode(token, options={"verify_signature": False})
        return jwt.encode(claims, key(), algorithm, {"kid": "key"})

    return change


SPOILED = {
    "another key": forged("RS256", lambda: rsa.generate_private_key(65537, 2048)),
    "no signature": forged("none", lambda: None),
    "a shared secret": forged("HS256", lambda: "x" * 32),
    "expired": resigned({"exp": int(time.time()) - 60}),
    "never expires": resigned({"exp": None}),
    "for another tool": resigned({"aud": "other"}),
    "from another platform": resigned({"iss": "https://moodle.invalid"}),
    "another deployment": resigned({f"{CLAIM}deployment_id": "2"}),
    "a nonce that we never gave": resigned({"nonce": "n"}),
    "no person": resigned({"sub": None}),
    "no course": resigned({f"{CLAIM}context": None}),
    "a list for a course": resigned({f"{CLAIM}context": []}),
    "not a token": lambda platform, token: "a.b.c",
    "a list for a token": lambda platform, token: "W10.W10.W10",
}


def test_a_forged_or_expired_launch_is_refused(platform):
    for name, spoil in {**SPOILED, "unchanged": resigned({})}.items():
        browser = visitor()
        path, fields = platform.message(browser, user="7", activity=0)
        response = browser.post(path, fields | {"id_token": spoil(platform, fields["id_token"])})
        due = (302, True) if name == "unchanged" else (403, False)
        assert (response.status_code, bool(signed_in_as(browser))) == due, name


def test_a_launch_works_once_soon_and_in_the_browser_that_began_it(platform):
    browser, other = visitor(), visitor()
    path, fields = platform.message(browser, user="7", activity=0)
    assert other.post(path, fields).status_code == 403
    assert browser.post(path, fields).status_code == 302
    assert browser.post(path, fields).status_code == other.post(path, fields).status_code == 403

    path, fields = platform.message(other, user="7", activity=0)
    Nonce.objects.update(created=timezone.now() - timedelta(minutes=6))
    assert other.post(path, fields).status_code == 403
    # The address that needs no cookie signs nobody in.
    assert (
        other.post("/lti/choose/", platform.message(browser, user="7", activity=0)[1]).status_code
        == 403
    )
    assert signed_in_as(other) is None


def test_the_roster_adds_and_removes_people_and_leaves_roles_given_here(platform):
    people = [
        member("t", "Instructor"),
        member("1", ext_user_username="bob"),
        member("2", given_name="Әсел", family_name="Қайратова", email="a@example.org"),
        member(
            "3", "http://purl.imsglobal.org/vocab/lis/v2/membership/Instructor#TeachingAssistant"
        ),
        member("4", "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"),
    ]
    platform.state(members={"c1": people})
    sync()
    places = lambda: {m.user.username: (m.role, m.active) for m in Membership.objects.all()}  # noqa: E731
    assert places() == {
        "teacher": ("instructor", True),
        "helper": ("assistant", True),
        "ann": ("student", True),
        "bob": ("student", True),
        "a@example.org": ("student", True),
        "user3": ("assistant", True),
    }
    assert User.objects.get(email="a@example.org").name == "Қайратова Әсел"

    join(Course.objects.get(), "a@example.org", role="assistant")
    platform.state(members={"c1": people[2:]})
    sync()
    assert places()["bob"] == ("student", False) and places()["ann"] == ("student", True)
    assert places()["a@example.org"] == ("assistant", True)
    assert places()["teacher"] == ("instructor", True)


def test_grades_go_back_after_an_outage_and_only_when_they_change(platform, teacher, ann):
    platform.state(
        members={"c1": [member("t", "Instructor"), member("1", ext_user_username="ann")]}
    )
    sync()  # finds the column, though nobody has opened the activity
    platform.state(down=True)
    ann.solve("sum", RIGHT)
    do_what_is_due()
    status = Course.objects.get().url("lti-status")
    assert platform.grades() == {} and "HTTP 503" in teacher.read(status)
    assert Column.objects.get().due < timezone.now() + timedelta(seconds=6)

    platform.state(down=False)
    teacher.post(status)
    do_what_is_due()
    assert platform.grades() == {("1", 0): 50} and "HTTP 503" not in teacher.read(status)
    ann.solve("sum", PRODUCT)
    sync()
    assert len(platform.state()["scores"]) == 1

    Submission.objects.all().delete()
    until(lambda: sync() or platform.grades() == {("1", 0): None})
    assert not Delivery.objects.filter(failures__gt=0).exists()


def test_a_grade_set_by_hand_goes_back_with_its_reason(platform, teacher, ann):
    platform.state(members={"c1": [member("1", ext_user_username="ann")]})
    sync()
    teacher.post(f"/teach/students/{ann.user.pk}/grades/sum/", {"points": 60, "reason": "Oral."})
    do_what_is_due()
    [score] = platform.state()["scores"]
    assert (score["scoreGiven"], score["comment"]) == (30, "sum: Oral.")


def test_from_a_launch_to_a_grade_on_the_platform_and_into_a_second_term(teacher, services):
    services.serve(data=DATA)
    platform = Platform(services, services.url)
    platform.register(teacher)
    first = Course.objects.get()

    def add_activity(browser, context, course):
        address = f"{platform.url}/{context}/framed?user=t&role=staff"
        browser.get(address)
        browser.switch_to.frame(0)
        browser.get(browser.one("a.button").get_attribute("href"))
        browser.one(f"option[value='{course.slug}']").click()
        browser.press("Connect")
        browser.sees("Connected.")
        return address

    def solve(browser, context, student, source):
        browser.get(f"{platform.url}/{context}/open?user={student}&activity={context == 'c2':d}")
        browser.one("a[href$='/problems/sum/']").click()
        (file := services.folder / "main.py").write_text(source)
        browser.one("#file").send_keys(str(file))
        browser.one("#send").click()
        browser.sees("Accepted")

    with chromium(services.folder) as browser:
        browser.join(invitation(User.objects.get(username="teacher"), services.url))
        browser.get(add_activity(browser, "c1", first))
        browser.switch_to.frame(0)
        browser.press("Week 1")
        until(lambda: platform.state()["activities"])
        assert platform.state()["activities"][0]["lineItem"]["scoreMaximum"] == 100
        solve(browser, "c1", "s1", RIGHT)
        until(lambda: platform.grades() == {("s1", 0): 50})

        # Both sides copy their course. The platform's copy still names the old assignment.
        browser.get(f"{platform.url}/c1/open?user=t&role=staff&activity=0")
        browser.sees("Week 1")
        before = Person("teacher").read(first.url("gradebook-csv"))
        term = {"title": "Next", "slug": "next", "time_zone": "UTC", "starts": "2026-01-01"}
        assert Person("teacher").post(first.url("copy"), term).status_code == 302
        second = Course.objects.get(slug="next")
        until(lambda: not second.problems.filter(live=None).exists())
        activity = platform.state()["activities"][0]
        platform.state(activities=[activity, activity | {"context": "c2"}])
        add_activity(browser, "c2", second)
        solve(browser, "c2", "s2", RIGHT)
        until(lambda: platform.grades() == {("s1", 0): 50, ("s2", 1): 50})

        browser.get(f"{platform.url}/c2/framed?user=s2&activity=1")
        browser.switch_to.frame(0)
        browser.sees("a window of its own")
    assert Person("teacher").read(first.url("gradebook-csv")) == before
