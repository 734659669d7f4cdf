import re

import pytest
from django.test import Client

from checker.errors import InputError
from checker.web import limits
from checker.web.accounts import links
from checker.web.models import Course, User
from tests.web.course import upload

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
