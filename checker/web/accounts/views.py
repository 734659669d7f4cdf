"""Signing in, whom failed attempts count against, and the pages of an account."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator

from checker.web.accounts.links import LinkChecker, new_token, note_link_used, place_to_confirm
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


def _signed_in(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    response.set_signed_cookie(
        COOKIE,
        "known",
        salt=request.user.get_username(),
        max_age=COOKIE_AGE_S,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    for member in visitor(request).memberships.filter(active=True, needs_link=True):
        words = _("To open “{course}”, sign in once at a link from its instructor.")
        messages.warning(request, words.format(course=member.course))
    return response


class SignIn(auth.LoginView):
    template_name = "web/accounts/sign_in.html"

    def form_valid(self, form: Any) -> HttpResponse:
        return _signed_in(self.request, super().form_valid(form))


@method_decorator(login_not_required, name="dispatch")
class Confirm(SignIn):
    """It asks for the password even of someone who is signed in, as a launch needs none."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not (place := place_to_confirm(kwargs["token"])):
            return render(request, "web/accounts/welcome.html")
        self.place, self.extra_context = place, {"place": place}
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        if form.get_user() != self.place.user:
            form.add_error(None, _("This link is for another account."))
            return self.form_invalid(form)
        self.place.needs_link = False
        self.place.save(update_fields=["needs_link"])
        self.next_page = self.place.course.url()
        return super().form_valid(form)


class Welcome(auth.PasswordResetConfirmView):
    template_name = "web/accounts/welcome.html"
    token_generator = LinkChecker()
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"
    success_url = reverse_lazy("home")

    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        note_link_used(form.user, self.request.session[auth.INTERNAL_RESET_SESSION_TOKEN])
        form.user.token_sha256 = ""  # whoever had the old password could have made it
        return _signed_in(self.request, super().form_valid(form))


class ChangePassword(auth.PasswordChangeView):
    template_name = "web/accounts/password.html"
    success_url = reverse_lazy("account")

    def get_form_class(self) -> type[Any]:
        """Someone who came from a platform may have none yet."""
        return (
            PasswordChangeForm if visitor(self.request).has_usable_password() else SetPasswordForm
        )

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, _("Your password is changed."))
        form.user.token_sha256 = ""
        return super().form_valid(form)


def account(request: HttpRequest) -> HttpResponse:
    token = new_token(visitor(request)) if request.method == "POST" else None
    return render(request, "web/accounts/account.html", {"token": token, "origin": origin(request)})


def origin(request: HttpRequest) -> str:
    return current().url or f"{request.scheme}://{request.get_host()}"
