"""The API that `sokol submit` speaks. Its schema is at /api/openapi.json."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from ninja import File, Form, NinjaAPI, Status, UploadedFile
from ninja.errors import AuthenticationError, HttpError
from ninja.security import HttpBearer

from checker.errors import InputError
from checker.package.catalogue import spelling
from checker.web import intake
from checker.web.access import problems_for, submissions_for, visitor
from checker.web.accounts import token_owner
from checker.web.feedback import view_of
from checker.web.grades import standing
from checker.web.models import User
from checker.web.schemas import ProblemView, Refusal, SubmissionView


class Token(HttpBearer):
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
    detail = "The server does not know this token. Make a new one on its Account page."
    return api.create_response(request, {"detail": detail}, status=401)


@api.get("/problems", response={200: list[ProblemView], 401: Refusal})
def problems(request: HttpRequest) -> list[ProblemView]:
    """The problems that are set, with your deadline and points."""
    user = visitor(request)
    return [
        ProblemView(
            name=row.task.problem.name,
            title=row.task.problem.title(),
            extensions=row.task.problem.live.extensions,
            deadline=row.deadline,
            points=row.grade.points if row.grade else None,
        )
        for row in standing(user, [p.task for p in problems_for(user).exclude(task=None)])
        if row.task.problem.live
    ]


@api.post(
    "/problems/{name}/submissions",
    response={201: SubmissionView, frozenset({400, 401, 404, 413, 429}): Refusal},
)
def submit(
    request: HttpRequest, name: str, file: File[UploadedFile], key: Form[str] = ""
) -> Status[SubmissionView]:
    """Submit one source file. Sent again with the same `key`, it is not stored a second time."""
    user = visitor(request)
    problem = problems_for(user).filter(name=spelling(name)).first()
    if problem is None:
        names = ", ".join(problems_for(user).values_list("name", flat=True)) or "none yet"
        raise HttpError(404, f"No such problem is open on this server. Open: {names}.")
    stored = intake.submit(user, problem, file.name or "", file.read(), key)
    return Status(201, view_of(stored, user))


@api.get("/submissions/{int:id}", response={200: SubmissionView, frozenset({401, 404}): Refusal})
def submission(request: HttpRequest, id: int, language: str = "en") -> SubmissionView:
    """A submission's progress or result. Ask until `state` is `done`."""
    user = visitor(request)
    found = submissions_for(user).filter(pk=id).first()
    if found is None:
        raise HttpError(404, "You have no such submission.")
    return view_of(found, user, language)


def api_urls() -> tuple[Any, str, str]:
    """The API checks tokens itself, so it is exempt from the site's sign-in."""
    patterns, app, namespace = api.urls
    for pattern in patterns:
        login_not_required(pattern.callback)  # type: ignore[type-var]
    return patterns, app, namespace
