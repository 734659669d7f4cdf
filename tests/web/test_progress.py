import gzip
import json
import re
from base64 import b64decode
from datetime import timedelta

import pytest
from django.utils import timezone

from checker.web.models import Assignment, Course, Extension, HandColumn, Mark, Problem, Task, Void
from tests.web.course import exported, judged


def test_two_students_with_one_mistake_share_a_row(teacher, ann, bob):
    ann.solve("sum", "a, b = map(int, input().split())\nprint('Sum:', a + b)")
    sent = bob.solve("sum", "\n\nprint('Итого =', sum(map(int, input().split())))", "lab.py")
    assert [(each["code"], each["line"]) for each in sent["findings"]] == [("label", 3)]
    page = teacher.read("/teach/class/")
    assert page.count("printed with a label") == 1 and ">2</a></td>" in page
    assert "Итого" not in page


def ago(days):
    return timezone.now() - timedelta(days=days)


def total(person, page="/progress/"):
    return re.search(r"otal so far: ([^ <]+)", person.read(page))[1]


def chart(person, page="/progress/"):
    """The heights that each line goes through."""
    data = re.search(r'<sokol-replay[^>]* src="data:[^,]*,([^"]+)"', person.read(page))[1]
    [panel] = json.loads(gzip.decompress(b64decode(data)))["panels"]
    named = (line for line in panel["lines"] if line["label"])
    return {line["label"]: list(dict.fromkeys(y for _x, y in line["points"])) for line in named}


@pytest.fixture
def term(course):
    """`sum` was due two days ago. `pick` is open, and weighs three times as much."""
    Assignment.objects.update(opens=ago(10))
    Task.objects.filter(problem__name="sum").update(deadline=ago(1.5))
    Task.objects.filter(problem__name="pick").update(deadline=ago(-5), weight=3)
    return HandColumn.objects.create(assignment_id=1, title="Defence", out_of=10, weight=4)


def test_the_total_so_far_leaves_out_what_lies_ahead(term, teacher, helper, ann, bob):
    judged(ann.user, "sum", 100, ago(3))
    assert (total(ann), total(bob), exported(teacher)["ann"]["total"]) == ("100", "0", "12.5")
    assert "counts as 0" in bob.read("/progress/") and "50%" in bob.read("/progress/")
    assert (total(teacher, "/teach/class/"), total(helper, "/teach/class/")) == ("50", "100")
    Extension.objects.create(student=bob.user, task_id=1, deadline=ago(-1))
    assert total(bob) == "—"
    judged(ann.user, "pick", 60)
    assert total(ann) == total(helper, f"/teach/students/{ann.user.pk}/progress/") == "70"
    assert "<strong>70</strong>" in teacher.read("/teach/?sort=-so_far")
    Course.objects.update(archived=timezone.now())
    assert total(ann) == exported(teacher)["ann"]["total"] == "35"


def test_the_chart_follows_the_best_points(term, teacher, ann, bob):
    assert "sokol-replay" not in ann.read("/progress/")
    for days, points in ((9, 20), (8, 10), (7, None), (6, 50), (1, 100)):
        judged(ann.user, "sum", points, ago(days))
    Void.objects.create(submission=judged(ann.user, "sum", 99, ago(5)))
    judged(bob.user, "sum", 30, ago(4))
    assert chart(ann) == {"Sum": [0, 20, 50, 90]}
    assert chart(teacher, "/teach/class/") == {"Sum": [0, 10, 25, 40, 60]}


@pytest.mark.parametrize("hidden_as", ["not open", "not verified"])
def test_hidden_work_leaves_no_trace_in_a_students_progress(term, ann, hidden_as):
    judged(ann.user, "sum", 80, ago(3))
    pick = Task.objects.get(problem__name="pick")
    Task.objects.filter(pk=pick.pk).delete()
    before = ann.read("/progress/")
    pick.save()
    judged(ann.user, "pick", 7, ago(2))
    if hidden_as == "not open":
        later = Assignment.objects.create(course_id=1, title="Surprise", opens=ago(-9))
        Task.objects.filter(pk=pick.pk).update(assignment=later)
        Mark.objects.create(student=ann.user, column=later.columns.create(title="Quiz"), points=5)
    else:
        Problem.objects.filter(name="pick").update(live=None)
    assert ann.read("/progress/") == before
