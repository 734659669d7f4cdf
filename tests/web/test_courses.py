"""Several courses on one server: a new term, an archive, and who belongs where."""

import re
from datetime import UTC, datetime

from checker.web.models import Assignment, Change, Course, Package, Task, User
from checker.web.pages.tabs import tab_rows
from checker.web.problems.package_store import problem_of
from tests.web.course import ABSOLUTE, RIGHT, Person, exported, join, work


def test_a_second_term_has_new_dates_and_cases_and_leaves_the_first_untouched(course, teacher, ann):
    Course.objects.update(time_zone="Europe/Berlin")
    Assignment.objects.update(opens=datetime(2026, 2, 2, 8, tzinfo=UTC))
    Task.objects.update(deadline=datetime(2026, 2, 9, 22, 59, tzinfo=UTC), editorial_released=True)
    ann.solve("sum", RIGHT)
    before = exported(teacher)
    form = {
        "title": "Autumn",
        "slug": "Autumn",
        "time_zone": "Europe/Berlin",
        "starts": "2026-09-07",
    }
    teacher.post("/teach/copy/", form)
    work()
    autumn = Course.objects.get(slug="autumn", copied_from=course)
    old, new = Task.objects.filter(problem__name="sum").order_by("pk")
    assert new.deadline == datetime(2026, 9, 14, 21, 59, tzinfo=UTC) and not new.editorial_released
    assert (
        problem_of(old.problem.live).cases[-1].read_input()
        != problem_of(new.problem.live).cases[-1].read_input()
    )
    assert [member.user for member in autumn.members.all()] == [teacher.user]

    join(autumn, "ann")
    assert "Choose one with --course" in ann.send("sum", ABSOLUTE).json()["detail"]
    assert "Autumn" in ann.read("/")
    teacher.post("/courses/course/teach/archive")
    assert ann.solve("sum", ABSOLUTE)["course"] == "autumn"
    assert exported(teacher, "autumn")["ann"]["sum"] == "0" and exported(teacher) == before
    assert teacher.read("/teach/gradebook.csv") == teacher.read(
        "/courses/course/teach/gradebook.csv"
    )
    assert ann.send("sum", RIGHT, course="course").status_code == 400


def test_a_course_is_not_archived_with_work_in_the_queue(teacher, ann):
    ann.send("sum", RIGHT)
    assert "still being judged" in teacher.post("/teach/archive").text
    assert not Course.objects.get().archived


def test_only_an_instructor_starts_a_course(teacher, helper):
    form = {"title": "Other", "slug": "other", "time_zone": "Asia/Tokyo"}
    assert helper.post("/courses/", form).status_code == 403
    assert "Set up the course" in teacher.post("/courses/", form, follow=True).text
    assert "Another course has this name" in teacher.post("/courses/", form).text


def test_a_role_is_given_on_record_and_the_last_instructor_stays(teacher):
    form = {"login": "Carol", "role": "assistant", "groups": "B; A"}
    teacher.post("/teach/students/new/", form)
    carol = User.objects.get(username="carol")
    assert Change.objects.get(person=carol, kind="role", actor=teacher.user).after == "assistant"
    assert set(exported(Person("carol"))) == {"ann", "bob"}
    for change in ({"role": "student", "active": "on"}, {"role": "instructor"}):
        response = teacher.post(f"/teach/students/{teacher.user.pk}/edit/", change)
        assert "needs an instructor" in response.text
    assert teacher.get("/teach/settings/").status_code == 200


def test_an_assistant_sees_and_helps_only_their_own_groups(helper, ann, bob):
    Task.objects.update(deadline=datetime(2026, 3, 1, tzinfo=UTC))
    for student, status in ((ann, 302), (bob, 404)):
        student.send("sum", RIGHT)
        form = {"task": 1, "deadline": "2026-04-01T10:00"}
        assert helper.post(f"/teach/students/{student.user.pk}/", form).status_code == status
    for page in ("", "class/", "students/", "changes/", "gradebook.csv"):
        assert "Bob" not in helper.read(f"/teach/{page}") and "Анна" in helper.read(
            f"/teach/{page}"
        )
    for page in ("/submissions/", "/api/courses/course/gradebook"):
        assert "Bob" not in helper.read(page)


def test_tabs_show_where_one_is_and_lead_only_where_one_may_go(teacher, helper, ann):
    def current(person, path):
        return re.findall(r'aria-current="true">([^<]+)', person.read(path).split("<main>")[0])

    assert current(teacher, "/teach/problems/sum/") == ["Set work", "Problem bank"]
    assert current(helper, f"/courses/course/teach/students/{ann.user.pk}/")[1] == "Students"
    assert current(ann, "/problems/sum/") == ["Problems"]
    for person in (teacher, helper, ann):
        for section in tab_rows(person.user.memberships.get(), "/")[0]:
            for link in tab_rows(person.user.memberships.get(), section.url)[-1]:
                assert current(person, link.url)[-1] == link.words


def test_a_copy_of_a_problem_that_is_not_ready_gets_private_cases(teacher):
    teacher.post("/teach/problems/", {"bundled": "laptime"})
    form = {"title": "B", "slug": "b", "time_zone": "UTC", "starts": "2026-09-07"}
    teacher.post("/teach/copy/", form)
    old, new = Package.objects.filter(problem__name="laptime").order_by("pk")
    assert new.salt and new.salt != old.salt
