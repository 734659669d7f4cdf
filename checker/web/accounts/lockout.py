"""Whom failed sign-ins count against."""

from collections.abc import Mapping

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from checker.web.models import User

COOKIE, COOKIE_AGE_S = "sokol_browser", 365 * 24 * 3600


def attempted_login(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """A login, however it is spelled.

    A browser in which its owner has signed in before has a count of its own. So a stranger cannot
    lock the owner out, even behind a proxy that gives everyone one address.
    """
    login = User.normalize_username((credentials or request.POST).get("username") or "")
    known = request.get_signed_cookie(COOKIE, None, salt=login) == "known"
    return f"{login} (own browser)" if known else login


def remember_browser(request: HttpRequest, response: HttpResponseBase) -> None:
    response.set_signed_cookie(
        COOKIE,
        "known",
        salt=request.user.get_username(),
        max_age=COOKIE_AGE_S,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
