"""Importing a roster. How its file is read is tested with the reader, in tests/course."""

import pytest

from checker.web.models import Change, Course, Membership, User
from tests.web.course import join, upload


def send(person, text):
    return person.post("/teach/students/", {"roster": upload("r.csv", text)}, follow=True).text


def test_importing_adds_and_updates_and_does_no_harm(teacher):
    assert "Nothing was imported" in send(teacher, "Login\ncarol\nnot a login")
    page = send(
        teacher, "Login,Name,Group\ncarol,Carol,B\ncarol,Carol,C\nann,,B\nteacher,Renamed,A"
    )
    assert "added: 1. Updated: 1" in page and "left alone: teacher" in page
    assert {
        m.user.username: (m.user.name, m.role, m.group_names) for m in Membership.objects.all()
    } == {
        "ann": ("Анна", "student", ["B"]),
        "bob": ("Bob", "student", ["B"]),
        "carol": ("Carol", "student", ["B", "C"]),
        "helper": ("", "assistant", ["A"]),
        "teacher": ("", "instructor", []),
    }
    moved = Change.objects.get(actor=teacher.user, person__username="ann")
    assert (moved.kind, moved.before, moved.after) == ("groups", "A", "B")


BY_EMAIL = "Email,Name\nivanova@example.edu,Иванова Мария\np.p@example.edu,Петров Пётр"
BY_LOGIN = "Login,Name\nivanova,Иванова М.\ns1002,Пётр Петров"
BY_BOTH = "Login,Email\nivanova,Ivanova@example.edu\ns1002,p.p@example.edu"


@pytest.mark.parametrize(
    "rosters",
    [(BY_EMAIL, BY_LOGIN), (BY_EMAIL, BY_BOTH), (BY_BOTH, BY_EMAIL), (BY_LOGIN, BY_EMAIL)],
)
def test_a_class_listed_by_email_and_by_login_is_one_class(teacher, rosters):
    assert "added: 2" in send(teacher, rosters[0])
    assert "added: 0" in send(teacher, rosters[1])
    assert User.objects.filter(username__in=["ivanova", "s1002"]).count() == 2


def test_namesakes_stay_apart(teacher):
    send(teacher, "Login,Name\nkim1,Ким Олег\n")
    assert "added: 1" in send(teacher, "Login,Name\nkim2,Ким Олег\n")
    send(teacher, "Email,Name\nlee1@example.edu,Ли Анна\n")
    assert "added: 1" in send(teacher, "Email,Name\nlee2@example.edu,Ли Анна\n")


@pytest.mark.parametrize("role", ["instructor", "student"])
def test_enrolling_another_courses_member_gives_no_way_into_their_account(teacher, ann, role):
    other = Course.objects.create(slug="other", title="Other", time_zone="UTC")
    rival = join(other, "rival", name="Rival", role=role)
    join(other, "ann")
    assert teacher.post(f"/teach/students/{ann.user.pk}/link").status_code == 200
    send(teacher, "Login,Name\nrival,Renamed\n")
    teacher.post(
        f"/teach/students/{rival.pk}/edit/", {"role": "student", "name": "X", "active": "on"}
    )
    assert User.objects.get(pk=rival.pk).name == "Rival"
    assert "rival" not in teacher.read("/teach/students/links.csv")
    assert teacher.post(f"/teach/students/{rival.pk}/link").status_code == 403
