"""The standings and the gallery, as a class sees them."""

import re
import shutil
from base64 import b64decode
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from checker.web.courses import terms
from checker.web.models import Assignment, Course, Extension, Group, GroupDeadline, Task, Void
from checker.web.problems import adding, package_store
from checker.web.standings.pseudonyms import PAIRS, draw_pseudonyms, pseudonym
from sokol_i18n import LANGUAGES, in_language
from tests.web.course import PACKAGES, Person, join, judged, picker, work
from tests.web.finals import REFERENCE, first_jobs, grade, sent, set_deadline, work_all

DAY = timedelta(days=1)
TABLE = "/standings/pick/"
# It quotes a wrong answer, and for the baseline's answer it draws only if it gets the program.
DRAW = """
import sys
from pathlib import Path
answer = sys.stdin.read().strip()
if answer == Path(sys.argv[1]).read_text().split()[0]:
    answer = "".join(path.read_text() for path in Path().glob("*.py"))
if answer:
    Path(sys.argv[3], "teamimage.svg").write_text(f"<svg><text>{answer}</text></svg>")
"""
SETTINGS = """
open: [secret/1]
score:
  levels: [{name: {en: the last number}, score: 100, submission: accepted/reference.py}]
"""


def later(person, path):
    """Once the shared board has run out."""
    cache.clear()
    return person.read(path)


def rows(person, path=TABLE):
    """Each is a place, a name, any marks and a score."""
    lines = re.findall(r"<li (?:id=\"row|class=\"rung).*", later(person, path))
    return [re.findall(r">([^<]+)<", line) for line in lines]


def alias(person, path=TABLE):
    return re.search(r"here as <strong>(.*?)<", person.read(path))[1]


def test_only_work_that_counts_is_ranked(course, teacher, ann, bob):
    now = timezone.now()
    Task.objects.update(deadline=now - 12 * DAY)
    judged(ann.user, "pick", 85, now - 13 * DAY)
    judged(ann.user, "pick", 90, now - 11.5 * DAY)  # 81 after the penalty
    Void.objects.create(submission=judged(ann.user, "pick", 99, now - 13 * DAY))
    judged(bob.user, "pick", 95, now - 11.5 * DAY)
    judged(join(course, "too_late"), "pick", 98)
    judged(teacher.user, "pick", 100, now - 13 * DAY)
    judged(left := join(course, "left"), "pick", 97, now - 13 * DAY)
    left.memberships.update(active=False)
    expected = [["1", alias(bob), "late", "95.00"], ["2", alias(ann), "85.00"]]
    assert rows(ann) == rows(teacher, "/problems/pick/leaderboard/") == expected
    assert "You are number 2" in ann.read(TABLE)
    teacher.post(f"/teach/students/{bob.user.pk}/grades/pick/", {"points": 20, "reason": "MILP"})
    assert rows(ann) == [["1", alias(ann), "85.00"]]
    assert ann.get("/standings/sum/").status_code == 404


def test_a_name_is_shown_only_by_its_owner_or_the_instructor(course, teacher, ann, bob):
    for user in (ann.user, bob.user, join(course, "nameless")):
        judged(user, "pick", 50)
    own, tied = alias(ann), rows(bob)
    assert [row[0] for row in tied] == ["1"] * 3
    for person in (bob, teacher):
        assert not re.search("Анна|nameless|/submissions/[0-9]", person.read(TABLE))
    assert "#row-" in ann.read(TABLE) and "#row-" not in ann.read(TABLE + "?hall")
    ann.post(TABLE + "own-name", {"shown": "yes"})
    assert "Анна" in bob.read(TABLE)
    assert rows(bob) == [[cell.replace(own, "Анна") for cell in row] for row in tied]
    ann.post(TABLE + "own-name", {"shown": "no"})
    assert "Анна" not in bob.read(TABLE)
    teacher.post(TABLE + "show", {"names_shown": "yes"})
    teacher.post(TABLE + "show", {"gallery_open": "yes"})
    assert "Анна" in bob.read(TABLE) and "nameless" not in bob.read(TABLE)
    assert "Names in the standings" in teacher.read("/teach/changes/")
    terms.copy(course, new := Course(slug="next", time_zone="UTC"), teacher.user, None)
    copied = Task.objects.get(assignment__course=new, problem__name="pick")
    assert not (copied.names_shown or copied.gallery_open)


@pytest.mark.parametrize("code", LANGUAGES)
def test_pseudonyms_differ_and_outlast_newcomers(code):
    few, many = draw_pseudonyms(1, range(200)), draw_pseudonyms(1, range(2000))
    assert few.items() <= many.items() and few != draw_pseudonyms(2, range(200))
    with in_language(code):
        assert len({pseudonym(number) for number in range(2 * PAIRS)}) == 2 * PAIRS
    assert len(set(many.values())) == 2000


def test_a_poll_brings_the_table_only_when_it_has_changed(ann, bob):
    Task.objects.update(deadline=timezone.now() + DAY)
    task = Task.objects.get(problem__name="pick")
    Extension.objects.create(task=task, student=bob.user, deadline=task.deadline + DAY)
    pages = [ann.read(TABLE), bob.read(TABLE), bob.read(TABLE + "?hall")]
    left = [int(re.search(r'data-left="(\d+)"', page)[1]) for page in pages]
    assert [round(seconds / DAY.total_seconds()) for seconds in left] == [1, 2, 1]
    seen = {"HX-Request": "true", "Sokol-Seen": re.search(r'Seen": "(.*?)"', pages[0])[1]}
    assert ann.get(TABLE, headers=seen).status_code == 204
    judged(bob.user, "pick", 61.5)
    cache.clear()
    assert "61.50" in ann.read(TABLE, headers=seen)


def test_the_final_table_waits_for_the_last_deadline(course_with_split, box):
    teacher, ann, bob = map(Person, ("teacher", "ann", "bob"))
    path, task = "/standings/split/", Task.objects.get(problem__name="split")
    sent(ann, first_jobs(1), 3)
    sent(bob, REFERENCE, 3)
    set_deadline(2)
    Extension.objects.create(task=task, student=bob.user, deadline=timezone.now() + DAY)
    work_all(box)
    final, basis, _submission = grade(teacher, "ann")
    term = rows(bob, path)
    assert basis == "final" and f"{final:.2f}" not in bob.read(path) + teacher.read(path)
    Extension.objects.all().delete()
    assert [row[-1] for row in rows(bob, path)] == [f"{final:.2f}", "0", "…"]
    work_all(box)
    assert rows(bob, path)[1:] == [
        ["2", alias(ann, path), f"{final:.2f}"],
        ["◆", "The baseline", "0"],
    ]
    assert rows(bob, path + "?term") == term


def test_the_gallery_opens_at_each_viewers_own_deadline(teacher, ann, bob):
    def open_to():
        views = {"ann": (ann, ""), "bob": (bob, ""), "hall": (teacher, "?hall")}
        pages = {name: later(who, f"{TABLE}gallery/{q}") for name, (who, q) in views.items()}
        return {name for name, page in pages.items() if "No picture" in page}

    now, task = timezone.now(), Task.objects.get(problem__name="pick")
    judged(ann.user, "pick", 50, now - 20 * DAY)
    assert not open_to()
    Task.objects.update(deadline=now + DAY)
    assert not open_to() and "opens after the deadline" in ann.read(TABLE + "gallery/")
    Task.objects.update(deadline=now - DAY / 24)
    assert open_to() == {"ann", "bob", "hall"}
    Extension.objects.create(task=task, student=bob.user, deadline=now + DAY)
    assert open_to() == {"ann", "hall"} and "No picture" not in bob.read(TABLE + "gallery/?hall")
    GroupDeadline.objects.create(task=task, group=Group.objects.get(name="A"), deadline=now + DAY)
    assert not open_to()
    teacher.post(TABLE + "show", {"gallery_open": "yes"})
    assert open_to() == {"ann", "bob", "hall"}


def test_the_gallery_has_accepted_answers_to_an_open_case_and_no_code(course, ann, bob, tmp_path):
    root = shutil.copytree(PACKAGES / "pick", tmp_path / "drawn")
    (root / "output_visualizer").mkdir()
    (root / "output_visualizer/draw.py").write_text(DRAW)
    (root / "sokol.yaml").write_text(SETTINGS)
    problem = adding.add_upload(course, "drawn.zip", package_store.zipped(root)).problem
    work()
    assert problem.packages.get().state == "verified", problem.packages.get().report
    Task.objects.create(assignment=Assignment.objects.get(), problem=problem, gallery_open=True)
    join(course, "eve")
    ann.solve("drawn", picker(1))
    bob.solve("drawn", "print('Bob was here')")
    own = Person("eve").solve("drawn", picker(0))["pictures"][0]["id"]
    assert "print" in Person("eve").read(f"/pictures/{own}")

    names = [row[1] for row in rows(ann, "/standings/drawn/")]
    assert names[:3] == ["The last number", alias(ann, "/standings/drawn/"), "The baseline"]
    numbers = (root / "data/secret/1.in").read_text().split()
    for query in ("", "?case=secret/2", "?case=sample/1"):
        page = bob.read(f"/standings/drawn/gallery/{query}")
        assert "the case open/1." in page
        (picture,) = re.findall(r'<img src="data:image/svg\+xml;base64,(.*?)"', page)
        assert b64decode(picture).decode() == f"<svg><text>{numbers[1]}</text></svg>"
    Task.objects.update(gallery_open=False)
    assert "data:" not in bob.read("/standings/drawn/gallery/")


def test_late_work_is_marked_also_where_it_costs_nothing(ann):
    Assignment.objects.update(late_penalty=0)
    Task.objects.update(deadline=timezone.now() - DAY)
    judged(ann.user, "pick", 50)
    assert "late" in rows(ann)[0]
