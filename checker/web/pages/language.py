"""The language of a page: the one last chosen with `?lang=`, or else the browser's."""

import re

from django.http import HttpRequest, HttpResponse
from django.utils import translation

from checker.web.pages.guards import Handler
from sokol_i18n import LANGUAGES, in_language

COOKIE, COOKIE_AGE_S = "sokol_language", 365 * 24 * 3600
NAMES = {"en": "English", "ru": "Русский", "kk": "Қазақша"}


def wanted_language(request: HttpRequest) -> str:
    """It may be one that Sokol does not speak but a statement is written in."""
    browser = request.headers.get("Accept-Language", "")[:2]
    return _chosen(request) or request.COOKIES.get(COOKIE) or browser


def reader_language(handler: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        code = wanted_language(request)
        if code not in LANGUAGES:
            code = translation.get_language_from_request(request)
        with in_language(code), translation.override(code):
            response = handler(request)
        if chosen := _chosen(request):
            response.set_cookie(COOKIE, chosen, COOKIE_AGE_S, samesite="Lax")
        return response

    return handle


def _chosen(request: HttpRequest) -> str:
    given = request.GET.get("lang", "")
    return given if re.fullmatch(r"[a-z]{2,3}(-[A-Za-z]{2,4})?", given) else ""
