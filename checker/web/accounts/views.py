"""Signing in, passwords and tokens."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import views as auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse_lazy

from checker.web.accounts.lockout import remember_browser
from checker.web.accounts.tokens import new_token
from checker.web.config import current
from checker.web.courses.access import visitor
from sokol_i18n import _


class SignIn(auth.LoginView):
    template_name = "web/accounts/sign_in.html"

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        remember_browser(self.request, response)
        return response


class Welcome(auth.PasswordResetConfirmView):
    template_name = "web/accounts/welcome.html"
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"
    success_url = reverse_lazy("home")

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        remember_browser(self.request, response)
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
