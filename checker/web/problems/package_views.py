"""Adding problems and their new versions."""

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from checker.errors import InputError
from checker.package.catalogue import spelling
from checker.package.read import translated
from checker.web.courses.access import course_page
from checker.web.grades.changes import changing_grades
from checker.web.grades.previews import previewed
from checker.web.models import Change, Job, Membership, Package, Problem, Role, Submission
from checker.web.pages.responses import file_response
from checker.web.problems import adding
from checker.web.problems.preparation import preparation
from sokol_i18n import _, language


def own_problem(member: Membership, name: str) -> Problem:
    return get_object_or_404(member.course.problems.select_related("live"), name=spelling(name))


def own_package(member: Membership, pk: int) -> Package:
    return get_object_or_404(Package, pk=pk, problem__course=member.course)


@course_page(Role.INSTRUCTOR)
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    error = None
    if request.method == "POST":
        try:
            return redirect(member.course.url("versions", _add(request, member).problem.name))
        except InputError as refusal:
            error = str(refusal)
    problems = member.course.problems.select_related("live", "task__assignment")
    submissions = Submission.objects.filter(problem__course=member.course).order_by()
    counts = dict(submissions.values_list("problem").annotate(Count("id")))
    context = {
        "problems": [(p, counts.get(p.pk, 0)) for p in problems.prefetch_related("packages")],
        "bundled": [
            (name, translated(p.titles, language()), translated(p.settings.summary, language()), p)
            for name, p in adding.bundled().items()
        ],
        "error": error,
    }
    return render(request, "web/problems/packages.html", context, status=400 if error else 200)


def _add(request: HttpRequest, member: Membership) -> Package:
    course, public = member.course, "public" in request.POST
    if "bundled" in request.POST:
        return adding.add_bundled(course, request.POST["bundled"], public=public)
    if not (file := request.FILES.get("package")):
        raise InputError(
            _("Choose the package's zip. `sokol export PROBLEM -o OUT.zip` writes one.")
        )
    name = request.POST.get("name", "")
    return adding.add_upload(course, file.name or "", file.read(), name, public=public)


@course_page(Role.INSTRUCTOR)
def versions(request: HttpRequest, member: Membership, name: str) -> HttpResponse:
    problem = own_problem(member, name)
    jobs = Job.objects.filter(kind=Job.Kind.PACKAGE, package__problem=problem)
    progress = dict(jobs.values_list("package", "progress"))
    context = {
        "problem": problem,
        "packages": [(each, progress.get(each.pk, [])[-1:]) for each in problem.packages.all()],
        "checking": bool(progress),
        "previewing": problem.rejudges.filter(open=True).exists(),
        "submitted": problem.submissions.count(),
        "preparation": preparation(Problem.objects.filter(pk=problem.pk)),
    }
    return render(request, "web/problems/versions.html", context)


@course_page(Role.INSTRUCTOR)
@require_POST
def salt(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    package = own_package(member, pk)
    if not package.can_salt:
        raise InputError(_("This package names no generator, so its cases cannot be made anew."))
    adding.add_with_new_cases(member.course, package)
    return redirect(member.course.url("versions", package.problem.name))


@course_page(Role.INSTRUCTOR)
@require_POST
@previewed
def delete(request: HttpRequest, member: Membership, name: str) -> HttpResponse:
    problem = own_problem(member, name)
    with changing_grades(member.course, member.user, Change.Kind.ASSIGNMENT):
        if problem.submissions.exists():
            raise InputError(_("A problem that has submissions cannot be deleted."))
        problem.delete()
    return redirect(member.course.url("packages"))


@course_page(Role.INSTRUCTOR)
def download(request: HttpRequest, member: Membership, pk: int) -> HttpResponseBase:
    package = own_package(member, pk)
    return file_response(f"{package.problem.name}.zip", package.archive.data)
