"""From an empty course to a term, and its dates."""

import re
from datetime import UTC, datetime

import pytest

from checker.web.models import Assignment, Change, Course, Job, Package, Problem, Task, User
from checker.web.problems import adding
from checker.web.work import queue
from tests.web.course import Person, judged, upload
from tests.web.forms import form_in

ROSTER = "ФИО\tЛогин\tГруппа\r\nИванова Мария\tmaria\tИС-21\r\nLee Kim\tkim\tис 21\r\n"


@pytest.fixture
def send(teacher):
    """Fills in the form that an empty course's front page has."""
    blank = {"title": "New", "slug": "new", "time_zone": "Europe/Berlin"}
    form = form_in(teacher.post("/courses/", blank, follow=True).text, "starts")
    form |= {"title": "Отжиг", "slug": "Anneal", "starts": "2026-03-16"}
    return lambda **more: teacher.post("/start/2/", form | more)


def test_one_form_sent_twice_makes_one_term_on_private_cases(teacher, send):
    for _click in range(2):
        assert send(pasted=ROSTER).url == "/courses/anneal/teach/deadlines/"
    course = Course.objects.get(title="Отжиг")
    tasks = list(Task.objects.filter(assignment__course=course))
    assert sorted(map(str, tasks)) == list(adding.bundled())
    assert tasks[0].deadline == datetime(2026, 3, 29, 21, 59, tzinfo=UTC)  # the clocks changed
    assert all(task.assignment.libraries == ["numpy", "numba"] for task in tasks)
    assert [str(group) for group in course.groups.all()] == ["ИС-21"]
    assert all(job.package.salt and not job.package.problem.live for job in Job.objects.all())
    assert Job.objects.count() == len(tasks)

    page = teacher.read(course.url("deadlines"))
    minutes = [int(n) for n in re.findall(r"— (\d+) min", page)]
    assert len(minutes) == len(tasks) and minutes == sorted(minutes) and minutes[0] == 1
    assert "Stationary Walk" in page
    assert len(re.findall(r'secret">http\S+/welcome/', teacher.read(course.url("links")))) == 2
    maria = Person("maria")
    assert "still being prepared" in maria.read("/")
    assert maria.get(course.url("problem", str(tasks[0]))).status_code == 404

    urgent = adding.add_with_new_cases(Course.objects.first(), Problem.objects.get(name="sum").live)
    order = [queue.claim(queue.PACKAGES).package.problem for _job in range(3)]
    assert order == [tasks[0].problem, tasks[1].problem, urgent.problem]
    Package.objects.filter(problem=tasks[0].problem).update(state="refused")
    assert "“Stationary Walk” was refused" in teacher.read(course.url("deadlines"))


def test_a_bad_roster_creates_nothing_and_a_doubtful_one_asks_first(teacher, send):
    refused = send(roster=upload("class.csv", "Login,Name\nmaria,Maria\nmaria,Kim\n"))
    assert "Row 3" in refused.text and "Nothing was created" in refused.text
    assert 'value="Отжиг"' in refused.text
    asked = send(roster=upload("class.csv", "Login,Name\nmaria,Maria\nann,Somebody Else\n"))
    assert "Are these the same people?" in asked.text
    assert Course.objects.last().slug == "new" and not Job.objects.exists()
    assert not User.objects.filter(username="maria").exists()

    teacher.post("/start/2/", form_in(asked.text, "rows") | {"who-1": "new"})
    course = Course.objects.get(slug="anneal", title="Отжиг")
    assert course.students.count() == 2 and course.problems.count() == len(adding.bundled())


def test_all_dates_change_on_one_page_after_a_preview_and_undo_no_colleague(teacher, ann):
    Assignment.objects.update(opens=datetime(2026, 1, 1, tzinfo=UTC))
    judged(ann.user, "sum", 100, datetime(2026, 3, 1, 12, tzinfo=UTC))
    form = form_in(teacher.read("/teach/deadlines/"), "a1-opens")
    theirs = datetime(2026, 5, 1, tzinfo=UTC)
    Task.objects.filter(pk=2).update(deadline=theirs)
    early = teacher.post("/teach/deadlines/", form | {"a1-task-1": "2025-03-01T10:00"})
    assert "before the assignment opens" in early.text
    preview = teacher.post("/teach/deadlines/", form | {"a1-task-1": "2026-03-01T10:00"})
    assert "Анна" in preview.text and Task.objects.get(pk=1).deadline is None
    teacher.post("/teach/deadlines/", form_in(preview.text, "previewed"))
    ours = datetime(2026, 3, 1, 5, tzinfo=UTC)
    assert [task.deadline for task in Task.objects.all()] == [ours, theirs]
    assert Change.objects.get(kind="grade").after == 90
    assert Change.objects.get(kind="deadline").subject == "sum"
