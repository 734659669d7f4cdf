"""Middleware that holds for every route, so that no view can forget it."""

import re
from collections.abc import Callable
from datetime import UTC, datetime

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django_htmx.http import HttpResponseClientRefresh

from checker.web import limits
from checker.web.pages.responses import refusal_page
from sokol_i18n import LANGUAGES, _, in_language

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
ARRIVED = "sokol.arrived"  # in the WSGI environment: when the request's last byte came
LANGUAGE_COOKIE, COOKIE_AGE_S = "sokol_language", 365 * 24 * 3600
LANGUAGE_NAMES = {"en": "English", "ru": "Русский", "kk": "Қазақша"}


def protective_headers(handler: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        response = handler(request)
        if response.status_code == 302 and "HX-Request" in request.headers:
            return HttpResponseClientRefresh()  # or a live panel would fill with the sign-in page
        response.setdefault("Content-Security-Policy", POLICY)
        response.setdefault("Cache-Control", "private, no-store")
        return response

    return handle


def body_limit(path: str) -> int:
    """For someone who is signed in."""
    if path.endswith("/teach/problems/"):
        return limits.PACKAGE_BYTES
    takes_a_program = re.search(r"/problems/[^/]+/(trials|submissions)?$", path)
    return limits.PROGRAM_BYTES if takes_a_program else limits.REQUEST_BYTES


def bounded_body(handler: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        limit = body_limit(request.path_info)
        if int(request.META.get("CONTENT_LENGTH") or 0) <= limit:
            return handler(request)
        message = _("The upload is over {limit} MiB. Check that it is the right file.")
        return refusal_page(request, message.format(limit=limit // limits.MIB), 413)

    return handle


def arrival(request: HttpRequest) -> datetime:
    """However long the request then waited for a thread."""
    stamp = request.META.get(ARRIVED)
    return datetime.fromtimestamp(stamp, UTC) if stamp else timezone.now()


def wanted_language(request: HttpRequest) -> str:
    """The one last chosen with `?lang=`, or else the browser's.

    It may be one that Sokol does not speak but a statement is written in.
    """
    browser = request.headers.get("Accept-Language", "")[:2]
    return _chosen_language(request) or request.COOKIES.get(LANGUAGE_COOKIE) or browser


def reader_language(handler: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        code = wanted_language(request)
        if code not in LANGUAGES:
            code = translation.get_language_from_request(request)
        with in_language(code), translation.override(code):
            response = handler(request)
        if chosen := _chosen_language(request):
            response.set_cookie(LANGUAGE_COOKIE, chosen, COOKIE_AGE_S, samesite="Lax")
        return response

    return handle


def _chosen_language(request: HttpRequest) -> str:
    given = request.GET.get("lang", "")
    return given if re.fullmatch(r"[a-z]{2,3}(-[A-Za-z]{2,4})?", given) else ""
