"""Signing in, passwords and tokens."""

from django.contrib.auth import views as auth
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse_lazy

from checker.web.access import visitor
from checker.web.accounts import new_token
from checker.web.config import current


class SignIn(auth.LoginView):
    template_name = "web/sign_in.html"


class Welcome(auth.PasswordResetConfirmView):
    template_name = "web/welcome.html"
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"
    success_url = reverse_lazy("home")


class ChangePassword(SuccessMessageMixin, auth.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "web/password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed."


def account(request: HttpRequest) -> HttpResponse:
    token = new_token(visitor(request)) if request.method == "POST" else None
    return render(request, "web/account.html", {"token": token, "origin": origin(request)})


def origin(request: HttpRequest) -> str:
    return current().url or f"{request.scheme}://{request.get_host()}"
