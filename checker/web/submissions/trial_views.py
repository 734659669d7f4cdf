"""Trying a program without submitting it, and keeping the editor's draft."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from checker.errors import InputError
from checker.web.courses.access import course_page
from checker.web.models import Membership, Role, Trial
from checker.web.models.results import unpacked
from checker.web.problems.views import visible_problem
from checker.web.submissions import editor, intake
from checker.web.submissions.feedback import trial_feedback
from checker.web.submissions.views import feedback_fragment
from sokol_i18n import _


@course_page(Role.STUDENT)
@require_POST
def draft(request: HttpRequest, member: Membership, name: str) -> HttpResponse:
    editor.keep_draft(request, member.user, visible_problem(member, name))
    return HttpResponse(status=204)


@course_page(Role.STUDENT)
@require_POST
def start(request: HttpRequest, member: Membership, name: str) -> HttpResponse:
    problem = visible_problem(member, name)
    editor.keep_draft(request, member.user, problem)
    cases, given = request.POST.get("cases", Trial.Cases.SAMPLES), request.POST.get("input", "")
    try:
        if cases not in editor.editor_for(member.user, problem).trial_choices:
            raise InputError(_("This problem has no such cases."))
        own_input = f"{given.rstrip()}\n".encode() if cases == Trial.Cases.OWN else b""
        trial = intake.start_trial(
            member.user, problem, editor.upload_from(request), cases, own_input
        )
    except InputError as refusal:
        status = 429 if isinstance(refusal, intake.TooMany) else 400
        return render(request, _template(request), {"error": str(refusal)}, status=status)
    if request.htmx:  # type: ignore[attr-defined]
        return render(request, _template(request), {"trial": trial})
    return redirect(member.course.url("trial", trial.pk))


@course_page(Role.STUDENT)
def result(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    trial = get_object_or_404(member.user.trials, pk=pk, package__problem__course=member.course)
    context: dict[str, object] = {"trial": trial}
    if trial.data is not None and (document := trial_feedback(trial)):
        context["feedback"] = feedback_fragment(document)
        ran = unpacked(trial.data).cases if trial.cases == Trial.Cases.OWN else ()
        if ran and (printed := ran[0].transcript):
            context |= {"output": printed.output.decode(), "errors": printed.errors.decode()}
            context["own"] = document.cases[0]
    return render(request, _template(request), context)


def _template(request: HttpRequest) -> str:
    alone = not request.htmx  # type: ignore[attr-defined]
    return "web/submissions/trial_page.html" if alone else "web/submissions/trial.html"
