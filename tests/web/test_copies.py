import re

from checker.web.copies.models import CopyReport
from checker.web.models import Course, Job, Problem, Submission
from tests.course.disguise import disguised
from tests.course.test_similarity import ORIGINAL, OTHER
from tests.web.course import Person, join, judged, upload, work
from tests.web.forms import form_in


def handed_in(user, source, problem=None):
    submission = judged(user, "sum", 100)
    news = {"problem": problem} if problem else {}
    Submission.objects.filter(pk=submission.pk).update(source=source, **news)
    return submission


def group_pages(person):
    person.read("/teach/copies/")
    work()
    links = re.findall(r'href="([^"]*/copies/sum/[^"]*)"', person.read("/teach/copies/"))
    return [person.read(link) for link in links]


def test_the_gradebook_tells_of_copies_with_no_one_asking(teacher, ann, bob):
    handed_in(ann.user, ORIGINAL)
    handed_in(bob.user, disguised(ORIGINAL, ".py", 1))
    teacher.read("/teach/")
    work()
    assert "The work of 2 students may be copied" in teacher.read("/teach/")
    assert not Job.objects.exists()  # nothing is new, so nothing is searched again
    (page,) = group_pages(teacher)
    assert re.search(r"Анна <span[^>]*>submitted first", page) and "<mark>" in page


def test_a_copy_saved_as_utf_16_is_flagged(teacher, ann, bob):
    handed_in(ann.user, ORIGINAL)
    handed_in(bob.user, ORIGINAL.decode().replace("\n", "\r\n").encode("utf-16"))
    (page,) = group_pages(teacher)
    assert "Bob (100%)" in page and "<mark>" in page


def test_an_assistant_sees_no_other_groups_names_or_code(course, helper, ann, bob):
    handed_in(bob.user, b"# written by bob\n" + ORIGINAL)
    handed_in(ann.user, b"# written by ann\n" + ORIGINAL)
    for login in ("b1", "b2"):
        handed_in(join(course, login, groups=["B"]), OTHER)
    (page,) = group_pages(helper)
    assert "written by ann" in page and "bob" not in page.lower()


def test_earlier_terms_and_published_solutions_count(course, teacher, ann, bob):
    old = Course.objects.create(slug="old", title="Last spring", time_zone="UTC")
    problem = Problem.objects.create(course=old, name="sum")
    handed_in(join(old, "graduate", name="Graduate"), ORIGINAL, problem)
    handed_in(ann.user, disguised(ORIGINAL, ".py", 2))
    handed_in(bob.user, OTHER)
    pages = "".join(group_pages(teacher))
    assert "another course" in pages and "Graduate" not in pages
    assert "schemacount/accepted/reference.py" in pages

    join(old, "teacher", role="instructor")
    assert "Graduate, Last spring" in "".join(group_pages(Person("teacher")))


def test_another_courses_later_program_is_not_taken_for_the_source(course, teacher, ann):
    other = Course.objects.create(slug="other", title="Other", time_zone="UTC")
    handed_in(ann.user, ORIGINAL)
    handed_in(join(other, "z1"), ORIGINAL, Problem.objects.create(course=other, name="sum"))
    (page,) = group_pages(teacher)
    assert 'Анна <span class="tag">submitted first' in page and "Анна, another course" in page


def test_another_instructors_student_is_shown_only_by_the_shared_lines(course, teacher, ann):
    other = Course.objects.create(slug="other", title="Other", time_zone="UTC")
    problem = Problem.objects.create(course=other, name="sum")
    commented = ORIGINAL.replace(b":\n", b":  # Zhukov\n").replace(b'"."', b'"Zhukov"')
    own_idea = b"\ndef idea(a, b):\n    c = a * b + a % b\n    return c * c - a // b\n"
    for login in ("z1", "z2"):
        handed_in(join(other, login), b'"""By Zhukov."""\n' + commented + own_idea, problem)
    Submission.objects.update(filename="Zhukov.py")
    handed_in(ann.user, ORIGINAL)
    (page,) = group_pages(teacher)
    columns = re.findall(r"(?s)<pre>.*?</pre>", page)
    assert "Zhukov" not in page and "idea" not in page
    assert [each.count("<mark>") > 8 for each in columns if "….py" in each] == [True, True]

    join(other, "teacher", role="instructor")
    (page,) = group_pages(teacher)
    assert "# Zhukov" in page and "idea" in page


def flagged(person):
    group_pages(person)
    found = re.search(r"The work of (\d+) student", person.read("/teach/"))
    return int(found[1]) if found else 0


def test_a_dismissal_holds_for_the_same_code_and_for_nobody_else(course, teacher, helper, ann, bob):
    handed_in(ann.user, ORIGINAL)
    theirs = handed_in(bob.user, disguised(ORIGINAL, ".py", 1))
    (page,) = group_pages(teacher)
    both, dismiss = form_in(page, "submissions"), "/teach/copies/sum/dismiss"
    assert helper.post(dismiss, {"submissions": theirs.pk}).status_code == 404
    teacher.post(dismiss, both)
    handed_in(ann.user, b"# once more\n" + ORIGINAL)
    assert flagged(teacher) == 0

    handed_in(join(course, "carl"), disguised(ORIGINAL, ".py", 2))
    assert flagged(teacher) == 1
    own = form_in(helper.read(f"/teach/review/sum/?student={ann.user.pk}"), "submissions")
    assert "only an instructor" in helper.post(dismiss, own | {"restore": ""}).text
    assert teacher.post(dismiss, own | {"restore": ""}).url == own["next"]
    assert flagged(teacher) == 2
    handed_in(bob.user, disguised(ORIGINAL, ".py", 3))
    assert flagged(teacher) == 3


def test_a_student_who_sent_one_of_each_does_not_join_two_families(course, teacher, ann, bob):
    both = join(course, "carl")
    for student, source in ((ann.user, ORIGINAL), (bob.user, OTHER)):
        handed_in(student, source)
        handed_in(both, source)
    assert sorted(("Анна" in page, "Bob" in page) for page in group_pages(teacher)) == [
        (False, True),
        (True, False),
    ]


def test_code_that_was_handed_out_raises_no_flag(teacher, ann, bob):
    for student in (ann, bob):
        handed_in(student.user, ORIGINAL)
    assert flagged(teacher) == 2

    def hand_out(name, data):
        form = {"problem": "sum", "file": upload(name, data)}
        return teacher.post("/teach/copies/handed-out", form)

    assert "notes.txt holds no program" in hand_out("notes.txt", "Read this.").text
    assert "empty.py holds no program" in hand_out("empty.py", "").text
    hand_out("Лекция 3.py", ORIGINAL.decode().replace("\n", "\r\n").encode("utf-8-sig"))
    assert flagged(teacher) == 0
    teacher.post(re.search(r'"([^"]*remove=\d+)"', teacher.read("/teach/copies/"))[1])
    assert flagged(teacher) == 2


def test_an_assistant_sees_only_the_shared_lines_of_a_packages_solution(helper, ann):
    sent = judged(ann.user, "sum", 100)
    links = [[sent.pk, "accepted/reference.py", 1.0, True]]
    CopyReport.objects.create(problem=sent.problem, links=links)
    page = helper.read(f"/teach/copies/sum/?of={sent.pk}")
    assert "….py" in page and "sum(map(int" not in page
