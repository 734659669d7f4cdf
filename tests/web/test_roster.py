"""Importing a roster. How its file is read is tested with the reader, in tests/course."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from checker.web.models import Change, Course, Group, GroupDeadline, Membership, Task, User
from tests.web.course import Person, exported, join, judged, upload
from tests.web.forms import form_in


def send(person, text, course="course"):
    form = {"roster": upload("r.csv", text)}
    return person.post(f"/courses/{course}/teach/students/", form, follow=True).text


def answer(person, page, course="course", **answers):
    """With no answers given, says that all are the same people."""
    form = {"rows": re.search(r'name="rows" value="([^"]+)"', page)[1]}
    form |= {key.replace("_", "-"): value for key, value in answers.items()}
    if not answers:
        form |= re.findall(r'name="(who-\d+)" value="(\d+)"', page)
    return person.post(f"/courses/{course}/teach/students/", form, follow=True).text


def second_course(instructor="rival"):
    other = Course.objects.create(slug="other", title="Other", time_zone="UTC")
    join(other, instructor, role="instructor")
    return other, Person(instructor)


def test_importing_adds_and_updates_and_does_no_harm(teacher):
    assert "Nothing was imported" in send(teacher, "Login\ncarol\nnot a login")
    page = send(
        teacher, "Login,Name,Group\ncarol,Carol,B\ncarol,Carol,C\nann,,B\nteacher,Renamed,A"
    )
    assert "added: 1. Updated: 1" in page and "left alone: teacher" in page
    assert {m.user.username: (m.name, m.role, m.group_names) for m in Membership.objects.all()} == {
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
    ("first", "second", "questions"),
    [
        (BY_EMAIL, BY_LOGIN, 1),  # only a name says that p.p is s1002
        (BY_EMAIL, BY_BOTH, 0),
        (BY_BOTH, BY_EMAIL, 0),
        (BY_LOGIN, BY_EMAIL, 1),
    ],
)
def test_a_class_listed_by_email_and_by_login_is_one_class(teacher, first, second, questions):
    assert "added: 2" in send(teacher, first)
    page = send(teacher, second)
    assert page.count("Someone else") == page.count(" checked>") == questions
    assert "added: 0" in (answer(teacher, page) if questions else page)
    assert "added: 0. Updated: 0" in send(teacher, second)
    assert User.objects.filter(username__in=["ivanova", "s1002"]).count() == 2


def test_namesakes_stay_apart(teacher):
    send(teacher, "Login,Name\nkim1,Ким Олег\n")
    assert "added: 1" in send(teacher, "Login,Name\nkim2,Ким Олег\n")
    send(teacher, "Email,Name\nlee1@example.edu,Ли Анна\n")
    assert "added: 1" in send(teacher, "Email,Name\nlee2@example.edu,Ли Анна\n")


@pytest.mark.parametrize("role", ["instructor", "student"])
def test_enrolling_another_courses_member_gives_no_way_into_their_account(teacher, role):
    other = Course.objects.create(slug="other", title="Other", time_zone="UTC")
    rival = join(other, "rival", name="Rival", role=role)
    assert "added: 1" in answer(teacher, send(teacher, "Login,Name\nrival,Renamed\n"))
    teacher.post(
        f"/teach/students/{rival.pk}/edit/", {"role": "student", "name": "X", "active": "on"}
    )
    assert User.objects.get(pk=rival.pk).name == "Rival"
    # That kind of link sets no password, and opens nothing without one.
    assert "rival,X,,http://testserver/confirm/" in teacher.read("/teach/students/links.csv")
    Person("rival")  # who has signed in with no password, as from a platform
    assert "rival" not in teacher.read("/teach/students/links.csv")
    assert teacher.post(f"/teach/students/{rival.pk}/link").status_code == 403


ALIYA = "Login,Name,Email\na7,Алиева Алия,aliya@example.edu"
BORIS = "Login,Name,Email\na7,Борисов Борис,boris@example.edu"


def test_a_login_that_a_second_course_gives_to_another_person_is_a_question(teacher):
    send(teacher, ALIYA)
    teacher.post("/teach/archive")
    before, (other, rival) = exported(teacher), second_course()
    page = send(rival, BORIS + "\nb8,Новый,new@example.edu", "other")
    assert "Алиева Алия" in page and "Борисов Борис" in page and other.members.count() == 1
    assert " checked>" not in page

    assert "a7 → a7-2" in answer(rival, page, "other", who_0="new")
    assert exported(teacher) == before and exported(rival, "other")["a7"]["name"] == "Борисов Борис"
    assert "\na7-2,Борисов" in rival.read("/courses/other/teach/students/links.csv")
    assert not other.members.filter(user__username="a7").exists()
    assert "added: 0. Updated: 0" in send(rival, BORIS, "other")


@pytest.mark.parametrize(
    ("roster", "asks"),
    [
        (ALIYA, False),
        ("Login,Name\nA7,АЛИЯ Алиева Маратовна", False),
        ("Login,Name\na7,Алиева А.", False),
        ("Login,Name,Email\na7,Борисова Алия,Aliya@example.edu", False),
        ("Email\naliya@example.edu", False),
        ("Login\na7", True),
        ("Login,Name\na7,Алиева Мария", True),
        ("Login,Name,Email\na7,Алиева Алия,aliya@elsewhere.edu", True),
        ("Login,Email\ns1,aliya@example.edu", True),
        ("Email,Name\naliya@example.edu,Борисов Борис", True),
    ],
)
def test_another_courses_student_is_recognised_only_beyond_doubt(teacher, roster, asks):
    send(teacher, ALIYA)
    other, rival = second_course()
    assert ("Someone else" in send(rival, roster, "other")) == asks
    assert other.members.filter(user__username="a7").exists() != asks


def test_a_login_that_passes_to_another_person_in_one_course_is_a_question(teacher):
    send(teacher, ALIYA)
    answer(teacher, send(teacher, BORIS), who_0="new")
    assert "added: 0. Updated: 0" in send(teacher, BORIS)
    rows = exported(teacher)
    assert (rows["a7"]["name"], rows["a7-2"]["name"]) == ("Алиева Алия", "Борисов Борис")


def test_an_answer_can_name_only_an_account_that_was_offered(teacher):
    send(teacher, ALIYA)
    other, rival = second_course()
    page = answer(rival, send(rival, BORIS, "other"), "other", who_0=teacher.user.pk)
    assert "Someone else" in page and other.members.count() == 1


def test_the_form_asks_the_same_question(teacher):
    send(teacher, ALIYA)
    other, rival = second_course()
    form = {"login": "a7", "name": "Борисов Борис", "role": "assistant"}
    assert "Алиева Алия" in rival.post(other.url("new-member"), form).text
    rival.post(other.url("new-member"), form | {"who-0": "new"})
    assert other.members.get(role="assistant").user.username == "a7-2"


def test_an_archive_keeps_its_names(course, teacher, ann):
    submission = judged(ann.user, "pick", 50).pk
    teacher.post("/teach/archive")
    other, teacher = second_course("teacher")
    join(other, "ann")
    pages = [f"/teach/{page}" for page in ("", "gradebook.csv", "students/", "changes/")]
    pages += ["/submissions/", f"/submissions/{submission}/", "/problems/pick/leaderboard/"]
    pages += ["/api/courses/course/gradebook"]
    send(teacher, "Login,Name,Email\nann,Renamed,renamed@example.edu", "other")
    assert exported(teacher, "other")["ann"]["name"] == "Renamed"
    for page in pages:
        assert "renamed" not in teacher.read(page).lower(), page


def test_groups_that_look_alike_are_one(teacher):
    send(teacher, "Login,Group\ns1,IS-21\ns2,is-21\ns3,ИС-25\ns4,ИC-25\ns5,ис – 25\ns6,ИС-2")
    send(teacher, "Login,Group\ns7,Is 21\ns8,А")  # which is Cyrillic
    sizes = {group.name: group.members.count() for group in Group.objects.all()}
    assert sizes == {"A": 3, "B": 1, "IS-21": 3, "ИС-25": 3, "ИС-2": 1}


def test_an_assistants_groups_are_chosen_from_the_courses(teacher):
    send(teacher, "Login,Group\ns3,ИС-25")
    assert 'name="groups" value="ИС-25"' in teacher.read("/teach/students/new/")
    form = {"login": "carol", "role": "assistant"}
    page = teacher.post("/teach/students/new/", form | {"groups": ["A", "ИС-52"]}).text
    assert "no group ИС-52" in page and not User.objects.filter(username="carol").exists()
    teacher.post("/teach/students/new/", form | {"groups": ["A", "ИC-25"]})
    assert set(exported(Person("carol"))) == {"ann", "s3"}


def test_an_email_that_several_share_tells_nothing(teacher):
    rows = "Login,Name,Email\n" + "".join(f"s{n},Name{n},dean@example.edu\n" for n in range(3))
    assert "added: 3" in send(teacher, rows)
    assert "added: 1" in send(teacher, "Login,Email\ns9,dean@example.edu")
    _other, rival = second_course()
    assert "Someone else" in send(rival, "Login,Name,Email\ns1,Other,dean@example.edu", "other")


def test_a_members_form_saves_only_what_its_author_changed(teacher, ann):
    path = f"/teach/students/{ann.user.pk}/edit/"
    first, second, third = (form_in(teacher.read(path), "role") for _ in range(3))
    teacher.post(path, first | {"groups": ["A", "B"], "active": ""})
    teacher.post(path, second | {"name": "Anna"})
    assert "Someone changed this to “A, B”" in teacher.post(path, third | {"groups": "B"}).text
    member = ann.user.memberships.get()
    assert (member.name, member.group_names, member.active) == ("Anna", ["A", "B"], False)


@pytest.mark.parametrize("way", ["file", "edit", "add"])
def test_a_new_group_shows_the_grades_that_it_moves_first(course, teacher, ann, way):
    task, now = Task.objects.get(problem__name="sum"), timezone.now()
    Task.objects.update(deadline=now - timedelta(hours=1))
    course.assignments.update(late_penalty=10)
    later = now + timedelta(days=1)
    GroupDeadline.objects.create(task=task, group=Group.objects.get(name="B"), deadline=later)
    judged(ann.user, "sum", 100)
    path, form = {
        "file": ("", {"roster": upload("r.csv", "Login,Group\nann,b\nnew,C")}),
        "edit": (f"{ann.user.pk}/edit/", {"role": "student", "active": "on", "groups": "B"}),
        "add": ("new/", {"login": "ann", "role": "student", "groups": "B"}),
    }[way]
    page = teacher.post(f"/teach/students/{path}", form).text
    assert "Grades that would change: 1" in page and exported(teacher)["ann"]["sum"] == "90"
    assert not User.objects.filter(username="new").exists()
    teacher.post(f"/teach/students/{path}", form_in(page, "previewed"))
    assert exported(teacher)["ann"]["sum"] == "100"


def test_an_id_that_is_someone_elses_login_is_asked_about_once(teacher):
    send(teacher, "Login,Name\n1001,Алиева Алия")
    (_other, rival), by_id = second_course(), "Student ID,Name\n1001,Борисов Борис"
    answer(rival, send(rival, by_id, "other"), "other", who_0="new")
    assert "added: 0" in send(rival, by_id, "other") and set(exported(rival, "other")) == {"1001"}
