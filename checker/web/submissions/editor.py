"""The editor on a problem's page: its starters, its draft, and trying its program unsubmitted."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from checker.errors import InputError
from checker.package.programs import templates
from checker.submission.text import as_text
from checker.web.courses.access import course_page, visible_problem
from checker.web.models import Draft, Membership, Problem, Role, Trial, User
from checker.web.models.results import unpacked
from checker.web.problems.package_store import problem_of
from checker.web.submissions import intake
from checker.web.submissions.feedback import trial_feedback
from checker.web.submissions.views import feedback_fragment
from sandbox.languages import Language, is_source, language_named, language_of
from sokol_i18n import _
from sokol_i18n.comments import in_readers_language


@dataclass(frozen=True)
class Editor:
    code: str
    language: str
    languages: list[Language]
    starters: dict[str, str]  # by the language's code
    trial_choices: list[Trial.Cases]


def editor_for(student: User, problem: Problem) -> Editor:
    assert problem.live
    package, languages = problem_of(problem.live), problem.live.accepted_languages
    given = templates(package)
    starters = {}
    for language in languages:
        files = next(filter(None, map(given.get, language.package_codes)), {})
        sources = [in_readers_language(n, d) for n, d in files.items() if is_source(n, language)]
        starters[language.code] = as_text(sources[0]) if len(sources) == 1 else ""
    offered = {
        Trial.Cases.SAMPLES: package.samples,
        Trial.Cases.OPEN: package.open_cases,
        Trial.Cases.OWN: True,
    }
    draft = Draft.objects.filter(student=student, problem=problem).first()
    chosen = draft.language if draft else next(iter(starters), "")
    code = draft.code if draft else starters.get(chosen, "")
    return Editor(code, chosen, languages, starters, [c for c, has in offered.items() if has])


def keep_draft(request: HttpRequest, student: User, problem: Problem) -> None:
    language = language_named(request.POST.get("language", ""))
    if language and "code" in request.POST:
        # PostgreSQL cannot store NUL.
        draft = {"code": _typed(request).replace("\0", ""), "language": language.code}
        # Usually the editor has saved it already, and a write would wait for the disk.
        if not Draft.objects.filter(student=student, problem=problem, **draft).exists():
            Draft.objects.update_or_create(student=student, problem=problem, defaults=draft)


def upload_from(request: HttpRequest) -> intake.Sent:
    """A chosen file comes before the editor's text."""
    if file := request.FILES.get("file"):
        return intake.Sent(file.name or "", file.read())
    source, language = _typed(request).encode(), language_named(request.POST.get("language", ""))
    if not language:
        return intake.Sent("main", source)
    # The usual language of an extension goes unnamed, so that a `#!` line can choose another.
    usual = language_of(language.main_file) is language
    return intake.Sent(language.main_file, source, "" if usual else language.code)


def _typed(request: HttpRequest) -> str:
    return request.POST.get("code", "").replace("\r\n", "\n")


@course_page(Role.STUDENT)
@require_POST
def save_draft(request: HttpRequest, member: Membership, name: str) -> HttpResponse:
    keep_draft(request, member.user, visible_problem(member, name))
    return HttpResponse(status=204)


@course_page(Role.STUDENT)
@require_POST
def start_trial(request: HttpRequest, member: Membership, name: str) -> HttpResponse:
    problem = visible_problem(member, name)
    keep_draft(request, member.user, problem)
    cases, given = request.POST.get("cases", Trial.Cases.SAMPLES), request.POST.get("input", "")
    try:
        if cases not in editor_for(member.user, problem).trial_choices:
            raise InputError(_("This problem has no such cases."))
        own_input = f"{given.rstrip()}\n".encode() if cases == Trial.Cases.OWN else b""
        trial = intake.start_trial(member.user, problem, upload_from(request), cases, own_input)
    except InputError as refusal:
        status = 429 if isinstance(refusal, intake.TooMany) else 400
        return render(request, _trial_template(request), {"error": str(refusal)}, status=status)
    if request.htmx:  # type: ignore[attr-defined]
        return render(request, _trial_template(request), {"trial": trial})
    return redirect(member.course.url("trial", trial.pk))


@course_page(Role.STUDENT)
def trial_result(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    trial = get_object_or_404(member.user.trials, pk=pk, package__problem__course=member.course)
    context: dict[str, object] = {"trial": trial}
    if trial.data is not None and (document := trial_feedback(trial)):
        context["feedback"] = feedback_fragment(document)
        printed = {c.label: c.transcript for c in unpacked(trial.data).cases if c.transcript}
        streams = [(name, each.errors.decode()) for name, each in printed.items() if each.errors]
        context["streams"] = streams
        if trial.cases == Trial.Cases.OWN and (own := next(iter(printed.values()), None)):
            context |= {"output": own.output.decode(), "errors": own.errors.decode()}
            context["own"] = document.cases[0]
    return render(request, _trial_template(request), context)


def _trial_template(request: HttpRequest) -> str:
    alone = not request.htmx  # type: ignore[attr-defined]
    return "web/submissions/trial_page.html" if alone else "web/submissions/trial.html"
