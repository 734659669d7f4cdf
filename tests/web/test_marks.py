"""Grades set by hand, void submissions, comments, columns, and the zip of all submissions."""

import csv
import io
import zipfile
from datetime import timedelta

import pytest
from django.utils import timezone

from checker.web.grades.gradebook import assignment_grades, assignment_notes
from checker.web.models import (
    Assignment,
    Change,
    Comment,
    Extension,
    HandColumn,
    Mark,
    Rejudge,
    Task,
)
from tests.web.course import (
    ABSOLUTE,
    PACKAGES,
    PRODUCT,
    RIGHT,
    Person,
    exported,
    join,
    judged,
    picker,
    upload,
    watch_platform,
    work,
)
from tests.web.forms import applied, form_in
from tests.web.test_grades import WORKSHEET


def set_grade(by, student, problem, **form):
    return by.post(f"/teach/students/{student.user.pk}/grades/{problem}/", form)


def folder(**files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(f"{name}.py", text)
    return data.getvalue()


TWO_FILES = folder(
    main="from adding import add\n\nprint(add(*map(int, input().split())))\n",
    adding="def add(a, b):\n    return a + b\n",
)


def defence(teacher, assignment=1):
    form = {"title": "Defence", "out_of": 10, "weight": 2}
    return applied(teacher, f"/teach/assignments/{assignment}/columns/new/", form).url


def row(student, points, text="", was=""):
    pk = student.user.pk
    return {f"{pk}-points": points, f"{pk}-text": text, f"initial-{pk}-points": was}


def test_a_grade_set_by_hand_replaces_the_computed_one_until_it_is_withdrawn(teacher, helper, ann):
    judged(ann.user, "sum", 100)
    set_grade(helper, ann, "sum", points=40, reason="Could not <b>explain</b> it.")
    judged(ann.user, "sum", 100)
    got = exported(teacher)["ann"]
    assert (got["sum"], got["total"], got["notes"]) == (
        "40",
        "20",
        "sum: Could not <b>explain</b> it.",
    )
    assert "Could not &lt;b&gt;explain" in ann.read("/") and "<b>" not in teacher.read("/teach/")
    moved = Change.objects.get(kind="grade")
    assert (moved.actor, moved.before, moved.after) == (helper.user, 100, 40) and moved.reason
    set_grade(helper, ann, "sum", withdraw="")
    assert exported(teacher)["ann"]["sum"] == "100"


def test_a_student_who_sent_nothing_can_be_given_a_grade(teacher, ann):
    set_grade(teacher, ann, "pick", points=70, reason="Shown in class.")
    [found] = [problem for problem in ann.get("/api/problems").json() if problem["points"]]
    assert (found["points"], found["basis"]) == (70, "by_hand")
    assert "set by hand" in ann.read("/") and ">70<" in teacher.read("/teach/")


@pytest.mark.parametrize(
    "fault", [{"points": 101}, {"points": -1}, {"points": "nan"}, {"reason": " "}, {"reason": "\0"}]
)
def test_a_grade_needs_points_in_range_and_a_reason(teacher, ann, fault):
    response = set_grade(teacher, ann, "sum", **{"points": 5, "reason": "Why not."} | fault)
    assert response.status_code == 400 and not Mark.objects.exists()


def test_an_assistant_cannot_undo_an_instructors_decision(teacher, helper, ann):
    page = f"/submissions/{judged(ann.user, 'sum', 100).pk}"
    set_grade(teacher, ann, "sum", points=0, reason="Copied.")
    teacher.post(f"{page}/void", {"reason": "Copied."})
    teacher.post(f"{page}/comments", {"file": "a.py", "line": 1, "text": "Here."})
    for response in (
        set_grade(helper, ann, "sum", points=100, reason="A friend."),
        helper.post(f"{page}/void", {"restore": ""}),
        helper.post(f"{page}/comments/{Comment.objects.get().pk}/delete"),
    ):
        assert "only an instructor" in response.text


def test_an_assistant_cannot_cancel_an_instructors_void_by_any_route(course, teacher, helper, ann):
    void = f"/submissions/{judged(ann.user, 'sum', 100).pk}/void"
    helper.post(void, {"reason": "Copied?"})
    teacher.post(void, {"reason": "Copied.", "all": "on"})
    join(course, "colleague", role="instructor"), join(course, "teacher", role="assistant")
    assert "only an instructor" in set_grade(helper, ann, "sum", points=87, reason="Own.").text
    assert "only an instructor" in helper.post(void, {"restore": "", "all": "on"}).text
    Task.objects.update(deadline=timezone.now())
    extension = {"task": 1, "deadline": "2040-01-02T00:00"}
    assert "only an instructor" in helper.post(f"/teach/students/{ann.user.pk}/", extension).text
    assert "their reason stays" in Person("colleague").post(void, {"reason": "Late."}).text
    Person("colleague").post(void, {"restore": ""})
    assert "only an instructor" in helper.post(void, {"reason": "Copied!"}).text
    assert exported(helper)["ann"]["sum"] == "100"


def test_an_assistant_cannot_cancel_an_instructors_extension(teacher, helper, ann):
    Task.objects.update(deadline=timezone.now())
    page = f"/teach/students/{ann.user.pk}/"
    teacher.post(page, {"task": 1, "deadline": "2040-01-02T00:00"})
    granted = Extension.objects.get()
    for response in (
        helper.post(f"/teach/extensions/{granted.pk}/withdraw"),
        helper.post(page, {"task": 1, "deadline": "2040-01-01T00:00"}),
        helper.post(page, {"task": 1, "deadline": "2040-01-03T00:00"}),
        set_grade(helper, ann, "sum", points=0, reason="Nothing came."),
    ):
        assert "only an instructor" in response.text
    assert Extension.objects.get() == granted
    Extension.objects.update(deadline=timezone.now())
    assert set_grade(helper, ann, "sum", points=70, reason="Defended.").status_code == 302


def test_work_sent_under_an_instructors_extension_is_theirs_to_decide(teacher, helper, ann):
    due = timezone.now() - timedelta(days=9)
    Task.objects.update(deadline=due)
    in_time, late = (judged(ann.user, "sum", 100, due + timedelta(days=n)).pk for n in (-1, 1))
    set_grade(helper, ann, "sum", points=10, reason="Late.")
    extension = {"task": 1, "deadline": f"{due + timedelta(days=3):%Y-%m-%dT%H:%M}"}
    page = teacher.post(f"/teach/students/{ann.user.pk}/", extension, follow=True)
    assert "hides the extension" in page.text
    set_grade(teacher, ann, "sum", withdraw="")
    for response in (
        helper.post(f"/submissions/{late}/void", {"reason": "Late."}),
        helper.post(f"/submissions/{in_time}/void", {"reason": "Late.", "all": "on"}),
        set_grade(helper, ann, "sum", points=0, reason="Late."),
    ):
        assert "only an instructor" in response.text
    assert helper.post(f"/submissions/{in_time}/void", {"reason": "Copied."}).status_code == 302
    assert exported(teacher)["ann"]["sum"] == "100"


def test_an_assistant_cannot_give_again_what_an_instructor_withdrew(teacher, helper, ann):
    Task.objects.update(deadline=timezone.now())
    page, column = f"/teach/students/{ann.user.pk}/", defence(teacher)
    extension = {"task": 1, "deadline": "2040-01-02T00:00"}
    judged(ann.user, "sum", 100), judged(ann.user, "pick", 50)

    def give():
        return [
            helper.post(page, extension),
            set_grade(helper, ann, "pick", points=99, reason="A friend."),
            helper.post(column, row(ann, 9)),
        ]

    for withdraws in (helper, teacher):
        assert [response.status_code for response in give()] == [302] * 3
        withdraw = f"/teach/extensions/{Extension.objects.get().pk}/withdraw"
        withdraws.post(withdraw)
        assert "while your page was open" in withdraws.post(withdraw).text
        set_grade(withdraws, ann, "pick", withdraw="")
        withdraws.post(column, row(ann, "", was="9"))
    for response in (*give(), set_grade(helper, ann, "sum", points=100, reason="No penalty.")):
        assert "only an instructor" in response.text
    got = exported(teacher)["ann"]
    assert (got["sum"], got["pick"], got["Week 1: Defence"]) == ("90", "45", "")
    assert teacher.post(page, extension).status_code == 302


def test_the_instructor_is_told_of_a_grade_that_hides_their_void(teacher, helper, ann):
    pk = ann.solve("sum", RIGHT)["id"]
    set_grade(helper, ann, "sum", points=30, reason="Half explained.")
    page = teacher.post(f"/submissions/{pk}/void", {"reason": "Copied."}, follow=True).text
    assert f"hides that these submissions are void: {pk}." in page
    assert exported(teacher)["ann"]["sum"] == "30"
    set_grade(teacher, ann, "sum", **form_in(page, "points"), withdraw="")
    assert exported(teacher)["ann"]["sum"] == "0"
    for polled in ({}, {"HX-Request": "true"}):
        assert "problem is 0 (void)" in ann.read(f"/submissions/{pk}/", headers=polled)


def test_an_assistants_page_of_marks_keeps_an_instructors(teacher, helper, ann):
    page = defence(teacher)
    teacher.post(page, row(ann, 3))
    assert "only an instructor" in helper.post(page, row(ann, 9, was="3")).text
    assert Mark.objects.get().points == 3


def test_a_void_submission_leaves_the_grade_and_the_leaderboard(teacher, helper, ann):
    _own, copied = judged(ann.user, "pick", 31.5), judged(ann.user, "pick", 97.5)
    void = f"/submissions/{copied.pk}/void"
    helper.post(void, {"reason": "Copied."})
    board = ann.read("/problems/pick/leaderboard/")
    assert exported(teacher)["ann"]["pick"] == "31.5" and "31.5" in board and "97.5" not in board
    assert ann.result(copied.pk)["void_reason"] == "Copied."
    helper.post(void, {"reason": "Copied.", "all": "on"})
    got = exported(teacher)["ann"]
    assert (got["pick"], got["notes"]) == ("0", "pick: void submissions (1, 2): Copied.")
    helper.post(void, {"restore": "", "all": "on"})
    assert exported(teacher)["ann"]["pick"] == "97.5"
    assert Change.objects.filter(kind="void", actor=helper.user).count() == 4


def test_a_comment_stands_under_its_line_in_its_file(teacher, helper, ann):
    pk = ann.solve("sum", TWO_FILES, "work.zip")["id"]
    comment = {"file": "adding.py", "line": 1, "text": "Name <these> better."}
    for fault in ({"line": 3}, {"file": "other.py"}, {"text": ""}):
        assert helper.post(f"/submissions/{pk}/comments", comment | fault).status_code == 400
    helper.post(f"/submissions/{pk}/comments", comment)
    page = ann.read(f"/submissions/{pk}/")
    assert page.index("def add(") < page.index("Name &lt;these&gt;") < page.index("return a + b")
    assert "Comments on your code" in ann.read("/") and "new-comment" not in page
    assert ann.result(pk)["comments"] == [comment]
    assert exported(teacher)["ann"]["notes"] == "sum, adding.py:1: Name <these> better."
    helper.post(f"/submissions/{pk}/comments/{Comment.objects.get().pk}/delete")
    assert not ann.result(pk)["comments"] and "Name &lt;these" in teacher.read("/teach/changes/")


def test_decisions_outlive_a_rejudge_and_a_rescore(teacher, ann, bob):
    ann.solve("pick", picker(1))
    copied = bob.solve("pick", picker(2))["id"]
    set_grade(teacher, ann, "pick", points=77, reason="Defended.")
    teacher.post(f"/submissions/{copied}/void", {"reason": "Copied."})
    teacher.post(f"/submissions/{copied}/comments", {"file": "main.py", "line": 1, "text": "This."})
    before, live = exported(teacher), Task.objects.get(problem__name="pick").problem.live_id
    for start, form in (
        ("problems/pick/best/", {"secret/1": 20}),
        (f"packages/{live}/rejudge", {}),
    ):
        teacher.post(f"/teach/{start}", form)
        work()
        assert "Grades that would change: 0" in teacher.read("/teach/problems/pick/rejudge/")
        teacher.post(f"/teach/rejudges/{Rejudge.objects.get(open=True).pk}/apply")
        work()
        assert exported(teacher) == before and not Rejudge.objects.filter(open=True)


def test_a_column_counts_in_its_assignment(teacher, helper, ann, bob):
    judged(ann.user, "sum", 100)
    page = defence(teacher)
    assert "Bob" not in helper.read(page)
    assert "The most is 10" in helper.post(page, row(ann, 11)).text
    helper.post(page, row(ann, 8, "Clear.") | row(bob, 10))
    teacher.post(page, row(ann, "") | row(bob, 5))  # from a page that was opened before that
    got = exported(teacher)
    assert [got[login]["Week 1: Defence"] for login in ("ann", "bob")] == ["80", "50"]
    assert got["ann"]["total"] == got["ann"]["total: Week 1"] == "65" and "Clear." in ann.read("/")
    first = teacher.get("/api/courses/course/gradebook").json()["students"][-1]
    assert first["columns"]["Week 1: Defence"]["reason"] == "Clear."
    assert "already has 8" in teacher.post(f"{page}edit/", {"title": "x", "out_of": 5}).text
    helper.post(page, row(ann, "", was="8"))
    assert exported(teacher)["ann"]["Week 1: Defence"] == ""
    applied(teacher, f"{page}delete")
    assert (Change.objects.first().before, Change.objects.first().after) == (50, None)


def test_an_assignment_of_columns_alone_reaches_a_platform_and_the_next_term(course, teacher, ann):
    exam = Assignment.objects.create(course=course, title="Exam")
    page = defence(teacher, exam.pk)
    platform_is_told = watch_platform(exam)
    teacher.post(page, row(ann, 9, "Good."))
    assert assignment_grades(exam) == {ann.user.pk: 90} and platform_is_told()
    assert assignment_notes(exam) == {ann.user.pk: "Exam: Defence: Good."} and "Exam" in ann.read(
        "/"
    )
    form = {"title": "Next", "slug": "next", "time_zone": "UTC", "starts": "2030-01-01"}
    teacher.post("/teach/copy/", form)
    assert not HandColumn.objects.get(assignment__course__slug="next", out_of=10).marks.exists()


def test_reasons_reach_moodles_worksheet_and_feedback_pages(teacher, ann):
    ann.solve("sum", RIGHT)
    set_grade(teacher, ann, "sum", points=50, reason="Half of it is <copied>.")

    def send(worksheet, **fields):
        form = {"file": upload("w.csv", worksheet), "work": "task-1", **fields}
        return teacher.post("/teach/return/", form).getvalue()

    filled = send(send(WORKSHEET.replace(",-,", ",-,See me.")))
    [got] = csv.DictReader(filled.decode("utf-8-sig").splitlines())
    assert got["Grade"] == "10.00"
    assert got["Feedback comments"] == "See me. [Sokol] sum: Half of it is &lt;copied&gt;."
    pages = zipfile.ZipFile(io.BytesIO(send(WORKSHEET, feedback="")))
    assert b"Half of it is &lt;copied" in pages.read(pages.namelist()[0])


def test_full_marks_can_come_at_a_lower_score_and_the_leaderboard_keeps_the_raw(teacher, ann, bob):
    Task.objects.update(full_marks_at=80, deadline=timezone.now())
    late = judged(ann.user, "pick", 92.5)
    judged(bob.user, "pick", 40, timezone.now() - timezone.timedelta(hours=1))
    assert [exported(teacher)[login]["pick"] for login in ("ann", "bob")] == ["90", "50"]
    assert ann.result(late.pk)["points"] == 90 and "92.5" in ann.read("/problems/pick/leaderboard/")
    assert "A score of 80 earns full marks" in ann.read("/problems/pick/")


def test_grade_reads_the_download_and_agrees_with_the_server(
    teacher, helper, ann, bob, sokol, tmp_path
):
    ann.solve("sum", TWO_FILES, "work.zip"), ann.solve("sum", PRODUCT), ann.send("pick", picker(1))
    bob.solve("sum", ABSOLUTE)
    teacher.post(f"/submissions/{bob.solve('sum', RIGHT)['id']}/void", {"reason": "Copied."})
    (tmp_path / "all.zip").write_bytes(teacher.get("/teach/submissions.zip").getvalue())
    done = sokol("grade", PACKAGES / "sum", tmp_path / "all.zip", "--csv", tmp_path / "grades.csv")
    assert done.returncode == 0, done.stderr
    rows = csv.DictReader((tmp_path / "grades.csv").read_text("utf-8-sig").splitlines())
    on_server = {login: float(got["sum"]) for login, got in exported(teacher).items()}
    assert {r["id"]: float(r["score"]) for r in rows} == on_server == {"ann": 100, "bob": 0}
    own = zipfile.ZipFile(io.BytesIO(helper.get("/teach/submissions.zip?problem=sum").getvalue()))
    assert {name.rpartition("/")[0] for name in own.namelist()} == {"sum/ann", ""}
