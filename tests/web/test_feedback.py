"""What a student is told, and what never reaches them."""

import pytest

from checker.web.models import Package, Picture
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


def test_a_program_that_copies_its_input_shows_only_the_sample(ann, teacher):
    result = ann.solve("sum", COPIES)
    assert [case["verdict"] for case in result["cases"]] == ["WA", "WA", "RTE", "WA"]
    shown = everything_shown(ann, result["id"])
    assert not any(secret in shown for secret in SECRETS)
    assert result["cases"][0]["message"]
    assert [picture["case"] for picture in result["pictures"]] == ["sample/1"]
    for case in result["cases"][1:]:
        assert {key for key, value in case.items() if value} == {"name", "verdict"}
    assert "ValueError: -7310003" in teacher.read(f"/submissions/{result['id']}/")
    assert "<script>" not in ann.read(f"/submissions/{result['id']}/")


def test_a_validators_words_on_a_secret_case_are_withheld(ann, teacher):
    result = ann.solve("pick", "print(7)")
    assert ["none of" in case["message"] for case in result["cases"]] == [True, False, False]
    assert not any(case["judge_message"] for case in result["cases"])
    assert all("none of" in case["judge_message"] for case in teacher.result(result["id"])["cases"])


@pytest.mark.parametrize(
    ("source", "shown"), [(COPIES, True), (RIGHT, False)], ids=["fail", "pass"]
)
def test_a_full_feedback_case_is_shown_once_failed(ann, source, shown):
    Package.objects.update(open_cases=["sample/1", "secret/2"])
    result = ann.solve("sum", source)
    assert [case["cpu_s"] is not None for case in result["cases"]] == [True, False, shown, False]


def test_a_known_mistake_is_named_in_the_readers_language(ann):
    result = ann.solve("sum", PRODUCT)
    assert result["hints"] == ["the numbers are multiplied. Add them."]
    assert "Выведите" in ann.read("/problems/sum/?lang=ru")
    assert "числа перемножены" in ann.read(f"/submissions/{result['id']}/")


def test_a_time_out_gets_the_packages_advice(ann):
    result = ann.solve("sum", "while True: pass")
    assert (result["verdict"], result["time_advice"]) == ("TLE", "add once.")
    assert "сложите один раз" in ann.read(f"/submissions/{result['id']}/?lang=ru")
    assert ann.solve("sum", PRODUCT)["time_advice"] == ""


def test_a_compilers_words_are_shown(ann):
    result = ann.solve("sum", "package main\nfunc main() { missing() }", "a.go")
    assert (result["verdict"], result["points"]) == ("CE", 0)
    assert "undefined: missing" in result["message"]


def test_the_leaderboard_ranks_each_students_best(ann, bob, teacher):
    assert ann.solve("pick", picker(1))["points"] == 50
    assert bob.solve("pick", picker(-1))["points"] == 100
    assert "beats the best known" in bob.read("/submissions/2/")
    ann.solve("pick", picker(0))
    teacher.solve("pick", picker(-1))
    page = ann.read("/problems/pick/leaderboard/")
    assert page.index("Bob") < page.index("100.00") < page.index("Анна") < page.index("50.00")
    assert "You are number 2" in page and page.count("100.00") == 1
    assert ann.get("/problems/sum/leaderboard/").status_code == 404
