"""Adding problems and their new versions."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from checker.errors import InputError
from checker.package.catalogue import spelling
from checker.web import shelf
from checker.web.models import Package, Problem, Submission
from checker.web.views.downloads import file_response
from checker.web.work.queue import live_nodes


def index(request: HttpRequest) -> HttpResponse:
    error = None
    if request.method == "POST":
        try:
            return redirect("versions", _add(request).problem.name)
        except InputError as refusal:
            error = str(refusal)
    problems = Problem.objects.select_related("live", "task__assignment")
    counts = dict(Submission.objects.order_by().values_list("problem").annotate(Count("id")))
    context = {
        "problems": [(p, counts.get(p.pk, 0)) for p in problems.prefetch_related("packages")],
        "bundled": shelf.bundled_names(),
        "error": error,
    }
    return render(request, "web/packages.html", context, status=400 if error else 200)


def _add(request: HttpRequest) -> Package:
    if "bundled" in request.POST:
        return shelf.add_bundled(request.POST["bundled"], private="private" in request.POST)
    if not (file := request.FILES.get("package")):
        raise InputError("Choose the package's zip. `sokol export PROBLEM -o OUT.zip` writes one.")
    return shelf.add_upload(file.name or "", file.read(), request.POST.get("name", ""))


def versions(request: HttpRequest, name: str) -> HttpResponse:
    problem = get_object_or_404(Problem.objects.select_related("live"), name=spelling(name))
    packages = list(problem.packages.all())
    context = {
        "problem": problem,
        "packages": packages,
        "checking": any(package.state == Package.State.CHECKING for package in packages),
        "submitted": problem.submissions.count(),
        "nodes": list(live_nodes()),
    }
    return render(request, "web/versions.html", context)


@require_POST
def salt(request: HttpRequest, pk: int) -> HttpResponse:
    package = get_object_or_404(Package, pk=pk)
    try:
        shelf.add_salted(package)
    except InputError as refusal:
        messages.error(request, str(refusal))
    return redirect("versions", package.problem.name)


def download(request: HttpRequest, pk: int) -> HttpResponseBase:
    package = get_object_or_404(Package, pk=pk)
    return file_response(f"{package.problem.name}.zip", package.archive.data)
