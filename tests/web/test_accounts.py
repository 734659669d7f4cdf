import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.test import Client
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from checker.cli import serve
from checker.errors import InputError
from checker.web import config, limits
from checker.web.accounts import links
from checker.web.courses import terms
from checker.web.courses.members import MemberState, enrol
from checker.web.models import Change, Course, User
from tests.web.course import Person, join, upload

PASSWORD = "a slowly cooling melt"


def choose_password(link, password=PASSWORD):
    browser = Client()
    response = browser.get(link)
    if response.status_code == 302:
        browser.post(response.url, {"new_password1": password, "new_password2": password})
    return browser.get("/").status_code == 200


def sign_in(login, password, address="127.0.0.1"):
    form = {"username": login, "password": password}
    return Client(REMOTE_ADDR=address).post("/sign-in/", form).status_code


def test_nobody_has_a_password_until_they_choose_one_at_a_link_that_works_once(course):
    first = links.first_instructor()
    assert sign_in(first.username, first.username) == 200
    link = links.invitation(first, "")
    assert not choose_password(link, "password")
    assert choose_password(link)
    assert not choose_password(link, "somebody else's choice")
    assert sign_in(" Teacher ", PASSWORD) == 302
    assert links.first_instructor() is None


def test_guessing_is_stopped_without_locking_out_the_classroom(course):
    for login in ("ann", "bob"):
        assert choose_password(links.invitation(User.objects.get(username=login), ""))
    statuses = [sign_in(spelling, "guess") for spelling in ("ann", "Ann", "ANN", " ann", "ａnn")]
    assert statuses == [200, 200, 200, 200, 429]
    assert sign_in("ann", PASSWORD) == 429
    assert sign_in("bob", PASSWORD) == 302
    assert sign_in("ann", PASSWORD, address="127.0.0.2") == 302
    assert choose_password(links.invitation(User.objects.get(username="ann"), ""))


def test_a_token_is_shown_once_and_ends_with_the_next_or_with_the_account(ann):
    token = re.search(r"sokol_[\w-]{40,}", ann.post("/account/").text)[0]
    assert token not in ann.read("/account/") + User.objects.get(username="ann").token_sha256
    assert ann.get("/api/problems").status_code == 401
    terminal = Client(headers={"Authorization": f"Bearer {token}"})
    assert terminal.get("/api/problems").status_code == 200
    User.objects.filter(username="ann").update(is_active=False)
    assert terminal.get("/api/problems").status_code == 401
    assert ann.get("/").status_code == 302
    assert Client(headers={"Authorization": "Bearer "}).get("/api/problems").status_code == 401


def test_a_large_request_is_refused_unread(ann):
    large = b"#" * limits.PROGRAM_BYTES
    assert "over 32 MiB" in ann.send("sum", large).json()["detail"]
    assert Client().post("/sign-in/", {"file": upload("a", large[: 3 << 20])}).status_code == 413


def test_a_stranger_at_the_same_address_cannot_lock_out_a_browser_that_signed_in_before(course):
    assert choose_password(links.invitation(User.objects.get(username="ann"), ""))
    own, form = Client(), {"username": "ann", "password": PASSWORD}
    own.post("/sign-in/", form)
    own.post("/sign-out/")
    assert [sign_in("ann", "guess") for _ in range(5)][-1] == 429
    assert own.post("/sign-in/", form).status_code == 302


def test_the_operator_invites_an_instructor_to_the_only_course_or_to_a_named_one(course):
    assert links.instructor("second").memberships.get().role == "instructor"
    Course.objects.create(slug="other", title="Other", time_zone="UTC")
    assert not links.instructor("third").memberships.exists()
    assert links.instructor("third", "other").memberships.get().course.slug == "other"
    for login, slug in (("ann", ""), ("third", "nowhere")):
        with pytest.raises(InputError):
            links.instructor(login, slug)


def link_by(instructor, user, course="course"):
    """None if it is refused."""
    response = instructor.post(f"/courses/{course}/teach/students/{user.pk}/link")
    found = re.search(r"/welcome/\S+/(?=<)", response.text)
    assert response.status_code == (200 if found else 403)
    return found and found[0]


def link_of_0_2(instructor, user):
    """With no instructor, as the file of links gave it, which left no record."""
    Change.objects.update(created=timezone.now() - timedelta(minutes=1))
    if instructor:
        link_by(instructor, user)
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return f"/welcome/{uid}/{default_token_generator.make_token(user)}/"


def other_course(instructor="rival"):
    other = Course.objects.create(slug="other", title="Other", time_zone="UTC")
    join(other, instructor, role="instructor")
    return other


LATER = {
    "nothing": (True, lambda course: None),
    "studies elsewhere too": (True, lambda course: join(other_course(), "new")),
    "staff elsewhere": (False, lambda course: join(other_course(), "new", role="assistant")),
    "staff of the maker's other course": (
        False,
        lambda course: join(other_course("maker"), "new", role="instructor"),
    ),
    "staff here": (False, lambda course: join(course, "new", role="assistant")),
    "maker demoted": (False, lambda course: join(course, "maker", role="assistant")),
    "maker left": (
        False,
        lambda course: enrol(
            course, None, [MemberState(User.objects.get(username="maker"), active=False)]
        ),
    ),
}


@pytest.mark.parametrize("later", LATER)
def test_a_link_lasts_as_long_as_the_rights_behind_it(course, later):
    join(course, "maker", role="instructor")
    user, maker = join(course, "new"), Person("maker")
    from_file = re.search(r"\nnew,.*(/welcome/\S+/)", maker.read("/teach/students/links.csv"))[1]
    made = [from_file, link_by(maker, user)]
    made += [link_of_0_2(None, user)]
    works, change = LATER[later]
    change(course)
    assert [Client().get(link).status_code == 302 for link in made] == [works] * 3


def test_a_link_is_checked_again_when_the_password_is_sent(course, teacher):
    browser, user = Client(), join(course, "new")
    form = browser.get(link_by(teacher, user)).url
    join(other_course(), "new", role="instructor")
    browser.post(form, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert sign_in("new", PASSWORD) == 200


def test_a_links_maker_cannot_be_rewritten(course, teacher):
    link = link_by(teacher, join(course, "new"))
    for maker in ("0.", "99.", "x.", ""):
        assert not choose_password(link.replace(f"/{teacher.user.pk}.", f"/{maker}"))
    assert choose_password(link)


def test_demoting_a_colleague_gives_no_link_to_their_account(course, teacher):
    colleague = join(course, "colleague", role="instructor")
    assert choose_password(link_by(teacher, colleague))
    for role in ("instructor", "assistant", "student"):
        teacher.post(f"/teach/students/{colleague.pk}/edit/", {"role": role, "active": "on"})
        assert colleague.memberships.get().role == role and not link_by(teacher, colleague)
    assert "sokol serve invite colleague" in teacher.read(f"/teach/students/{colleague.pk}/")


@pytest.mark.parametrize("archived", [None, timezone.now()])
def test_only_the_operator_has_a_link_to_an_account_in_use_in_anothers_course(
    teacher, ann, archived, capsys
):
    ann.user.refresh_from_db()
    earlier = [link_by(teacher, ann.user), link_of_0_2(teacher, ann.user)]
    join(other_course(), "ann")
    Course.objects.filter(slug="course").update(archived=archived)
    assert not link_by(teacher, ann.user) and not link_by(Person("rival"), ann.user, "other")
    assert not any(map(choose_password, earlier))
    serve.invite(config.current(), "Ann", "")
    link, warning = capsys.readouterr()
    assert "Анна, a student of other" in warning and choose_password(urlsplit(link.strip()).path)


def test_an_instructor_of_all_a_students_courses_has_their_link(teacher, ann):
    join(other_course("teacher"), "ann")
    assert choose_password(link_by(teacher, ann.user, "other"))


def test_links_of_an_earlier_release_work_for_staff(course, teacher, helper):
    assert choose_password(link_of_0_2(teacher, User.objects.get(username="helper")))
    assert choose_password(link_of_0_2(None, User.objects.get(username="teacher")))


def test_a_grade_in_anothers_archive_protects_an_account_that_never_signed_in(course, teacher):
    user = join(course, "new")
    teacher.post(f"/teach/students/{user.pk}/grades/sum/", {"points": 60, "reason": "Oral."})
    teacher.post("/teach/archive")
    join(other_course(), "new")
    assert not link_by(Person("rival"), user, "other")


def signed_in(login, at="/sign-in/", password=PASSWORD):
    (browser := Client()).post(at, {"username": login, "password": password})
    return browser


def opens(browser, *pages):
    return [browser.get(f"/courses/{page}/").status_code == 200 for page in pages]


@pytest.mark.parametrize("role", ["student", "instructor"])
@pytest.mark.parametrize("joins_first", [False, True])
def test_a_password_opens_anothers_course_only_with_their_link(course, teacher, role, joins_first):
    user, other = join(course, "new"), other_course()
    if joins_first:
        join(other, "new")
    assert choose_password(link_by(teacher, user))
    taker = Person("new")  # for all that the server knows, this is the link's maker
    join(other, "new", role=role)
    assert opens(taker, "course", "other") == [True, False]
    assert [each["name"] for each in taker.get("/api/courses").json()] == ["course"]
    assert "at a link from its instructor" in signed_in("new").get("/").text

    rival = Person("rival")
    page = rival.post(f"/courses/other/teach/students/{user.pk}/link").text
    link = re.search(r"/confirm/\S+/(?=<)", page)[0]
    assert ("/confirm/" in rival.read("/courses/other/teach/students/links.csv")) == (
        role == "student"
    )
    assert choose_password(links.invitation(User.objects.get(username="ann"), ""))
    rival.get(link), signed_in("new", link, "a guess"), signed_in("ann", link)
    assert opens(taker, "other") == [False]
    assert opens(signed_in("new", link), "course", "other") == [True, True]


def test_a_password_opens_the_makers_next_course_and_ones_own(course, teacher):
    assert choose_password(link_by(teacher, join(course, "new", role="instructor")))
    join(other_course("teacher"), "new")
    browser = signed_in("new")
    terms.start(Course(slug="own", time_zone="UTC"), User.objects.get(username="new"))
    assert opens(browser, "other", "own") == [True, True]


def test_a_link_for_oneself_opens_no_more_and_the_operators_opens_all(course, teacher):
    user = join(course, "new", role="instructor")
    assert choose_password(link_by(teacher, user))
    join(other_course(), "new", role="instructor")
    assert choose_password(link_by(Person("new"), user))
    assert opens(signed_in("new"), "other") == [False]
    assert choose_password(links.invitation(User.objects.get(pk=user.pk), ""))
    assert opens(signed_in("new"), "other") == [True]


def test_a_maker_who_leaves_keeps_no_staffs_account_and_locks_no_student_out(course, teacher):
    join(course, "maker", role="instructor")
    roles = ("student", "assistant", "instructor")
    for role in roles:
        assert choose_password(link_by(Person("maker"), join(course, role, role=role)))
    join(course, "maker", role="student")
    assert [opens(signed_in(role), "course") for role in roles] == [[True], [False], [False]]
    assert teacher.read("/teach/students/").count("needs a link") == 2
    join(course, "student", role="assistant")
    assert opens(signed_in("student"), "course") == [False]


def test_a_course_that_is_handed_over_keeps_an_instructor_who_can_get_in(course, teacher):
    assert choose_password(link_by(teacher, join(course, "new", role="instructor")))
    teacher.post(f"/teach/students/{teacher.user.pk}/edit/", {"role": "student", "active": "on"})
    assert opens(signed_in("new"), "course/teach/settings") == [True]


def test_a_new_password_ends_the_token(teacher, ann):
    assert choose_password(link_by(teacher, ann.user))
    assert ann.get("/api/problems").status_code == 401
    ann, new = Person("ann"), "another slow melt"
    form = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    assert ann.post("/account/password/", form).status_code == 302
    assert ann.get("/api/problems").status_code == 401
