"""The final test: who is entered with what, when, and what they see of it."""

import shutil

import pytest
from django.utils import timezone

from checker.web import limits
from checker.web.final import running, schedule
from checker.web.final.views import estimate
from checker.web.models import (
    Assignment,
    Change,
    Course,
    FinalResult,
    FinalSet,
    Group,
    GroupDeadline,
    Job,
    Judgement,
    Node,
    Package,
    Problem,
    Rejudge,
    Task,
)
from checker.web.problems import package_store
from checker.web.work import queue
from tests.web.course import PACKAGES, exported, judged, upload, watch_platform, work
from tests.web.finals import (
    HOUR,
    REFERENCE,
    first_jobs,
    grade,
    run_jobs,
    sent,
    set_deadline,
    work_all,
)
from tests.web.forms import form_in

pytestmark = pytest.mark.long

PROGRESS = "/teach/problems/split/final/"


@pytest.fixture
def course(course_with_split):
    return course_with_split


def task():
    return Task.objects.get(problem__name="split")


def extend(by, student, hours_from_now):
    until = timezone.now() + hours_from_now * HOUR
    deadline = f"{until.astimezone(Course.objects.get().zone):%Y-%m-%dT%H:%M}"
    by.post(f"/teach/students/{student.user.pk}/", {"task": task().pk, "deadline": deadline})


def revised(teacher, box, tmp_path, name, old, new):
    root = shutil.copytree(PACKAGES / "split", tmp_path / "split")
    (root / name).write_text((root / name).read_text().replace(old, new))
    teacher.post("/teach/problems/", {"package": upload("split.zip", package_store.zipped(root))})
    run_jobs(box)
    return Package.objects.first()


def exhaust_attempts():
    Job.objects.update(attempts=limits.JOB_ATTEMPTS)
    work()


def test_the_cases_are_fresh_and_three_times_as_many_though_one_has_no_generator(course):
    live = task().problem.live
    term, final = (
        {case.read_input() for case in package_store.problem_of(live, archive).cases if case.graded}
        for archive in (None, live.final_set.archive_id)
    )
    assert len(term) == 3 and len(final) == live.final_set.case_count >= 9 and not term & final


def test_each_student_is_tested_after_their_own_deadline(teacher, helper, ann, bob, box):
    best, _worse = sent(ann, first_jobs(3), 5), sent(ann, first_jobs(1), 4)
    equal = sent(bob, first_jobs(3), 5)
    set_deadline(-1)
    work_all(box)
    provisional = grade(teacher, "ann")
    assert provisional[1:] == ("provisional", best) and not FinalResult.objects.exists()
    assert exported(teacher)["ann"]["provisional"] == "split" and ann.result(best)["provisional"]

    early = Group.objects.get(name="A")
    GroupDeadline.objects.create(task=task(), group=early, deadline=timezone.now() - HOUR)
    work_all(box)
    final = grade(teacher, "ann")
    assert final[1:] == ("final", best) and final[0] != provisional[0]
    assert grade(teacher, "bob") == (provisional[0], "provisional", equal)
    assert "Final test:" not in bob.read(f"/submissions/{equal}/")
    page, final_case = f"/submissions/{best}/", "secret/1-2"
    assert "Final test:" in ann.read(page) and final_case in teacher.read(page)
    assert final_case not in ann.read(page) + helper.read(page)  # while bob can still submit
    assert Change.objects.get(kind="grade", cause="final_test").after == final[0]

    set_deadline(1)
    work_all(box)
    assert grade(teacher, "bob") == (final[0], "final", equal) and final_case in ann.read(page)
    first, second = (each.result.cases for each in FinalResult.objects.all())
    assert first == second  # to the last time, so it did not run again


def test_a_student_chooses_until_the_deadline(teacher, ann, box):
    best, other = sent(ann, REFERENCE, 5), sent(ann, first_jobs(1), 4)
    assert "has a score" in ann.post(f"/submissions/{other}/choose").text
    run_jobs(box)
    ann.post(f"/submissions/{other}/choose")
    set_deadline(1)
    assert "choice is closed" in ann.post(f"/submissions/{best}/choose").text
    work_all(box)
    points, *how = grade(teacher, "ann")
    assert points < 60 and how == ["final", other] and FinalResult.objects.count() == 1


def test_late_work_runs_if_it_is_a_real_improvement_or_is_allowed(teacher, ann, bob, box):
    set_deadline(3)
    in_time, late = sent(ann, REFERENCE, 5), sent(ann, first_jobs(1), 1)
    _broken, first = sent(bob, "(", 5), sent(bob, first_jobs(1), 2)
    work_all(box)
    assert grade(teacher, "ann")[1:] == ("final", in_time)
    assert "it has 5 points more" in ann.result(late)["notes"][-1]
    poor, *how = grade(teacher, "bob")
    assert how == ["final", first] and 0 < poor < 60
    better = sent(bob, REFERENCE, 1)
    work_all(box)
    assert grade(teacher, "bob") == (pytest.approx(90), "final", better)

    teacher.post(f"/submissions/{late}/choose", {"reason": "The file was mixed up."})
    work_all(box)
    assert grade(teacher, "ann") == (poor, "final", late)
    assert "The file was mixed up." in teacher.read("/teach/changes/")


def test_only_an_instructor_can_undo_an_instructors_choice(teacher, helper, ann):
    set_deadline(-1)
    best, other = judged(ann.user, "split", 80).pk, judged(ann.user, "split", 20).pk
    teacher.post(f"/submissions/{other}/choose", {"reason": "The other is not theirs."})
    for response in (
        helper.post(f"/submissions/{other}/void", {"reason": "Poor."}),
        helper.post(f"/submissions/{best}/void", {"reason": "Poor.", "all": "on"}),
        helper.post(
            f"/teach/students/{ann.user.pk}/grades/split/", {"points": 80, "reason": "So."}
        ),
        ann.post(f"/submissions/{best}/choose"),
        ann.post(f"/submissions/{other}/choose", {"withdraw": ""}),
    ):
        assert "only an instructor" in response.text
    page = teacher.post(f"/submissions/{other}/void", {"reason": "Nor this."}, follow=True).text
    assert "but it is void" in page and grade(teacher, "ann")[2] == best
    teacher.post(f"/submissions/{other}/void", {"restore": ""})
    assert grade(teacher, "ann")[2] == other
    teacher.post(f"/submissions/{other}/choose", {"withdraw": ""})
    assert grade(teacher, "ann")[2] == best


def test_a_student_cannot_go_back_to_a_run_that_they_gave_up(teacher, ann, box):
    set_deadline(3)
    first = sent(ann, first_jobs(1), 5)
    work_all(box)
    second = sent(ann, REFERENCE, 1)
    work_all(box)
    extend(teacher, ann, 2)
    same_again = sent(ann, first_jobs(1))
    run_jobs(box)
    for pk in (first, same_again):
        assert "cannot go back" in ann.post(f"/submissions/{pk}/choose").text
    assert grade(teacher, "ann")[2] == second
    assert "split: an extension is still open for Анна (" in teacher.post("/teach/archive").text


def test_turning_a_finished_test_off_shows_the_grades_first(teacher, ann, box):
    set_deadline(1)
    sent(ann, first_jobs(2), 2)
    work_all(box)
    before, form = grade(teacher, "ann"), form_in(teacher.read("/teach/assignments/1/"), "title")
    del form["tasks-2-final_test"]
    page = teacher.post("/teach/assignments/1/", form).text
    assert "Grades that would change: 1" in page and grade(teacher, "ann") == before
    teacher.post("/teach/assignments/1/", form_in(page, "previewed"))
    assert grade(teacher, "ann")[1] == "best"


def test_a_final_test_with_no_deadline_cannot_be_archived(teacher, ann):
    judged(ann.user, "split", 80)
    assert "split: the final test has no deadline for Анна" in teacher.post("/teach/archive").text
    assert not Course.objects.get().archived


def test_practice_after_a_hard_deadline_does_not_use_up_the_run(teacher, ann, box):
    Assignment.objects.update(late_penalty=100)
    set_deadline(3)
    judged(ann.user, "split", 80)
    work_all(box)
    assert grade(teacher, "ann")[0] == 0 and not FinalResult.objects.exists()


def test_an_extension_reopens_the_test_and_no_submission_runs_twice(teacher, ann, box):
    set_deadline(3)
    first = sent(ann, first_jobs(1), 5)
    work_all(box)
    final, stored = grade(teacher, "ann"), FinalResult.objects.get().data
    extend(teacher, ann, 2)
    assert grade(teacher, "ann")[1] == "provisional"
    assert "Final test:" not in ann.read(f"/submissions/{first}/")
    second = sent(ann, REFERENCE, 2)
    extend(teacher, ann, -1)
    work_all(box)
    assert grade(teacher, "ann") == (pytest.approx(100), "final", second)

    Assignment.objects.update(late_penalty=100)
    platform_is_told = watch_platform(Assignment.objects.get())
    teacher.post(f"/teach/extensions/{ann.user.extensions.get().pk}/withdraw")
    schedule.sweep()
    assert grade(teacher, "ann") == final and platform_is_told() and not Job.objects.exists()
    assert FinalResult.objects.get(submission=first).data == stored


def test_voiding_the_entered_submission_enters_the_next_best(teacher, ann, box):
    set_deadline(3)
    own, copied = sent(ann, first_jobs(1), 5), sent(ann, REFERENCE, 4)
    work_all(box)
    teacher.post(f"/submissions/{copied}/void", {"reason": "Copied."})
    work_all(box)
    assert grade(teacher, "ann")[1:] == ("final", own)
    teacher.post(f"/submissions/{own}/void", {"reason": "Copied."})
    work_all(box)
    assert grade(teacher, "ann")[:2] == (0, "void")


def test_the_entry_waits_for_work_that_came_in_time_and_has_no_result(teacher, ann, box):
    set_deadline(1)
    judged(ann.user, "split", 10, timezone.now() - 5 * HOUR)
    best = sent(ann, REFERENCE, 2)
    schedule.sweep()
    exhaust_attempts()
    work_all(box)
    assert not FinalResult.objects.exists() and "The judge failed on some" in teacher.read(PROGRESS)
    teacher.post("/teach/retry")
    work_all(box)
    assert grade(teacher, "ann")[1:] == ("final", best)


def test_a_failed_run_leaves_the_grade_provisional_and_the_course_open(teacher, ann, box):
    set_deadline(1)
    sent(ann, REFERENCE, 2)
    run_jobs(box)
    schedule.sweep()
    exhaust_attempts()
    work_all(box)
    assert grade(teacher, "ann")[1] == "provisional" and "has failures" in teacher.read("/teach/")
    run_jobs(box)
    assert "has not finished for Анна" in teacher.post("/teach/archive").text
    teacher.post(PROGRESS)
    run_jobs(box)
    assert grade(teacher, "ann")[1] == "final"
    teacher.post("/teach/archive")
    assert Course.objects.get().archived


def test_cases_are_made_a_day_ahead_and_a_failure_waits_for_the_instructor(teacher):
    FinalSet.objects.all().delete()
    for hours_ago, jobs in ((-30, 0), (-20, 1), (-20, 1)):
        set_deadline(hours_ago)
        schedule.sweep()
        assert Job.objects.count() == jobs
    assert queue.claim() is None  # it takes no slot
    exhaust_attempts()
    schedule.sweep()
    assert not Job.objects.exists() and "could not be made" in teacher.read(PROGRESS)
    teacher.post(PROGRESS)
    assert "being made" in teacher.read(PROGRESS)


def test_a_run_gives_way_to_a_student_and_outlives_its_worker(teacher, ann, bob, box):
    set_deadline(1)
    sent(ann, REFERENCE, 2)
    run_jobs(box)
    schedule.sweep()
    job = queue.claim()
    waiting = bob.send("pick", "print(9)").json()
    running.run(job, box, queue.Lease(job))
    [begun] = FinalResult.objects.get(finished=False).result.cases
    assert grade(teacher, "ann")[1] == "provisional" and waiting["ahead"] == 0
    assert queue.claim().submission_id == waiting["id"]
    lost = queue.claim()
    Job.objects.update(held_until=timezone.now() - HOUR)
    work_all(box)
    stored = FinalResult.objects.get()
    running.run(lost, box, queue.Lease(lost))
    assert FinalResult.objects.get().data == stored.data and stored.result.cases[0] == begun
    assert grade(teacher, "ann")[:2] == (pytest.approx(100), "final")


def test_the_estimate_follows_the_programs_times_and_the_workers(teacher, ann, bob, box):
    live = task().problem.live
    assert "Runs left: 2. Cases in each: 10." in teacher.read(PROGRESS)
    slow = sent(ann, "import time\ntime.sleep(0.2)\n" + first_jobs(1))
    run_jobs(box)
    alone = estimate(live, [slow], others=99)
    Node.objects.create(name="large", seen=timezone.now(), slots=4)
    assert alone.run_s > 10 * 0.2 and estimate(live, [slow], 99).seconds == alone.seconds / 4
    # A busy machine or a slow validator takes time that the program's clock never shows.
    Judgement.objects.update(seconds=60)
    assert estimate(live, [slow]).run_s == pytest.approx(3 * 60, rel=0.15)


def test_a_new_statement_and_a_rescore_leave_the_final_grades(teacher, ann, box, tmp_path):
    set_deadline(1)
    sent(ann, first_jobs(2), 2)
    work_all(box)
    before = grade(teacher, "ann")
    package = revised(teacher, box, tmp_path, "statement/problem.en.md", "Give", "Hand")
    teacher.post("/teach/problems/split/best/", {"secret/1": "1"})
    work_all(box)
    teacher.post(f"/teach/rejudges/{Rejudge.objects.get().pk}/apply")
    work_all(box)
    assert task().problem.live == package and package.problem.live.best
    assert grade(teacher, "ann") == before and FinalSet.objects.get().results.count() == 1


def test_a_mended_package_repeats_the_final_test_in_its_preview(teacher, ann, box, tmp_path):
    set_deadline(1)
    sent(ann, first_jobs(2), 2)
    work_all(box)
    before = grade(teacher, "ann")
    package = revised(teacher, box, tmp_path, "sokol.yaml", "linear", "log")
    teacher.post(f"/teach/packages/{package.pk}/rejudge")
    run_jobs(box)
    assert "the same answer is scored differently" in teacher.read("/teach/problems/split/rejudge/")
    assert grade(teacher, "ann") == before
    teacher.post(f"/teach/rejudges/{Rejudge.objects.get().pk}/apply")
    points, *how = grade(teacher, "ann")
    assert points < before[0] and how == list(before[1:])
    old, new = ([c.objective for c in each.result.cases] for each in FinalResult.objects.all())
    assert old == new  # the cases are the same


def test_without_a_generator_or_with_the_test_off_the_best_counts(teacher, ann):
    Task.objects.update(deadline=timezone.now() - HOUR)
    Task.objects.filter(problem__name="split").update(final_test=False)
    for name in ("pick", "split"):
        judged(ann.user, name, 10, timezone.now() - 2 * HOUR), judged(ann.user, name, 50)
    schedule.sweep()
    row = exported(teacher)["ann"]
    assert (row["pick"], row["split"], row["provisional"]) == ("45", "45", "")
    assert not Job.objects.exists() and Judgement.objects.count() == 4


def test_a_new_assignment_and_a_new_term_have_the_test_and_no_old_cases(teacher):
    page = teacher.read("/teach/assignments/new/")
    assert 'id="id_tasks-0-final_test" checked' in page
    form = {"title": "Next", "slug": "next", "time_zone": "UTC", "starts": "2030-01-01"}
    teacher.post("/teach/copy/", form)
    problem = Problem.objects.get(course__slug="next", name="split")
    assert problem.task.final_test and problem.packages.get().final_set is None


def test_nothing_is_called_provisional_once_the_final_test_has_run(ann, box):
    pk = sent(ann, first_jobs(2), hours_ago=2)
    run_jobs(box)
    pages = (f"/submissions/{pk}/", "/problems/split/", "/")
    assert all("provisional" in ann.read(page) for page in pages)
    set_deadline(hours_ago=1)
    work_all(box)
    assert not any("provisional" in ann.read(page) for page in pages)


def test_releasing_the_editorial_after_a_rescore_leaves_the_final_grade(teacher, ann, box):
    set_deadline(3)
    _ran, other, _late = (sent(ann, first_jobs(n), ago) for n, ago in ((3, 5), (2, 4), (1, 1)))
    work_all(box)
    before = grade(teacher, "ann")
    Judgement.objects.filter(submission=other).update(points=100, partial_points=100)
    form = form_in(teacher.read("/teach/assignments/1/"), "title")
    teacher.post("/teach/assignments/1/", form | {"tasks-2-editorial_released": "on"})
    work_all(box)
    assert task().editorial_released and grade(teacher, "ann") == before
