"""LTI 1.3 against Open edX's platform code, over real HTTP."""

import html
import re
import sqlite3
import sys
import threading
import time
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import httpx
import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.test import Client
from django.utils import timezone
from lti_tool.models import LtiRegistration
from waitress.server import create_server

from checker.web.accounts.links import invitation
from checker.web.lti.grades import CANVAS_SUBMISSION
from checker.web.lti.messages import CLAIM
from checker.web.lti.models import Column, Connection, Delivery, Nonce, RegistrationLink
from checker.web.lti.sync import do_what_is_due
from checker.web.models import (
    Change,
    Course,
    Group,
    GroupDeadline,
    Membership,
    Problem,
    Submission,
    Task,
    User,
)
from tests.web.conftest import DATA
from tests.web.course import PRODUCT, RIGHT, Person, join, judged
from tests.web.services import Services, until
from tests.web.test_accounts import PASSWORD, choose_password, link_by, sign_in
from tests.web.test_browser import chromium
from tests.web.test_platform_people import edit
from tests.web.test_roster import second_course

pytestmark = pytest.mark.long

PLATFORM = Path(__file__).with_name("lti_platform.py")
STATUS = "/courses/course/teach/platform/"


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
        form = {"issuer": self.url + "/", "client_id": "client", "deployment_id": "1"}
        assert teacher.post("/lti/", form).status_code == 302

    def registration(self):
        """What the platform adds to Sokol's one address."""
        settings = f"{self.url}/mod/lti/openid-configuration.php"
        return {"openid_configuration": settings, "registration_token": "registration"}

    def enrol(self, *people, **news):
        """The whole roster, beside the teacher. A string is a student's id and login."""
        listed = [member(p, ext_user_username=p) if isinstance(p, str) else p for p in people]
        self.state(members={"c1": [member("t", "Instructor"), *listed]}, **news)

    def sync(self, **news):
        """As an hour later. Returns the scores that the platform accepts, by user."""
        self.state(scores=[], **news)
        Delivery.objects.update(tried=timezone.now() - timedelta(hours=1))
        sync()
        return {score["userId"]: score.get("scoreGiven") for score in self.state()["scores"]}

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


@pytest.fixture(scope="module")
def connected(running, snapshot):
    """Both sides as they are once c1 is connected, and the assignment added as activity 0."""
    connection.ensure_connection()
    snapshot.backup(connection.connection)
    teacher = Person("teacher")
    with pytest.MonkeyPatch.context() as patch, closing(sqlite3.connect(":memory:")) as copy:
        patch.setattr("checker.web.lti.launch_views.origin", lambda request: running.tool)
        running.register(teacher)
        link = connect_link(running.open(visitor(), user="t", role="staff"))
        assert teacher.post(link, {"course": "course"}).status_code == 302
        page = running.open(visitor(), user="t", role="staff").content.decode()
        action, jwt = re.search(r'action="([^"]+)">\s*<input[^>]* value="([^"]+)"', page).groups()
        assert httpx.post(action, data={"JWT": jwt}, timeout=60).status_code == 200
        # Only an activity's launch names the roster, as in Moodle. This one has no assignment.
        running.open(visitor(), user="t", role="staff", activity="plain")
        connection.connection.backup(copy)
        yield copy, running.state()


@pytest.fixture
def platform(running, connected, course):
    """Ask for it before any person, since it replaces the database."""
    database, state = connected
    database.backup(connection.connection)
    running.state(**state)
    return running


def connect_link(response):
    return re.search(r'href="(/lti/connect/[^"]+)"', response.content.decode())[1]


def place(login, course="course"):
    found = Membership.objects.get(user__username=login, course__slug=course)
    return found.role if found.active else "left"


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
    link = connect_link(platform.open(browser, user="9", login="helper", activity=0))
    form = {"course": Course.objects.get().slug}
    assert signed_in_as(browser) is None and ann.post(link, form).status_code == 400
    assert Person("helper").post(link, form).status_code == 302
    platform.open(browser, user="9", login="helper", activity=0)
    assert signed_in_as(browser).username == "helper"


EVE = {"user": "66", "login": "eve", "name": "Анна", "email": "eve@example.edu", "activity": 0}


def launched(platform, **changes):
    platform.open(browser := visitor(), **EVE | changes)
    return browser


def ann_in_another_course():
    """The address of her work there, which the first course's instructor cannot open."""
    other, _rival = second_course()
    ann = join(other, "ann")
    work = judged(ann, "sum", 100)
    problem = Problem.objects.create(course=other, name="sum", live=None)
    Submission.objects.filter(pk=work.pk).update(problem=problem)
    address = f"/submissions/{work.pk}/source"
    assert Person("teacher").get(address).status_code == 404
    return address


@pytest.mark.parametrize(
    "steps",
    [
        "password email launch course",
        "password email course launch",
        "course email launch",
        "email launch password course",
    ],
)
def test_an_email_that_an_instructor_wrote_opens_no_other_courses_work(platform, steps):
    teacher, ann, browsers = Person("teacher"), User.objects.get(username="ann"), []
    for step in steps.split():
        if step == "password":
            ann.refresh_from_db()
            assert choose_password(invitation(ann, "", teacher.user))
        elif step == "email":
            edit(teacher, "ann", email=EVE["email"])
        elif step == "launch":
            browsers.append(launched(platform))
        else:
            work = ann_in_another_course()
    Membership.objects.update(needs_link=False)  # she has been to the other instructor's link
    for browser in (*browsers, launched(platform)):
        assert browser.get(work).status_code != 200
    assert Person("ann").get(work).status_code == 200


def test_the_owner_of_an_account_in_use_confirms_their_email_by_signing_in(platform, teacher):
    edit(teacher, "ann", email=EVE["email"])
    assert choose_password(invitation(User.objects.get(username="ann"), "", teacher.user))
    ann, link = Person("ann"), connect_link(platform.open(visitor(), **EVE))
    assert Person("bob").post(link, {"course": "course"}).status_code == 400
    assert ann.post(link, {"course": "course"}).status_code == 302
    assert signed_in_as(launched(platform)) == ann.user
    # Whoever confirmed it had the old password, which a link replaces.
    assert choose_password(invitation(User.objects.get(username="ann"), "", teacher.user))
    assert signed_in_as(launched(platform)) is None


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
    "expired": resigned({"exp": int(time.time()) - 61}),
    "not valid for a day yet": resigned({"nbf": int(time.time()) + 86_400}),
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
    ahead = lambda *given: resigned({"nbf": int(time.time()) + 50})(*given)  # noqa: E731
    for name, spoil in {**SPOILED, "unchanged": resigned({}), "a clock ahead": ahead}.items():
        browser = visitor()
        path, fields = platform.message(browser, user="7", activity=0)
        response = browser.post(path, fields | {"id_token": spoil(platform, fields["id_token"])})
        due = (403, False) if name in SPOILED else (302, True)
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
    Delivery.objects.update(tried=timezone.now() - timedelta(seconds=1))  # Moodle's least wait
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


def graded(platform, *more):
    """Ann has 50 and Bob has 40 on both sides. Others named have 10."""
    platform.enrol("ann", "bob", *more)
    platform.sync()
    for login, points in {"ann": 100, "bob": 80, **dict.fromkeys(more, 20)}.items():
        judged(User.objects.get(username=login), "sum", points)
    assert platform.sync() == {"ann": 50, "bob": 40, **dict.fromkeys(more, 10)}


def words(person, page=STATUS):
    return html.unescape(person.read(page))


def as_canvas(platform):
    platform.state(canvas=True)
    LtiRegistration.objects.update(token_url=f"{platform.url}/login/oauth2/token")


def address(teacher):
    teacher.post("/lti/", {"link": ""})
    return re.search(r"/lti/register/[\w-]+/", teacher.read("/lti/"))[0]


@pytest.mark.parametrize("canvas", [False, True])
def test_one_address_registers_a_platform_once(platform, teacher, canvas):
    LtiRegistration.objects.all().delete()
    platform.state(canvas=canvas)
    link = address(teacher)
    assert visitor().get(link).status_code == 403  # as a messenger's preview does; it is not spent
    assert b"is registered" in visitor().get(link, platform.registration()).content
    tool = platform.state()["tool"]
    assert tool["jwks_uri"] == f"{platform.tool}/lti/keys/" and "result.readonly" in tool["scope"]
    assert connect_link(platform.open(visitor(), user="t", role="staff"))
    assert b"has been used" in visitor().get(link, platform.registration()).content


def test_nobody_else_can_allow_a_platform(platform, teacher, helper):
    def refusal(link):
        response = visitor().get(link, platform.registration())
        assert response.status_code == 403 and platform.state()["tool"] is None
        return response.content.decode()

    assert helper.post("/lti/", {"link": ""}).status_code == 403
    cancelled, link = address(teacher), address(teacher)
    assert "has expired" in refusal(cancelled)
    platform.state(issuer="https://moodle.invalid")
    assert "on another site" in refusal(link)
    platform.state(issuer=None)
    User.objects.update(is_staff=False)
    assert "has expired" in refusal(link)
    User.objects.update(is_staff=True)
    RegistrationLink.objects.update(expires=timezone.now())
    assert "has expired" in refusal(link)


def test_a_moodle_that_blocks_our_address_is_told_its_two_settings(platform, teacher):
    platform.sync(blocks_tool=True)
    for page in (
        words(teacher),
        visitor().get(address(teacher), platform.registration()).content.decode(),
        platform.open(visitor(), user="t", role="staff").content.decode(),
    ):
        assert "cURL blocked hosts list" in page and "cURL allowed ports list" in page
        assert "DOCTYPE" not in page
    assert "cURL blocked hosts list" in teacher.read(STATUS, headers={"Accept-Language": "ru"})
    assert "Moodle could not" not in teacher.read(STATUS, headers={"Accept-Language": "ru"})


def test_a_non_editing_teacher_never_becomes_an_instructor(platform, teacher):
    """Moodle's launch says Instructor, and its roster says Learner."""
    platform.enrol("ta")
    launch = {"user": "ta", "login": "ta", "role": "instructor"}
    platform.open(visitor(), **launch, activity=0)
    assert place("ta") == "student"
    join(Course.objects.get(), "ta", role="assistant")
    platform.open(visitor(), **launch, activity=0)
    assert place("ta") == "assistant"
    platform.sync()
    assert place("ta") == "assistant"

    platform.state(members={"c2": [member("ta")]})
    link = connect_link(platform.open(visitor(), **launch, context="c2", activity="plain"))
    assert b"who can edit" in teacher.post(link, {"course": "course"}).content


def test_with_no_roster_only_who_connects_a_course_is_its_instructor(platform, teacher):
    Connection.objects.update(members_url="")
    launch = {"context": "c2", "role": "instructor"}  # with no activity, it names no roster
    link = connect_link(platform.open(visitor(), user="t", **launch))
    teacher.post(link, {"course": "course"})
    assert (
        b"Only an instructor" in platform.open(visitor(), user="ta", login="ta", **launch).content
    )
    assert place("ta") == "student" and "calls these people" in teacher.read("/teach/students/")
    assert not Connection.objects.exclude(members_url="")
    join(Course.objects.get(), "ta", role="instructor")
    Connection.objects.get(context="c1").delete()
    teacher.post(f"/teach/students/{teacher.user.pk}/follow")
    for user in ("t", "ta"):
        assert b"Week 1" in platform.open(visitor(), user=user, **launch).content


def test_a_launch_ends_a_password_that_a_former_instructor_may_know(platform, course):
    platform.enrol("ann")
    join(course, "maker", role="instructor")
    platform.open(visitor(), user="ann", login="ann", activity=0)
    assert choose_password(link_by(Person("maker"), User.objects.get(username="ann")))
    taker, owner = Person("ann"), visitor()
    join(course, "maker", role="student")
    assert taker.get("/courses/course/").status_code == 404
    platform.open(owner, user="ann", login="ann", activity=0)
    assert "has been switched off" in owner.get("/courses/course/").text
    assert taker.get("/").status_code == 302 and taker.get("/api/courses").status_code == 401
    owner.post(
        "/account/password/", {"new_password1": "her own melt", "new_password2": "her own melt"}
    )
    assert sign_in("ann", PASSWORD) == 200 and sign_in("ann", "her own melt") == 302


def test_an_editing_teacher_is_an_instructor_at_once_and_stays_one_as_a_student(platform):
    platform.enrol(member("new", "Instructor", ext_user_username="new"))
    platform.open(visitor(), user="new", login="new", role="instructor", activity=0)
    assert place("new") == "instructor"
    platform.open(visitor(), user="new", login="new", role="student", activity=0)  # switched role
    assert place("new") == "instructor"


def test_a_rosters_pages_are_followed_as_given(platform):
    platform.enrol(*"abcde")
    platform.sync()
    assert [place(login) for login in "abcde"] == ["student"] * 5


def test_moodles_groups_come_by_number_and_are_named_here(platform, teacher):
    def groups(login):
        return sorted(Membership.objects.get(user__username=login).group_names)

    def rename(**names):
        stored = Connection.objects.get().groups
        form = {f"group-{stored.get(key=key[1:]).pk}": name for key, name in names.items()}
        teacher.post(f"{STATUS}{Connection.objects.get().pk}/groups", form)

    platform.enrol("x", "y", groups={"x": ["7", "8"], "y": ["8"]})
    for login in "xy":
        platform.open(visitor(), user=login, activity=0)
    platform.sync()
    assert (groups("x"), groups("y")) == (["Moodle 7", "Moodle 8"], ["Moodle 8"])
    group = Group.objects.get(name="Moodle 8")
    GroupDeadline.objects.create(task=Task.objects.first(), group=group, deadline=timezone.now())
    rename(n7="", n8="IS-21")
    assert groups("x") == groups("y") == [GroupDeadline.objects.get().group.name] == ["IS-21"]
    rename(n7="A")
    assert groups("x") == ["A", "IS-21"]
    platform.state(groups={})
    platform.open(visitor(), user="x", activity=0)
    assert (groups("x"), groups("y")) == ([], ["IS-21"])
    rename(n8="IS-22")
    assert groups("y") == [GroupDeadline.objects.get().group.name] == ["IS-22"]


def test_canvas_names_its_sections(platform):
    as_canvas(platform)
    platform.enrol("x", groups={"x": ["Section 1, M-T"]})
    platform.open(visitor(), user="x", activity=0)
    assert Membership.objects.get(user__username="x").group_names == ["Section 1, M-T"]


@pytest.mark.parametrize(
    ("status", "cause"),
    [(500, "is locked"), (400, "is a student there"), (403, "not allow"), (504, "down or busy")],
)
def test_one_students_refusal_holds_up_nobody(platform, teacher, ann, bob, status, cause):
    graded(platform)
    for student in (ann, bob):
        judged(student.user, "pick", 100)
    assert platform.sync(answers={"ann": status}) == {"bob": 90}
    assert cause in words(teacher) and "Анна" in words(teacher)
    assert platform.sync(answers={}) == {"ann": 100} and cause not in words(teacher)


def test_what_the_platform_has_lost_is_sent_again(platform, teacher):
    graded(platform, "c", "d", "e")  # more than a page of results
    assert platform.sync() == {}
    held = platform.state()["grades"]
    del held["0/ann"]  # unenrolled and enrolled again, between two reads of the roster
    assert platform.sync(grades=held, answers={"ann": 500}) == {}
    assert Column.objects.get().due > Delivery.objects.get(failures=1).tried + timedelta(seconds=4)
    assert platform.sync(answers={}) == {"ann": 50}

    platform.enrol("bob", "c", "d", "e", hides_grades=True)
    assert platform.sync() == {}
    platform.enrol("ann", "bob", "c", "d", "e")
    assert platform.sync() == {"ann": 50}


def test_sync_now_sends_everything_and_a_locked_equal_grade_is_no_failure(platform, teacher):
    graded(platform)
    teacher.post(STATUS)
    assert platform.sync() == {"ann": 50, "bob": 40}
    teacher.post(STATUS)
    assert platform.sync(answers={"ann": 500}) == {"bob": 40} and "locked" not in words(teacher)


def test_a_grade_overridden_in_moodle_is_listed_and_ours_waits_below_it(platform, teacher, ann):
    graded(platform)
    [activity] = platform.state()["activities"]
    activity["lineItem"]["scoreMaximum"] = 10
    assert platform.sync(activities=[activity]) == {} and "Overridden" not in words(teacher)
    assert platform.sync(overridden={"0/ann": 77}) == {}
    assert re.search(r"Анна.*>77<.*>50<.*Overridden", words(teacher), re.DOTALL)
    judged(ann.user, "pick", 100)
    assert platform.sync() == {"ann": 100} and "Overridden" in words(teacher)
    assert platform.sync(overridden={}) == {} and "Overridden" not in words(teacher)


def test_a_grade_changed_in_canvas_stays_until_the_instructor_says(platform, teacher, ann):
    as_canvas(platform)
    graded(platform)
    judged(ann.user, "pick", 100)
    teacher.post(STATUS)
    assert platform.sync(grades={"0/ann": 77, "0/bob": None}) == {}
    teacher.post(re.search(r'Анна.*?action="([^"]+/overwrite)"', words(teacher), re.DOTALL)[1])
    assert platform.sync() == {"ann": 100}


def test_canvas_gets_the_time_of_the_work_no_attempt_and_each_comment_once(platform, teacher, ann):
    as_canvas(platform)
    platform.enrol("ann")
    sent = judged(ann.user, "sum", 100, timezone.now() - timedelta(days=3)).created
    judged(ann.user, "sum", 10)
    teacher.post(f"/teach/students/{ann.user.pk}/grades/pick/", {"points": 60, "reason": "Oral."})
    platform.sync()
    [score], when = platform.state()["scores"], sent.isoformat(timespec="milliseconds")
    assert (score["submission"], score["comment"]) == ({"submittedAt": when}, "pick: Oral.")
    assert score[CANVAS_SUBMISSION] == {"new_submission": False, "submitted_at": when}
    teacher.post(STATUS)
    assert platform.sync() == {"ann": 80} and "comment" not in platform.state()["scores"][0]


@pytest.mark.parametrize("hides_grades", [False, True])
def test_a_deleted_activitys_column_is_dropped(platform, teacher, ann, hides_grades):
    graded(platform)
    judged(ann.user, "pick", 100)
    platform.sync(answers={"ann": 404}, hides_grades=hides_grades)
    assert Column.objects.exists()  # since the platform still lists it
    platform.sync(activities=[None])
    assert not Column.objects.exists() and "HTTP 404" not in words(teacher)


@pytest.mark.parametrize("archived", [False, True])
def test_after_a_reset_the_instructor_connects_the_new_term(platform, teacher, archived):
    graded(platform, "c", "d")
    term = {"title": "Next", "slug": "next", "time_zone": "UTC", "starts": "2026-01-01"}
    teacher.post("/courses/course/teach/copy/", term)
    Course.objects.filter(slug="course").update(archived=timezone.now() if archived else None)
    platform.enrol("ann", "new", grades={})  # Ann takes the course again
    assert b"not connected" in platform.open(visitor(), user="new", activity=0).content
    assert platform.sync() == {} and place("bob") == "student"
    assert not User.objects.filter(username="new").exists()

    browser = visitor()
    link = connect_link(platform.open(browser, user="t", role="staff", activity=0))
    assert browser.post(link, {"course": "next"}).status_code == 302
    platform.open(visitor(), user="new", activity=0)
    assert place("new", "next") == place("ann", "next") == "student"
    assert platform.sync() == {} and Column.objects.get().assignment.course.slug == "next"


def test_a_class_that_has_really_left_is_let_go_once_the_instructor_says(platform, teacher, ann):
    graded(platform, "c", "d")
    platform.enrol("ann")
    judged(ann.user, "pick", 100)
    assert platform.sync() == {} and "after a reset" in words(teacher)
    teacher.post(f"{STATUS}{Connection.objects.get().pk}/resume")
    assert platform.sync() == {"ann": 100} and place("bob") == "left"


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
