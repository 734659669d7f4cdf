"""A class with honest work and with every kind of cheating, from submissions to grades."""

import builtins
import contextlib
import heapq
import io
import sys
from statistics import fmean, stdev

import pytest

from checker.web import limits
from checker.web.copies.models import CopyReport
from checker.web.models import Problem, User
from checker.web.problems.package_store import problem_of
from tests.course.disguise import disguised
from tests.web.course import Person, join
from tests.web.finals import PROGRAMS, REFERENCE, grade, run_jobs, sent, set_deadline, work_all

pytestmark = pytest.mark.long

SEEDS = range(60)
LIBRARY = {"heapq", "sys", "key", "reverse"}.union(
    *map(dir, (builtins, heapq, sys, str, list, dict, io.StringIO))
)


@pytest.fixture
def course(course_with_split):
    return course_with_split


def guesser(seed):
    return (
        f"import random\njobs = input()\ndice = random.Random('{seed} ' + jobs)\n"
        "print(*(dice.choice('12') for job in jobs.split()))\n"
    )


def table_of_answers(cases):
    """As if the term's secret cases had leaked. On any other input it gives the baseline."""
    known = {case.read_input().decode().strip(): case.read_answer().decode() for case in cases}
    return f"jobs = input()\nprint({known!r}.get(jobs, '1 ' * len(jobs.split())))\n"


def expected_score(source, cases):
    """Worked out here, without the judge."""

    def cost(jobs, machines):
        return max(
            sum(j for j, m in zip(jobs, machines, strict=True) if m == side) for side in "12"
        )

    def share(case):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(source, {"input": case.read_input().decode().strip})
        jobs = list(map(int, case.read_input().split()))
        own, best = (
            cost(jobs, t.split()) for t in (printed.getvalue(), case.read_answer().decode())
        )
        return (sum(jobs) - own) / (sum(jobs) - best)

    return 100 * fmean(share(case) for case in cases if case.graded)


def test_copies_are_flagged_a_table_gets_nothing_and_fishing_does_not_pay(
    course, teacher, box, monkeypatch
):
    monkeypatch.setitem(limits.SUBMISSION_RATES, limits.MINUTE, len(SEEDS))
    live = Problem.objects.get(name="split").live
    greedy = (PROGRAMS / "greedy.py").read_bytes()
    programs = {
        "honest": [(PROGRAMS / "annealing.py").read_bytes()],
        "author": [greedy],
        "neighbour": [disguised(greedy, ".py", 1, keep=LIBRARY)],
        "reader": [disguised(REFERENCE.encode(), ".py", 2, keep=LIBRARY)],
        "table": [table_of_answers(problem_of(live).cases)],
        "fisher": [guesser(seed) for seed in SEEDS],
    }
    for login, sources in programs.items():
        student = Person(join(course, login).username)
        for source in sources:
            sent(student, source, hours_ago=2)
            run_jobs(box)
    in_term = {login: grade(teacher, login)[0] for login in programs}
    set_deadline(1)
    teacher.read("/teach/")
    work_all(box)
    final = {login: grade(teacher, login)[0] for login in programs}

    flagged = User.objects.filter(submissions__in=CopyReport.objects.get().submissions)
    assert {user.username for user in flagged} - {"table"} == {"author", "neighbour", "reader"}
    # A flag changes no points.
    assert final["reader"] == pytest.approx(100) and final["neighbour"] == final["author"] > 0
    assert final["honest"] > 90 and in_term["table"] == pytest.approx(100) and final["table"] == 0

    final_cases = problem_of(live, live.final_set.archive_id).cases
    one_try = [expected_score(guesser(seed), final_cases) for seed in SEEDS]
    term_scores = [expected_score(guesser(seed), problem_of(live).cases) for seed in SEEDS]
    assert in_term["fisher"] == pytest.approx(max(term_scores), abs=0.01)
    assert in_term["fisher"] > fmean(one_try) + 2 * stdev(one_try)
    # The luckiest seed of the term is an ordinary one on fresh cases.
    assert final["fisher"] == pytest.approx(one_try[term_scores.index(max(term_scores))], abs=0.01)
    assert final["fisher"] < fmean(one_try) + 2 * stdev(one_try)
