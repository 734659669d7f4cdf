"""The editor on a problem's page: what it starts with, its draft, and the program that it sends."""

from dataclasses import dataclass

from django.http import HttpRequest

from checker.package.programs import templates
from checker.submission.text import as_text
from checker.web.models import Draft, Problem, Trial, User
from checker.web.problems.package_store import problem_of
from checker.web.submissions.intake import Sent
from sandbox.languages import Language, is_source, language_named, language_of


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
        sources = [data for name, data in files.items() if is_source(name, language)]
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


def upload_from(request: HttpRequest) -> Sent:
    """A chosen file comes before the editor's text."""
    if file := request.FILES.get("file"):
        return Sent(file.name or "", file.read())
    source, language = _typed(request).encode(), language_named(request.POST.get("language", ""))
    if not language:
        return Sent("main" + request.POST.get("extension", ""), source)
    # The usual language of an extension goes unnamed, so that a `#!` line can choose another.
    usual = language_of(language.main_file) is language
    return Sent(language.main_file, source, "" if usual else language.code)


def _typed(request: HttpRequest) -> str:
    return request.POST.get("code", "").replace("\r\n", "\n")
