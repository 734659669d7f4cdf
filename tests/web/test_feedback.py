"""What a student is told, and what never reaches them."""

import gzip
import json
from datetime import timedelta

from django.utils import timezone

from checker.web.models import Image, Job, Judgement, Node, Picture, Problem
from checker.web.submissions import judging
from checker.web.work import queue
from tests.web.course import PRODUCT, RIGHT, picker

SECRETS = ("731000", "1462000")  # in the secret inputs and answers of `sum`
COPIES = """
import sys
line = input()
print(line, file=sys.stderr)
if line.startswith("-"):
    raise ValueError(line)
print(line, "\\0<script>")
"""


def everything_shown(person, pk):
    paths = [
        f"/submissions/{pk}/",
        f"/api/submissions/{pk}",
        "/",
        "/submissions/",
        "/problems/sum/",
    ]
    paths += [f"/pictures/{picture.pk}" for picture in Picture.objects.all()]
    live = person.read(f"/submissions/{pk}/", headers={"HX-Request": "true"})
    return live + "".join(person.read(path) for path in paths)


def test_a_program_that_copies_its_input_shows_only_the_sample(ann, helper, teacher):
    result = ann.solve("sum", COPIES)
    assert [case["verdict"] for case in result["cases"]] == ["WA", "WA", "RTE", "WA"]
    shown = everything_shown(ann, result["id"]) + everything_shown(helper, result["id"])
    assert not any(secret in shown for secret in SECRETS)
    assert result["cases"][0]["message"]
    assert [picture["case"] for picture in result["pictures"]] == ["sample/1"]
    for case in result["cases"][1:]:
        assert {key for key, value in case.items() if value} == {"name", "verdict", "withheld"}
    assert "ValueError: -7310003" in teacher.read(f"/submissions/{result['id']}/")
    assert "<script>" not in ann.read(f"/submissions/{result['id']}/")


def test_progress_shows_no_secret_case(ann, box):
    pk, seen = ann.send("sum", RIGHT).json()["id"], []

    def poll():
        Job.objects.update(progress=lease.progress)  # as the lease does every so often
        view = ann.result(pk)
        seen.append(([case["name"] for case in view["cases"]], view["state"], view["wait_s"]))

    Node.objects.create(name="one", seen=timezone.now() + timedelta(hours=1))
    Problem.objects.update(usual_seconds=100)
    queue.enqueue(Job.Kind.COPIES, background=True)  # so that its cases run one by one
    job = queue.claim()
    judging.run(job, box, lease := queue.Lease(job, poll))
    assert seen == [(["sample/1"], "running", 50)] * 4


def test_a_validators_words_on_a_secret_case_are_withheld(ann, teacher):
    result = ann.solve("pick", "print(7)")
    assert ["none of" in case["message"] for case in result["cases"]] == [True, False, False]
    assert not any(case["judge_message"] for case in result["cases"])
    assert all("none of" in case["judge_message"] for case in teacher.result(result["id"])["cases"])


def test_identical_programs_are_judged_once_and_keep_their_own_names(ann, bob):
    source = "import os\nprint(os.urandom(8).hex(), 1 / 0)\n"
    first, second = ann.solve("sum", source, "anna_k.py"), bob.solve("sum", source, "b.py")
    times = [[case.wall_s for case in each.result.cases] for each in Judgement.objects.all()]
    assert times[0] == times[1] and "anna_k.py" in first["cases"][0]["message"]
    assert "b.py" in second["cases"][0]["message"] and "anna_k" not in str(second)


def test_equal_pictures_are_stored_once(ann, bob):
    ann.solve("sum", RIGHT), bob.solve("sum", RIGHT + "# mine")
    assert (Picture.objects.count(), Image.objects.count()) == (2, 1)
    assert "1 2" in bob.read(f"/pictures/{Picture.objects.last().pk}")


def test_a_result_stands_beside_the_previous_one_with_its_trace(ann):
    ann.solve("pick", picker(1))
    traced = (
        "import sys\nfor n in range(9): print(f'trace step={n} cost={9 - n}', file=sys.stderr)\n"
    )
    result = ann.solve("pick", traced + picker(2))
    assert "50 → 100" in ann.read(f"/submissions/{result['id']}/")
    [chart] = result["pictures"]
    assert chart["chart"] and chart["case"] == "sample/1"
    replay = json.loads(gzip.decompress(ann.get(f"/pictures/{chart['id']}").getvalue()))
    assert replay["panels"][0]["lines"][0]["points"][-1] == [1, 1]


def test_a_known_mistake_is_named_in_the_readers_language(ann):
    result = ann.solve("sum", PRODUCT)
    assert result["hints"] == ["the numbers are multiplied. Add them."]
    assert "Выведите" in ann.read("/problems/sum/?lang=ru")
    assert "числа перемножены" in ann.read(f"/submissions/{result['id']}/")


def test_a_time_out_gets_the_packages_advice(ann):
    result = ann.solve(
        "sum", "x = input()\nwhile x == '1 2': pass\nprint(sum(map(int, x.split())))"
    )
    assert (result["verdict"], result["time_advice"]) == ("TLE", "add once.")
    assert "сложите один раз" in ann.read(f"/submissions/{result['id']}/?lang=ru")
    assert ann.solve("sum", PRODUCT)["time_advice"] == ""


def test_a_compilers_words_are_shown(ann):
    result = ann.solve("sum", "package main\nfunc main() { missing() }", "a.go")
    assert (result["verdict"], result["points"]) == ("CE", 0)
    assert "undefined: missing" in result["message"]


def test_a_cost_that_beats_the_best_known_is_pointed_out(bob):
    assert bob.solve("pick", picker(-1))["points"] == 100
    assert "beats the best known" in bob.read("/submissions/1/")
