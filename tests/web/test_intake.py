from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F

from checker.web import intake, limits
from checker.web.models import Job, Problem, Submission
from tests.web.course import RIGHT


@pytest.mark.parametrize(
    ("filename", "source", "words"),
    [
        ("main.java", RIGHT, "ending in .py"),
        ("main.py", " \n", "empty"),
        ("main.py", "#" * 200_000, "128 KiB"),
    ],
    ids=["extension", "empty", "large"],
)
def test_an_unusable_file_is_refused_by_cause(ann, filename, source, words):
    response = ann.send("sum", source, filename)
    assert response.status_code == 400 and words in response.json()["detail"]
    assert not Submission.objects.exists()


def test_a_file_as_windows_saves_it_is_accepted(ann):
    result = ann.solve(
        "Sum", b"\xef\xbb\xbf" + RIGHT.encode().replace(b"\n", b"\r\n"), "Моя <1>.PY"
    )
    assert (result["verdict"], result["filename"]) == ("AC", "Моя_1.py")


def test_a_refused_paste_is_not_lost(ann):
    response = ann.post("/problems/sum/", {"code": "if a < b: pass", "extension": ".rs"})
    assert response.status_code == 400 and "if a &lt; b: pass" in response.text


def test_resending_stores_nothing_twice(ann, bob):
    first = ann.send("sum", RIGHT, key="k").json()["id"]
    assert ann.send("sum", RIGHT, key="k").json()["id"] == first
    assert ann.send("sum", RIGHT + "#", key="k").json()["id"] != first
    assert bob.send("sum", RIGHT, key="k").json()["id"] != first


def test_parallel_requests_cannot_pass_the_limit(ann):
    problem = Problem.objects.select_related("live").get(name="sum")

    def send(_):
        try:
            intake.submit(ann.user, problem, "a.py", b"pass")
        except intake.TooMany:
            pass
        finally:
            connection.close()

    with ThreadPoolExecutor(12) as threads:
        list(threads.map(send, range(24)))
    assert Submission.objects.count() == Job.objects.count() == limits.WAITING_SUBMISSIONS


def test_the_rate_is_limited_by_the_minute_and_the_hour(ann, bob):
    for minute in range(6):
        for _ in range(10):
            assert ann.send("sum", RIGHT).status_code == 201
            Job.objects.all().delete()
        refused = ann.send("sum", RIGHT)
        assert refused.status_code == 429 and int(refused["Retry-After"]) > 0
        assert ("per hour" if minute == 5 else "per minute") in refused.json()["detail"]
        Submission.objects.update(created=F("created") - timedelta(minutes=1))
    assert bob.send("sum", RIGHT).status_code == 201
