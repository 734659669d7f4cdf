"""Forms that stay open, previews of what a setting moves, and archiving."""

import re
from datetime import UTC, datetime

import pytest
from django.utils import timezone

from checker.web.models import (
    Assignment,
    Change,
    Course,
    Extension,
    Group,
    GroupDeadline,
    HandColumn,
    Mark,
    Task,
)
from tests.web.course import exported, judged
from tests.web.finals import HOUR
from tests.web.forms import applied, form_in

ASSIGNMENT = "/teach/assignments/1/"
DUE = datetime(2026, 3, 1, 18, 0, 30, tzinfo=UTC)


def listed(page):
    """The rows of a preview."""
    rows = (re.findall(r"<td[^>]*>(?:<strong>)?([^<]*)", row) for row in page.text.split("<tr>"))
    return [tuple(row) for row in rows if row]


def test_a_form_left_open_saves_only_what_its_author_changed(teacher):
    Task.objects.update(deadline=DUE)
    mine = form_in(teacher.read(ASSIGNMENT), "title")
    theirs = {"tasks-0-deadline": "2026-04-01T23:00", "tasks-0-partial": "on", "late_penalty": 5}
    teacher.post(ASSIGNMENT, mine | theirs)
    before = list(Task.objects.values())
    assert teacher.post(ASSIGNMENT, mine | {"title": "Lab 1"}).status_code == 302
    assert list(Task.objects.values()) == before and before[1]["deadline"] == DUE
    assert list(Assignment.objects.values_list("title", "late_penalty")) == [("Lab 1", 5)]
    assert Change.objects.filter(kind="deadline").count() == 1


def test_a_problem_that_a_colleague_removed_or_added_stays_so(teacher):
    mine = form_in(teacher.read(ASSIGNMENT), "title")
    teacher.post(ASSIGNMENT, mine | {"tasks-1-DELETE": "on"})
    page = teacher.post(ASSIGNMENT, mine | {"title": "Lab 1"}, follow=True).text
    assert "Lab 1" in page and "removed a problem" in page and Task.objects.count() == 1
    mine = form_in(teacher.read(ASSIGNMENT), "title")
    teacher.post(ASSIGNMENT, mine | {"tasks-1-problem": 2})
    teacher.post(ASSIGNMENT, mine | {"title": "Lab 2"})
    assert Assignment.objects.get(title="Lab 2").tasks.count() == 2


GRADE = "/teach/students/2/grades/sum/"
EARLIER, LATER = "2030-01-01T10:00", "2030-01-02T10:00"
FORMS = {  # the page, a field with two new values, the rest of the form, and what is stored
    "assignment": (ASSIGNMENT, "title", "A", "B", {}, lambda: Assignment.objects.get().title),
    "deadline": (
        *(ASSIGNMENT, "tasks-0-deadline", EARLIER, LATER, {}),
        lambda: Task.objects.first().deadline,
    ),
    "course": ("/teach/settings/", "title", "A", "B", {}, lambda: Course.objects.get().title),
    "column": (
        *("/teach/columns/1/edit/", "weight", "2", "3", {}),
        lambda: HandColumn.objects.get().weight,
    ),
    "marks": ("/teach/columns/1/", "2-points", "7", "8", {}, lambda: Mark.objects.get().points),
    "grade": (GRADE, "points", "7", "8", {"reason": "So."}, lambda: Mark.objects.get().points),
    "group": (
        *(f"{ASSIGNMENT}groups/", "deadline", EARLIER, LATER, {"group": 1, "task": 1}),
        lambda: GroupDeadline.objects.get().deadline,
    ),
    "extension": (
        *("/teach/students/2/", "deadline", EARLIER, LATER, {"task": 1}),
        lambda: Extension.objects.get().deadline,
    ),
}


@pytest.mark.parametrize("name", FORMS)
def test_a_change_to_what_a_colleague_changed_is_refused_once(teacher, name):
    path, field, theirs, mine, rest, stored = FORMS[name]
    Task.objects.update(deadline=DUE)
    HandColumn.objects.create(assignment_id=1, title="Defence")
    form = form_in(teacher.read(path), field) | rest
    assert teacher.post(path, form | {field: theirs}).status_code == 302
    before = stored()
    page = teacher.post(path, form | {field: mine}).text
    assert "while your page was open" in page and stored() == before
    assert form_in(page, field)[field] == mine
    assert teacher.post(path, form_in(page, field)).status_code == 302 and stored() != before


def test_a_page_left_open_does_not_withdraw_a_newer_decision(teacher, helper, ann):
    Task.objects.update(deadline=DUE)
    helper.post(GRADE, {"points": 30, "reason": "So."})
    helper.post("/teach/students/2/", {"task": 1, "deadline": EARLIER})
    form, extension = form_in(teacher.read(GRADE), "points"), Extension.objects.get().pk
    helper.post(GRADE, {"points": 60, "reason": "So."})
    helper.post("/teach/students/2/", {"task": 1, "deadline": LATER})
    assert "while your page was open" in teacher.post(GRADE, form | {"withdraw": ""}).text
    teacher.post(f"/teach/extensions/{extension}/withdraw")
    assert Mark.objects.get().points == 60 and Extension.objects.exists()


def test_settings_show_the_grades_that_they_would_move(teacher, ann, bob):
    Task.objects.update(deadline=DUE)
    judged(ann.user, "sum", 100, DUE + HOUR), judged(bob.user, "sum", 100, DUE - HOUR)
    form, before = form_in(teacher.read(ASSIGNMENT), "title"), exported(teacher)
    recorded, group = Change.objects.count(), Group.objects.get(name="B").pk
    column = {"title": "Defence", "out_of": 10, "weight": 2}
    for path, sent, rows in (
        (ASSIGNMENT, form | {"late_penalty": 50}, [("Анна", "sum", "90", "50")]),
        (ASSIGNMENT, form | {"tasks-0-deadline": ""}, [("Анна", "sum", "90", "100")]),
        (f"{ASSIGNMENT}groups/", {"group": group, "deadline": "2026-03-01T00:00"}, None),
        (ASSIGNMENT, form | {"tasks-0-weight": 3}, None),
        (f"{ASSIGNMENT}columns/new/", column, None),
        (f"{ASSIGNMENT}delete", {}, [("Bob", "sum", "100", "—"), ("Анна", "sum", "90", "—")]),
    ):
        page = teacher.post(path, sent)
        assert listed(page) and listed(page) == (rows or listed(page)), path
        assert "” is saved" not in page.text + teacher.read("/teach/assignments/")
    assert exported(teacher) == before and Change.objects.count() == recorded

    shown = form_in(teacher.post(ASSIGNMENT, form | {"late_penalty": 50}).text, "previewed")
    judged(bob.user, "pick", 80, DUE + HOUR)
    page = teacher.post(ASSIGNMENT, shown)
    assert ("Bob", "pick", "72", "40") in listed(page) and "this list is new" in page.text
    teacher.post(ASSIGNMENT, form_in(page.text, "previewed"))
    assert exported(teacher)["ann"]["sum"] == "50"
    assert applied(teacher, f"{ASSIGNMENT}columns/new/", column).status_code == 302


def test_setting_new_work_needs_no_preview(teacher, ann):
    judged(ann.user, "sum", 100)
    Task.objects.filter(problem__name="pick").delete()
    form = form_in(teacher.read("/teach/assignments/new/"), "title")
    form |= {"title": "Lab", "opens": EARLIER, "tasks-0-problem": 2}
    assert teacher.post("/teach/assignments/new/", form).status_code == 302


def test_archiving_names_an_open_extension(teacher, ann):
    Task.objects.update(deadline=DUE)
    Extension.objects.create(task_id=1, student=ann.user, deadline=timezone.now() + HOUR)
    assert "sum: an extension is still open for Анна (" in teacher.post("/teach/archive").text
    Extension.objects.update(deadline=DUE + HOUR)
    assert teacher.post("/teach/archive").status_code == 302


def test_deleting_a_problem_shows_the_grades_that_go_with_it(teacher):
    teacher.post(GRADE, {"points": 80, "reason": "On paper."})
    page = teacher.post("/teach/problems/sum/delete")
    assert Mark.objects.exists() and listed(page) == [("Анна", "sum", "80", "—")]
    teacher.post("/teach/problems/sum/delete", form_in(page.text, "previewed"))
    assert not Mark.objects.exists()
