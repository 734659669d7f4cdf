"""The API that `sokol submit` speaks. Its schema is at /api/openapi.json."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from ninja import File, Form, NinjaAPI, Status, UploadedFile
from ninja.errors import AuthenticationError, HttpError
from ninja.security import HttpBearer

from checker.errors import InputError
from checker.package.catalogue import spelling
from checker.report.escape import visible
from checker.web.accounts.links import token_owner
from checker.web.api.gradebook import gradebook_view
from checker.web.api.schemas import CourseView, GradebookView, ProblemView, Refusal, SubmissionView
from checker.web.courses.access import find_submission, memberships, problems_for, visitor
from checker.web.grades.gradebook import standings
from checker.web.models import Membership, Problem, User
from checker.web.pages.middleware import arrival
from checker.web.submissions import intake
from checker.web.submissions.feedback import view_of
from sokol_i18n import _, in_language
from sokol_i18n import language as reader_language


class Token(HttpBearer):  # its name is a key of openapi.json
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := token_owner(token):
            request.user = user
        return user


# The interactive docs are off, since they load from a CDN.
api = NinjaAPI(title="Sokol", version="1", auth=Token(), docs_url=None)


@api.exception_handler(InputError)
def refuse(request: HttpRequest, error: InputError) -> HttpResponse:
    response = api.create_response(request, {"detail": str(error)}, status=400)
    if isinstance(error, intake.TooMany):
        response.status_code = 429
        response["Retry-After"] = error.retry_after_s
    return response


@api.exception_handler(AuthenticationError)
def unknown_token(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    detail = _("The server does not know this token. Make a new one on its Account page.")
    return api.create_response(request, {"detail": detail}, status=401)


@api.get("/courses", response={200: list[CourseView], 401: Refusal}, operation_id="courses")
def courses(request: HttpRequest) -> list[CourseView]:
    """Your courses, the newest first."""
    return [
        CourseView(
            name=member.course.slug,
            title=member.course.title,
            role=member.role,
            time_zone=member.course.time_zone,
            archived=bool(member.course.archived),
        )
        for member in memberships(visitor(request))
    ]


@api.get(
    "/courses/{course}/gradebook",
    response={200: GradebookView, frozenset({401, 403, 404}): Refusal},
    operation_id="gradebook",
)
def gradebook(request: HttpRequest, course: str, group: str = "") -> GradebookView:
    """For instructors, and for assistants as far as their groups go."""
    [member] = _members(request, course)
    if not member.is_staff:
        raise HttpError(403, _("Only the course's staff can read its gradebook."))
    return gradebook_view(member, visible(group))


@api.get(
    "/problems",
    response={200: list[ProblemView], frozenset({401, 404}): Refusal},
    operation_id="checker_web_api_problems",
)
def problems(request: HttpRequest, course: str = "") -> list[ProblemView]:
    """The problems that are set, with your deadline and points."""
    return [
        ProblemView(
            name=row.task.problem.name,
            course=member.course.slug,
            title=row.task.problem.title(),
            extensions=row.task.problem.live.extensions,
            deadline=row.deadline,
            points=row.grade.points if row.grade else None,
            basis=row.grade.basis if row.grade else None,
        )
        for member in _members(request, course)
        for row in standings(member.user, [p.task for p in problems_for(member).exclude(task=None)])
        if row.task.problem.live
    ]


@api.post(
    "/problems/{name}/submissions",
    response={201: SubmissionView, frozenset({400, 401, 404, 413, 429}): Refusal},
    operation_id="checker_web_api_submit",
)
def submit(
    request: HttpRequest,
    name: str,
    file: File[UploadedFile],
    key: Form[str] = "",
    course: Form[str] = "",
    language: Form[str] = "",
) -> Status[SubmissionView]:
    """Submit a source file, a notebook or a zip. With the same `key`, it is stored only once."""
    member, problem = _find_problem(_members(request, course), spelling(name))
    upload = intake.Sent(file.name or "", file.read(), language)
    stored = intake.submit(member.user, problem, upload, key, arrival(request))
    return Status(201, view_of(stored, member))


@api.get(
    "/submissions/{int:id}",
    response={200: SubmissionView, frozenset({401, 404}): Refusal},
    operation_id="checker_web_api_submission",
)
def submission(request: HttpRequest, id: int, language: str = "") -> SubmissionView:
    """A submission's progress or result. Ask until `state` is `done`."""
    try:
        member, found = find_submission(visitor(request), id)
    except (Http404, OverflowError):
        raise HttpError(404, _("You have no such submission.")) from None
    with in_language(language[:20] or reader_language()):
        return view_of(found, member)


def _members(request: HttpRequest, course: str) -> list[Membership]:
    """The visitor's place in the named course, or else in each one that is not archived."""
    own = list(memberships(visitor(request)))
    if not course:
        return [member for member in own if not member.course.archived]
    if named := [member for member in own if member.course.slug == course.lower()]:
        return named
    names = ", ".join(member.course.slug for member in own)
    raise HttpError(404, _("You are in no such course. Yours are: {names}.").format(names=names))


def _find_problem(members: list[Membership], name: str) -> tuple[Membership, Problem]:
    offered = [(member, problem) for member in members for problem in problems_for(member)]
    found = [(member, problem) for member, problem in offered if problem.name == name]
    if len(found) > 1:
        message = _("Several of your courses have {problem}: {names}. Choose one with --course.")
        names = ", ".join(member.course.slug for member, _problem in found)
        raise InputError(message.format(problem=name, names=names))
    if not found:
        names = ", ".join(sorted({problem.name for _member, problem in offered})) or "—"
        message = _("No such problem is open on this server. Open: {names}.")
        raise HttpError(404, message.format(names=names))
    return found[0]


def api_urls() -> tuple[Any, str, str]:
    """The API checks tokens itself, so it is exempt from the site's sign-in."""
    patterns, app, namespace = api.urls
    for pattern in patterns:
        login_not_required(pattern.callback)  # type: ignore[type-var]
    return patterns, app, namespace
