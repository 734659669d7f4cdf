from datetime import timedelta

from django.utils import timezone

from checker.web import limits, rejudging
from checker.web.models import Job, Judgement, Problem
from checker.web.work import judging, queue
from checker.web.work.worker import Worker
from tests.web.course import RIGHT, work


def expire_leases():
    Job.objects.update(held_until=timezone.now() - timedelta(seconds=1))


def test_a_flood_and_a_rejudge_let_others_past(ann, bob):
    flood = [ann.send("sum", RIGHT).json()["id"] for _ in range(4)]
    rejudging.start(Problem.objects.get(name="sum").live)
    single = bob.send("pick", RIGHT).json()
    assert single["ahead"] == 1
    order = []
    while job := queue.claim(packages=True):
        order.append((job.submission_id, job.background))
        queue.settle(job)
    assert order[:5] == [(pk, False) for pk in (flood[0], single["id"], *flood[1:])]
    assert order[5:] == [(pk, True) for pk in flood]


def test_one_student_cannot_fill_every_slot(ann, bob):
    first, *_ = [ann.send("sum", RIGHT).json()["id"] for _ in range(3)]
    assert queue.claim(packages=True).submission_id == first
    assert queue.claim(packages=True) is None
    other = bob.send("sum", RIGHT).json()["id"]
    assert queue.claim(packages=True).submission_id == other


def test_judging_twice_leaves_one_result(ann, box):
    pk = ann.send("sum", RIGHT).json()["id"]
    slow = queue.claim(packages=True)
    assert queue.claim(packages=True) is None
    expire_leases()
    work()
    first = Judgement.objects.get()
    judging.run(slow, box, queue.Lease(slow))
    assert Judgement.objects.get() == first and ann.result(pk)["verdict"] == "AC"


def test_a_job_that_keeps_killing_workers_ends_as_a_judge_error(ann, teacher):
    pk = ann.send("sum", RIGHT).json()["id"]
    for _ in range(limits.JOB_ATTEMPTS):
        assert queue.claim(packages=True)
        expire_leases()
    work()
    assert ann.result(pk)["verdict"] == "JE" and "no fault of your" in ann.result(pk)["message"]
    assert "The judge failed" in teacher.read("/teach/")


def test_without_a_sandbox_submissions_wait_and_get_no_verdict(ann, monkeypatch, tmp_path):
    pk = ann.send("sum", RIGHT).json()["id"]
    with monkeypatch.context() as patch:
        patch.setenv("DOCKER_HOST", f"unix://{tmp_path}/absent")
        Worker(1, "docker").drain()
    assert ann.result(pk)["state"] == "waiting" and Job.objects.get().attempts == 0
    expire_leases()
    work()
    assert ann.result(pk)["verdict"] == "AC"
