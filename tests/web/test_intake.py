import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F

from checker.errors import InputError
from checker.web import limits
from checker.web.models import Job, Problem, Submission, Trial
from checker.web.models.submissions import Content
from checker.web.submissions import intake, trial_runs
from tests.web.course import RIGHT, upload, work


@pytest.mark.parametrize(
    ("filename", "source", "words"),
    [
        ("main.java", RIGHT, ".py"),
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
    assert (result["verdict"], result["filename"]) == ("AC", "Моя_1.PY")


def test_a_refused_paste_is_not_lost(ann):
    response = ann.post(
        "/problems/sum/",
        {"code": "if a < b: pass", "language": "python3", "file": upload("a.rs", "fn")},
    )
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
            intake.submit(ann.user, problem, intake.Sent("a.py", b"pass"))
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


def folder(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(f"lab/{name}", text)
    return buffer.getvalue()


def test_a_folders_zip_is_stored_without_its_clutter_and_the_samples_choose(ann):
    files = {"main.py": "print('Hi, PyCharm')", "lab1.py": RIGHT, ".venv/big.py": "#" * 3_000_000}
    result = ann.solve("sum", folder(files), "lab.zip")
    assert result["points"] == 100 and "lab1.py was judged" in result["hints"][0]
    assert sum(Content.objects.values_list("size", flat=True)) < 1000
    assert "Hi, PyCharm" in ann.read(f"/submissions/{result['id']}/")


def test_a_folder_that_cannot_be_chosen_from_has_no_grade(ann):
    result = ann.solve("sum", folder({"a.py": RIGHT, "b.py": RIGHT + "pass"}), "lab.zip")
    assert result["points"] is None and "More than one file" in result["message"]


def test_a_notebook_is_judged_and_old_comments_are_readable(ann):
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [cell | {"source": text} for text in ("%matplotlib inline", RIGHT)]
    notebook = json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})
    assert ann.solve("sum", notebook, "lab.ipynb")["points"] == 100
    sent = ann.send("sum", f"# складываем два числа\n{RIGHT}".encode("cp1251")).json()["id"]
    assert "складываем два числа" in ann.read(f"/submissions/{sent}/")


def try_it(person, code, **fields):
    form = {"code": code, "language": "python3", **fields}
    return person.post("/problems/sum/trials", form)


def test_a_trial_shows_its_result_and_is_no_submission(ann, bob):
    on_samples = try_it(ann, "print(4)").url
    on_own_input = try_it(ann, RIGHT, cases="own", input="20\x20200").url
    traced = try_it(bob, f"import sys\nprint('<a> is', 1, file=sys.stderr)\n{RIGHT}").url
    work()
    assert "<pre>&lt;a&gt; is 1" in bob.read(traced) and "Accepted" in bob.read(traced)
    assert "Wrong answer" in ann.read(on_samples) and "secret/" not in ann.read(on_samples)
    assert '<pre id="output">220' in ann.read(on_own_input)
    assert not Submission.objects.exists() and bob.get(on_samples).status_code == 404
    assert try_it(ann, RIGHT, cases="secret").status_code == 400


def test_trials_have_a_rate_limit_of_their_own_and_are_not_kept(ann):
    for _ in range(limits.TRIAL_RATES[limits.MINUTE]):
        assert try_it(ann, RIGHT).status_code == 302
        Job.objects.all().delete()
    assert try_it(ann, RIGHT).status_code == 429
    assert ann.send("sum", RIGHT).status_code == 201
    Trial.objects.update(created=F("created") - timedelta(hours=2))
    assert try_it(ann, RIGHT).status_code == 302 and Trial.objects.count() == 1


def test_the_editor_starts_with_the_template_and_then_with_ones_own_draft(ann, bob):
    ann.post("/problems/sum/draft", {"code": "half = 'done'", "language": "go"})
    assert "half = " in ann.read("/problems/sum/")
    assert 'data-file="main.go" selected' in ann.read("/problems/sum/")
    assert "half = " not in bob.read("/problems/sum/")
    assert "\na, b = map(int" in bob.read("/problems/sum/")


def test_a_validator_that_fails_on_own_input_is_not_quoted(ann, monkeypatch):
    def fails(*args):
        raise InputError("The judge of sum failed on your input.\nTraceback: best = solve(n)")

    monkeypatch.setattr(trial_runs, "run_input", fails)
    page = try_it(ann, RIGHT, cases="own", input="x").url
    work()
    assert "failed on your input" in ann.read(page) and "solve(n)" not in ann.read(page)
