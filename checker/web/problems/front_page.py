"""A course's front page: each assignment, with the reader's own grades."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from checker.web.courses.access import course_page, problems_for
from checker.web.grades.rules import item_grades, standings
from checker.web.models import Comment, HandColumn, Membership, Role


def front_page(request: HttpRequest, member: Membership) -> HttpResponse:
    assigned = problems_for(member).exclude(task=None).order_by("task__id")
    columns = HandColumn.objects.filter(assignment__course=member.course)
    if not member.is_staff:
        columns = columns.filter(assignment__opens__lte=timezone.now())
    comments = Comment.objects.filter(submission__student=member.user).order_by("pk")
    last_commented = dict(comments.values_list("submission__problem", "submission"))
    marks = item_grades(list(columns), [member.user_id])
    tasks = [
        (standing, last_commented.get(standing.task.problem_id))
        for standing in standings(member.user, [problem.task for problem in assigned])
    ]
    by_hand = [(column, marks.get((member.user_id, column.key))) for column in columns]
    assignments = []
    for each in member.course.assignments.all():
        own_tasks = [row for row in tasks if row[0].task.assignment_id == each.pk]
        own_columns = [row for row in by_hand if row[0].assignment_id == each.pk]
        if own_tasks or own_columns:
            assignments.append((each, own_tasks, own_columns))
    return render(request, "web/problems/list.html", {"assignments": assignments})


problem_list = course_page(Role.STUDENT)(front_page)
