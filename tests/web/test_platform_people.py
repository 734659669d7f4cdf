"""What a platform's word does to members. Its messages are tested in test_lti.py."""

import pytest
from lti_tool.models import LtiRegistration

from checker.web.lti.messages import PlatformPerson
from checker.web.lti.models import Connection
from checker.web.lti.people import admit, set_groups
from checker.web.models import Change, Course, Membership
from tests.web.releases import open_upgraded
from tests.web.test_roster import ALIYA, BORIS, answer, second_course, send


def connected(course, context="1", members_url="https://moodle.invalid/members"):
    platform = LtiRegistration.objects.get_or_create(issuer="https://moodle.invalid")[0]
    return Connection.objects.create(
        platform=platform, course=course, context=context, members_url=members_url
    )


def said(login, role="Learner", **more):
    return PlatformPerson(**{"subject": f"id-{login}", "login": login, "roles": [role]} | more)


def place(login):
    member = Membership.objects.get(user__username=login)
    return member.role if member.active else "left"


def edit(teacher, login, **changes):
    member = Membership.objects.get(user__username=login, course__slug="course")
    form = {"name": member.name, "email": member.email, "role": member.role, "active": "on"}
    form["groups"] = member.group_names
    assert (
        teacher.post(f"/teach/students/{member.user_id}/edit/", form | changes).status_code == 302
    )


@pytest.fixture
def moodle(course):
    return connected(course)


def test_a_non_editing_teacher_is_what_the_instructor_made_them(moodle, teacher):
    admit(moodle, [said("ta", "Instructor")])
    assert place("ta") == "student"
    edit(teacher, "ta", role="assistant")
    for _hour in range(2):
        admit(moodle, [said("ta")], whole=True)
        assert place("ta") == "assistant"
        admit(moodle, [said("ta", "Instructor")])
        assert place("ta") == "assistant"
    admit(moodle, [said("ann")], whole=True)
    assert place("ta") == "left"


@pytest.mark.parametrize("members_url", ["https://moodle.invalid/members", ""])
def test_switching_role_to_student_changes_nothing(course, teacher, members_url):
    moodle = connected(course, members_url=members_url)
    admit(moodle, [said("editor", "Instructor")], whole=bool(members_url))
    if not members_url:
        edit(teacher, "editor", role="instructor")
    before = Change.objects.count()
    admit(moodle, [said("editor")])
    assert place("editor") == "instructor" and Change.objects.count() == before


def test_a_launch_does_not_give_back_a_role_that_the_roster_took(moodle):
    admit(moodle, [said("editor", "Instructor")], whole=True)
    admit(moodle, [said("ann")], whole=True)
    admit(moodle, [said("editor", "Instructor")])
    assert place("editor") == "student"


def test_what_was_set_in_sokol_stays_until_it_is_handed_back(moodle, teacher):
    people = [said("s1", full_name="One", email="one@example.edu"), said("s2")]
    admit(moodle, people, whole=True)
    set_groups(moodle, {"id-s1": ["a"]})
    edit(teacher, "s1", name="Первый", groups=["B"])
    edit(teacher, "s2", active="")
    people[0] = said("s1", full_name="Uno", email="uno@example.edu")
    admit(moodle, people, whole=True)
    admit(moodle, [said("s2")])
    one = Membership.objects.get(user__username="s1")
    assert (one.name, one.email, one.group_names) == ("Первый", "uno@example.edu", ["B"])
    assert place("s2") == "left"

    assert "Follow the platform again" in teacher.read(f"/teach/students/{one.user_id}/")
    teacher.post(f"/teach/students/{one.user_id}/follow")
    assert Membership.objects.get(pk=one.pk).group_names == ["A"]
    admit(moodle, people, whole=True)
    one = Membership.objects.get(pk=one.pk)
    assert (one.name, one.group_names) == ("Uno", ["A"])


def test_several_courses_of_a_platform_add_up(course, moodle):
    second = connected(course, "2")
    admit(moodle, [said("s1")], whole=True)
    set_groups(moodle, {"id-s1": ["A"]})
    admit(second, [said("s1", "TeachingAssistant")], whole=True)
    set_groups(second, {"id-s1": ["B"]})
    admit(moodle, [said("s1")], whole=True)
    assert place("s1") == "assistant"
    assert Membership.objects.get(user__username="s1").group_names == ["A", "B"]
    admit(second, [said("ann")], whole=True)
    assert place("s1") == "student"


@pytest.mark.parametrize(
    ("details", "same"),
    [
        ({"login": "A7", "full_name": "Aliya Alieva"}, True),
        ({"login": "aliya", "email": "aliya@example.edu", "full_name": "Алия Алиева"}, True),
        ({"login": "a7", "email": "boris@example.edu", "full_name": "Борисов Борис"}, False),
        ({"login": "", "full_name": "Алиева Алия"}, False),
    ],
)
def test_a_platforms_person_in_doubt_gets_their_own_account(moodle, teacher, details, same):
    send(teacher, ALIYA)
    [user] = admit(moodle, [PlatformPerson(subject="1", roles=["Learner"], **details)]).values()
    assert (user.username == "a7") == same


def test_a_name_and_a_mailbox_of_ones_choice_open_no_account(moodle, ann):
    mimic = PlatformPerson(subject="1", roles=["Learner"], full_name="Анна", email="ann@x.invalid")
    assert admit(moodle, [mimic])["1"] != ann.user


def test_an_instructor_cannot_point_a_platform_at_another_courses_student(teacher):
    send(teacher, ALIYA)
    other, rival = second_course()
    answer(rival, send(rival, BORIS, "other"), "other")
    boris = said("boris", email="boris@example.edu", full_name="Борисов Борис")
    assert admit(connected(other), [boris])["id-boris"].username == "boris"


def test_stored_roles_outlive_a_roster_that_calls_everyone_a_learner(course):
    open_upgraded("0.2.0")
    spring = Course.objects.get(slug="spring")
    moodle = spring.connections.get()
    staff = spring.members.exclude(role="student")
    for member in staff.exclude(user__platform_accounts__platform=moodle.platform):
        moodle.platform.accounts.create(subject=f"id-{member.user_id}", user=member.user)
    columns = ("user", "role", "active", "groups")
    before = set(spring.members.values_list(*columns))
    subjects = moodle.platform.accounts.filter(user__memberships__course=spring)
    roster = [said("", subject=each.subject) for each in subjects]
    admit(moodle, roster, whole=True)
    assert len(staff) == 4 and set(spring.members.values_list(*columns)) == before
