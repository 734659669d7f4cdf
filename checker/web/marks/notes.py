"""What explains a student's grades, as lines of text for files and learning platforms."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from checker.web.grades.grade import Basis, GradeItem, Grades
from checker.web.grades.rules import item_grades, items_of
from checker.web.models import Assignment, Comment, Task, Void
from sokol_i18n import _

PLATFORM_CHARACTERS = 2000


def notes_on(items: Sequence[GradeItem], grades: Grades) -> dict[int, list[str]]:
    """By user id: which grades are provisional, the reasons for decisions, and the comments."""
    notes, by_key = defaultdict(list), {item.key: item for item in items}
    for (student, key), grade in sorted(grades.items()):
        if grade.basis is Basis.PROVISIONAL:
            words = _("{problem}: provisional until the final test.")
            notes[student].append(words.format(problem=by_key[key]))
        elif grade.reason:
            notes[student].append(f"{by_key[key]}: {grade.reason}")
    problems = [item.problem_id for item in items if isinstance(item, Task)]
    about = ("submission__student", "submission__problem__name", "text")
    voids = Void.objects.filter(submission__problem__in=problems).order_by(*about, "submission_id")
    for (student, problem, reason), rows in groupby(
        voids.values_list(*about, "submission"), lambda row: row[:3]
    ):
        words = _("{problem}: void submissions ({numbers}): {reason}")
        numbers = ", ".join(str(row[3]) for row in rows)
        notes[student].append(words.format(problem=problem, numbers=numbers, reason=reason))
    comments = Comment.objects.filter(submission__problem__in=problems)
    for student, problem, text, file, line in comments.values_list(*about, "file", "line"):
        notes[student].append(f"{problem}, {file}:{line}: {text}")
    return dict(notes)


def joined(lines: Sequence[str], most: int) -> str:
    text = "\n".join(lines)
    return text if len(text) <= most else text[: most - 1] + "…"


def assignment_notes(assignment: Assignment) -> dict[int, str]:
    """Short plain text for a platform's gradebook, by user id."""
    items = items_of(assignment.course, assignment)
    notes = notes_on(items, item_grades(items))
    return {student: joined(lines, PLATFORM_CHARACTERS) for student, lines in notes.items()}
