"""The gradebook, as a page and as a spreadsheet."""

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render

from checker.web.grades import all_tasks, gradebook
from checker.web.models import Job, Judgement, User
from checker.web.views.downloads import csv_response
from checker.web.views.lists import matching, page_of
from checker.web.work.queue import live_nodes


def page(request: HttpRequest) -> HttpResponse:
    tasks = all_tasks()
    students = page_of(request, matching(request, User.objects.students()))
    nodes = list(live_nodes())
    context = {
        "tasks": tasks,
        "page": students,
        "rows": gradebook(tasks, list(students)),
        "waiting": Job.objects.filter(background=False, package=None).count(),
        "failed": Judgement.objects.filter(rejudge=None, verdict="JE").count(),
        "nodes": nodes,
    }
    return render(request, "web/gradebook.html", context)


def export(request: HttpRequest) -> HttpResponseBase:
    tasks = all_tasks()
    header = ["login", "name", "email", "group", *(task.problem.name for task in tasks), "total"]
    rows = [
        [
            *(row.student.username, row.student.name, row.student.email, row.student.group),
            *(round(grade.points, 2) if grade else None for grade in row.grades),
            round(row.total, 2),
        ]
        for row in gradebook(tasks, list(User.objects.students()))
    ]
    return csv_response(request, "gradebook.csv", header, rows)
