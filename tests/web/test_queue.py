from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from checker.errors import InputError
from checker.web import limits
from checker.web.models import Job, Judgement, Node, Problem, Setting, Task, Trial
from checker.web.problems.package_store import problem_of
from checker.web.regrading import previews
from checker.web.submissions import judging, trial_runs
from checker.web.work import queue
from checker.web.work.worker import Worker
from tests.web.course import ABSOLUTE, PRODUCT, RIGHT, WORKER, Person, exported, join, work


def expire_leases():
    Job.objects.update(held_until=timezone.now() - timedelta(seconds=1))


def test_a_flood_and_a_rejudge_let_others_past(ann, bob, teacher):
    teacher.post("/teach/problems/", {"bundled": "laptime"})
    previews.start_rejudge(Problem.objects.get(name="sum").live)
    flood = [ann.send("sum", RIGHT).json()["id"] for _ in range(4)]
    single = bob.send("pick", RIGHT).json()
    assert single["ahead"] == 1
    order = []
    while job := queue.claim():
        order.append((job.submission_id, job.background))
        queue.finish(job)
    assert order[:5] == [(pk, False) for pk in (flood[0], single["id"], *flood[1:])]
    assert order[5:] == [(None, True)]
    assert Job.objects.get().package  # which never takes a slot


def test_one_student_cannot_fill_every_slot(ann, bob):
    first, *_ = [ann.send("sum", RIGHT).json()["id"] for _ in range(3)]
    assert queue.claim().submission_id == first
    assert queue.claim() is None
    other = bob.send("sum", RIGHT).json()["id"]
    assert queue.claim().submission_id == other


def test_judging_twice_leaves_one_result(ann, box):
    pk = ann.send("sum", RIGHT).json()["id"]
    slow = queue.claim()
    assert queue.claim() is None
    expire_leases()
    work()
    first = Judgement.objects.get()
    judging.run(slow, box, queue.Lease(slow))
    assert Judgement.objects.get() == first and ann.result(pk)["verdict"] == "AC"


def test_a_job_that_keeps_killing_workers_ends_as_a_judge_error(ann, teacher):
    pk = ann.send("sum", RIGHT).json()["id"]
    for _ in range(limits.JOB_ATTEMPTS):
        assert queue.claim()
        expire_leases()
    work()
    assert ann.result(pk)["verdict"] == "JE" and "no fault of your" in ann.result(pk)["notes"][0]
    assert "The judge failed" in teacher.read("/teach/") and exported(teacher)["ann"]["sum"] == ""
    teacher.post("/teach/retry")
    work()
    assert exported(teacher)["ann"]["sum"] == "100" and Judgement.objects.count() == 1


def test_without_a_sandbox_submissions_wait_and_get_no_verdict(ann, monkeypatch, tmp_path):
    pk = ann.send("sum", RIGHT).json()["id"]
    with monkeypatch.context() as patch:
        patch.setenv("DOCKER_HOST", f"unix://{tmp_path}/absent")
        Setting.objects.create(name="sandbox", value="docker")
        (worker := Worker(1, "auto")).node.probe()  # it must not go on in another sandbox
        worker.drain()
        assert ann.get("/healthz").json()["standing_aside"] == {"no sandbox": 1}
        Worker(1, "docker").drain()
    assert ann.result(pk)["state"] == "waiting" and Job.objects.get().attempts == 0
    expire_leases()
    work()
    assert ann.result(pk)["verdict"] == "AC"


def test_a_worker_with_a_full_disk_stands_aside_and_blames_nobody(ann, teacher, monkeypatch):
    pk = ann.send("sum", RIGHT).json()["id"]

    def no_room(*args, **options):
        raise InputError("The package cannot be unpacked.")

    with monkeypatch.context() as patch:
        patch.setattr(limits, "LEAST_FREE_BYTES", 1 << 62)
        patch.setattr(judging, "judge_handin", no_room)
        Worker(1, "auto").drain()
        assert ann.get("/healthz").status_code == 503
    assert ann.result(pk)["state"] == "waiting" and Job.objects.get().attempts == 0
    assert ann.get("/healthz").json()["standing_aside"] == {"disk full": 1}
    assert "is full" in teacher.read("/teach/")


def test_in_a_long_queue_the_samples_run_between_the_cases_of_those_ahead(ann, bob, teacher):
    Problem.objects.update(usual_seconds=120)
    Node.objects.create(name="one", seen=timezone.now() + timedelta(hours=1))
    first = ann.send("sum", RIGHT).json()
    second = bob.send("sum", PRODUCT).json()
    assert [(each["samples_due"], each["wait_s"]) for each in (first, second)] == [
        (False, 120),
        (True, 240),
    ]
    assert WORKER.take(queue.IN_SLOTS)
    waiting = bob.result(second["id"])
    assert (waiting["state"], waiting["samples"]["verdict"]) == ("waiting", "WA")
    assert [case["name"] for case in waiting["samples"]["cases"]] == ["sample/1"]
    assert 100 < waiting["wait_s"] < 200 and ann.result(first["id"])["verdict"] == "AC"
    page = bob.read(f"/submissions/{second['id']}/")
    assert "Wrong answer" in page.partition("Meanwhile, on the samples")[2] and "minutes" in page
    picture = f"/pictures/{waiting['samples']['pictures'][0]['id']}"
    assert [who.get(picture).status_code for who in (bob, teacher, ann)] == [200, 200, 404]


def test_a_first_sample_comes_alone_and_in_a_crowd_no_second_follows(course, ann, monkeypatch):
    live = Problem.objects.get(name="sum").live
    package = problem_of(live)
    second = replace(package.cases[2], name="sample/2")  # ABSOLUTE fails there
    two = replace(package, cases=(*package.cases, second))
    monkeypatch.setattr(trial_runs, "problem_of", lambda _package: two)
    Problem.objects.update(usual_seconds=120)
    Node.objects.create(name="one", seen=timezone.now() + timedelta(hours=1))
    ann.send("sum", RIGHT)
    people = [Person(join(course, login).username) for login in ("bob", "eve")]
    sent = [(who, who.send("sum", ABSOLUTE).json()["id"]) for who in people]

    def samples():
        views = [who.result(pk) for who, pk in sent]
        return [
            (view["samples_due"], view["samples"]["verdict"], len(view["samples"]["cases"]))
            for view in views
        ]

    assert WORKER.take(queue.EARLY)
    Trial.objects.create(student=ann.user, package=live, seconds=1000)
    assert WORKER.take(queue.EARLY)
    assert samples() == [(True, "AC", 1), (False, "AC", 1)]
    assert "other samples will follow" in people[0].read(f"/submissions/{sent[0][1]}/")
    assert WORKER.take(queue.TRIALS)
    assert samples() == [(False, "WA", 2), (False, "AC", 1)]


def test_the_estimate_allows_for_the_trials_that_will_come_before_the_deadline(ann, bob):
    now, live = timezone.now(), Problem.objects.get(name="sum").live
    Problem.objects.update(usual_seconds=1000)
    Node.objects.create(name="one", seen=now + timedelta(hours=1))
    ann.send("sum", RIGHT)
    pk = bob.send("sum", RIGHT).json()["id"]
    Trial.objects.all().delete()
    assert bob.result(pk)["wait_s"] == 2000
    began = now - timedelta(seconds=200)
    Trial.objects.create(student=ann.user, package=live, created=began, seconds=100)
    for minutes, lost_to_trials in ((30, 900), (2, 60), (-1, 0), (600, 450)):
        Task.objects.update(deadline=now + timedelta(minutes=minutes))
        assert bob.result(pk)["wait_s"] == pytest.approx(2000 + lost_to_trials, rel=0.05)


def test_a_quick_program_behind_slow_ones_gets_its_samples_early(ann, bob):
    Node.objects.create(name="one", seen=timezone.now() + timedelta(hours=1))
    Problem.objects.filter(name="pick").update(usual_seconds=120)
    ann.send("pick", RIGHT)
    assert bob.send("sum", RIGHT).json()["samples_due"]


def test_a_result_that_serves_its_own_submission_keeps_its_pictures(ann, box):
    before = ann.solve("sum", RIGHT)
    queue.enqueue_all([Job(submission_id=before["id"], background=True)])
    judging.run(job := queue.claim(), box, queue.Lease(job))
    assert len(ann.result(before["id"])["pictures"]) == len(before["pictures"]) > 0
