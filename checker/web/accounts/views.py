"""Signing in, whom failed attempts count against, and the pages of an account."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.contrib.auth import views as auth
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse_lazy

from checker.web.accounts.links import LinkChecker, new_token
from checker.web.config import current
from checker.web.courses.access import visitor
from checker.web.models import User
from sokol_i18n import _

COOKIE, COOKIE_AGE_S = "sokol_browser", 365 * 24 * 3600


def attempted_login(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """A login, however it is spelled.

    A browser in which its owner has signed in before has a count of its own. So a stranger cannot
    lock the owner out, even behind a proxy that gives everyone one address.
    """
    login = User.normalize_username((credentials or request.POST).get("username") or "")
    known = request.get_signed_cookie(COOKIE, None, salt=login) == "known"
    return f"{login} (own browser)" if known else login


def _remember_browser(request: HttpRequest, response: HttpResponseBase) -> None:
    response.set_signed_cookie(
        COOKIE,
        "known",
        salt=request.user.get_username(),
        max_age=COOKIE_AGE_S,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )


class SignIn(auth.LoginView):
    template_name = "web/accounts/sign_in.html"

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        _remember_browser(self.request, response)
        return response


class Welcome(auth.PasswordResetConfirmView):
    template_name = "web/accounts/welcome.html"
    token_generator = LinkChecker()
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"
    success_url = reverse_lazy("home")

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        _remember_browser(self.request, response)
        return response


class ChangePassword(auth.PasswordChangeView):
    template_name = "web/accounts/password.html"
    success_url = reverse_lazy("account")

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, _("Your password is changed."))
        return super().form_valid(form)


def account(request: HttpRequest) -> HttpResponse:
    token = new_token(visitor(request)) if request.method == "POST" else None
    return render(request, "web/accounts/account.html", {"token": token, "origin": origin(request)})


def origin(request: HttpRequest) -> str:
    return current().url or f"{request.scheme}://{request.get_host()}"
