import html
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from checker.submission.submitted import Submitted
from checker.web.models import Assignment, Extension, HandColumn, Task
from checker.web.review.views import imports_of
from tests.web.course import Person, exported, join, judged
from tests.web.forms import form_in

QUEUE = "/teach/review/sum/"


class Page:
    """The queue as a marker has it open."""

    def __init__(self, person, address=QUEUE):
        self.person, self.text = person, person.read(address)

    @property
    def student(self):
        return re.search(r"<title>(.*?) ·", self.text)[1]

    def press(self, button, **typed):
        address = html.unescape(re.search(r'id="review".*? action="(.*?)"', self.text)[1])
        form = form_in(self.text, "initial-comment")
        form |= {"comment": form["initial-comment"], "go": button, **typed}
        self.text = self.person.post(address, form, follow=True).text
        return self


@pytest.fixture
def sent(ann, bob):
    ann.user.memberships.update(name="Ann")  # so that she is the first in the queue
    return judged(ann.user, "sum", 70), judged(bob.user, "sum", 100)


@pytest.fixture
def method(course):
    return HandColumn.objects.create(assignment=Assignment.objects.get(), title="Method", out_of=10)


def test_marks_and_comments_are_saved_on_the_way_and_reach_the_export(teacher, bob, sent, method):
    page = Page(teacher, f"{QUEUE}?show=unreviewed")
    assert page.student == "Ann"
    assert page.press("next", **{method.key: "8", "comment": "Cool slower."}).student == "Bob"
    assert "why you set the grade" in page.press("done", points="0").text
    assert page.press("back", comment="Not annealing.").student == "Ann"
    assert "Reviewed: 2 of 2" in page.text
    assert "last student" in page.press("next", comment="Cool faster.").text

    rows = exported(teacher)
    assert (rows["ann"]["sum"], rows["ann"]["Week 1: Method"]) == ("70", "80")
    assert rows["ann"]["notes"] == "sum: Cool faster."
    assert (rows["bob"]["sum"], rows["bob"]["notes"]) == ("0", "sum: Not annealing.")
    assert "Cool faster." in Person("ann").read(f"/submissions/{sent[0].pk}/")

    Page(teacher, f"{QUEUE}?student={bob.user.pk}").press("done", points="", comment="")
    assert [exported(teacher)["bob"][key] for key in ("sum", "notes")] == ["100", ""]


def test_only_a_change_of_the_counted_submission_brings_a_student_back(teacher, ann, sent):
    assert "Reviewed: 0 of 2" in Page(teacher).press("next").text
    Page(teacher).press("done")
    judged(ann.user, "sum", 10)
    assert Page(teacher).student == "Bob"
    better = judged(ann.user, "sum", 90)
    page = Page(teacher)
    assert "changed since the review" in page.text and f"submission={better.pk}" in page.text

    judged(ann.user, "sum", 95)
    page.press("done", comment="Of the one with 90.")
    assert page.student == "Ann" and "Reviewed: 0 of 2" in page.text
    assert better.comments.get().text == "Of the one with 90."
    assert exported(teacher)["ann"]["sum"] == "95"


def test_two_markers_do_not_overwrite_each_other(teacher, helper, sent, method):
    first, second = Page(helper), Page(teacher)
    first.press("done", **{method.key: "5", "comment": "Fine."})
    second.press("done", **{method.key: "9", "comment": "Good."})
    assert "Someone changed this to “5”" in second.text and "Good.</textarea>" in second.text
    assert exported(teacher)["ann"]["Week 1: Method"] == "50"
    second.press("done", comment="Good.")
    Page(helper).press("done", **{method.key: "1"})  # the box is closed to an assistant by now
    row = exported(teacher)["ann"]
    assert (row["Week 1: Method"], row["notes"]) == ("90", "sum: Fine.\nsum: Good.")


def test_a_refusal_saves_nothing_and_keeps_what_was_typed(teacher, helper, ann, sent, method):
    teacher.post(f"/submissions/{judged(ann.user, 'sum', 99).pk}/void", {"reason": "Copied."})
    page = Page(helper).press("done", **{method.key: "5", "points": "99", "comment": "Why not."})
    assert "only an instructor" in page.text and "Why not.</textarea>" in page.text
    assert exported(teacher)["ann"]["Week 1: Method"] == ""


def test_the_queue_has_only_the_chosen_group_and_an_assistants_own(course, teacher, helper, sent):
    group = course.groups.get(name="B").pk
    Page(teacher, f"{QUEUE}?group={group}").press("done", comment="Only Bob's.")
    assert sent[1].comments.exists()
    assert "Bob" not in helper.read(QUEUE) + helper.read(f"{QUEUE}?group={group}")
    address = f"{QUEUE}?student={sent[0].student_id}&submission={sent[1].pk}"
    assert helper.post(address, {"comment": "Hello."}).status_code == 404


def test_a_comment_on_a_line_returns_to_the_queue_and_to_no_other_site(teacher, sent):
    form = form_in(teacher.read(QUEUE), "line") | {"line": 1, "text": "Here."}
    address = f"/submissions/{sent[0].pk}/comments"
    assert teacher.post(address, form).url.startswith(f"{QUEUE}?student={sent[0].student_id}#")
    assert teacher.post(address, form | {"next": "//elsewhere.invalid/"}).url.startswith("/sub")


@pytest.mark.parametrize(
    ("files", "names"),
    [
        (
            {"main.py": b"import os.path, own", "own.py": b"from scipy.optimize import milp"},
            [("scipy.optimize.milp", True), ("os", False)],
        ),
        ({"main.go": b'package main\nimport "math/rand"'}, [("math/rand", False)]),
        ({"main.cpp": b"#include <random>\n"}, [("random", False)]),
    ],
)
def test_imports_are_listed_with_libraries_first(files, names):
    assert list(imports_of(Submitted("a", files, next(iter(files)))).items()) == names


def test_submissions_are_filtered_and_marked_late_by_each_students_deadline(teacher, ann, sent):
    def listed(query):
        page = teacher.read(f"/submissions/?{query}")
        return [each for each in sent if f"/submissions/{each.pk}/" in page], page.count(">late<")

    now = timezone.now()
    Task.objects.update(deadline=now - timedelta(days=1))
    Extension.objects.create(task=Task.objects.first(), student=ann.user, deadline=now)
    assert listed("") == (list(sent), 1)
    assert listed("late=on") == ([sent[1]], 1)
    assert listed("q=ANN&problem=sum&verdict=AC") == ([sent[0]], 0)
    assert listed("problem=pick") == ([], 0)


def test_namesakes_differ_on_a_hand_marked_column(course, teacher, method):
    join(course, "bob2", name="Bob", groups=["A"])
    page = teacher.read(f"/teach/columns/{method.pk}/")
    assert "bob · B" in page and "bob2 · A" in page


def test_a_grade_whose_box_was_closed_meanwhile_is_refused(teacher, helper, sent):
    page = Page(helper)
    Page(teacher).press("done", points="60", comment="Fair.")
    page.press("done", points="40", comment="Copied, so 40.")
    assert "only an instructor" in page.text and "so 40.</textarea>" in page.text
    assert "Copied" not in exported(teacher)["ann"]["notes"]


def test_a_withdrawn_grade_takes_its_reason_along(teacher, sent):
    Page(teacher).press("done", points="0", comment="Copied.")
    Page(teacher, f"{QUEUE}?student={sent[0].student_id}").press("done", points="")
    row = exported(teacher)["ann"]
    assert (row["sum"], row["notes"]) == ("70", "")
