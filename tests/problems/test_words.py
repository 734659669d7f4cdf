"""What a Russian reader sees of a bundled problem's open case."""

import pytest

from checker.hints.explain import Hints
from checker.judge.judge import judge
from checker.judge.pictures import pictures
from checker.judge.single import find_case
from checker.package.catalogue import locate
from checker.package.model import Program
from checker.package.read import read_problem
from checker.report.feedback import Audience, feedback
from checker.report.text import feedback_text
from sokol_i18n import in_language

TOUR = read_problem(locate("tour"))


@pytest.mark.parametrize(
    "typed", ["open/01-kazakhstan", "secret/01-kazakhstan", "open/01", "tour/open/01-kazakhstan.in"]
)
def test_an_open_case_is_found_by_its_name_or_its_place(typed):
    assert find_case(TOUR, typed).name == "secret/01-kazakhstan"


@pytest.mark.parametrize(
    ("count", "for_the_jury"),
    [(344, "базовое 28822463, лучшее известное 20480339"), (3, "слишком мало чисел")],
)
def test_an_open_case_in_russian(box, count, for_the_jury):
    source = f"""import sys
for step in range(20): print(f"trace step={{step}} cost=5 state=1 1", file=sys.stderr)
print(*range(1, {count} + 1))"""
    program = Program("main.py", {"main.py": source.encode()})
    result = judge(TOUR, program, box, cases=TOUR.open_cases)
    result = Hints(TOUR).explain(result, program, box)
    with in_language("ru"):
        document = feedback(TOUR, result, Audience.STAFF)
        text = feedback_text(document)
        (picture,) = pictures(TOUR, program, result.cases, box)
    assert "open/01-kazakhstan" in text and "secret/" not in text
    assert document.cases[0].name == "secret/01-kazakhstan"
    assert for_the_jury in document.cases[0].judge_message
    assert "Алматы" in picture.data.decode()
