"""How people get in: one-time links in place of issued passwords, and tokens for the API."""

import hashlib
import secrets
from collections.abc import Mapping

from django.contrib.auth.hashers import make_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from checker.errors import InputError
from checker.web.models import User

FIRST_INSTRUCTOR = "instructor"


def invitation(user: User, origin: str) -> str:
    """A link at which the user chooses a password. Using it, or signing in, spends it."""
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return origin + reverse("welcome", args=[uid, default_token_generator.make_token(user)])


def instructor(login: str) -> User:
    """The instructor with this login, who is created if nobody has it."""
    login = User.normalize_username(login)
    user = User.objects.filter(username=login).first()
    if user is None:
        user = User(username=login, is_staff=True, password=make_password(None))
        try:
            user.full_clean()
        except ValidationError as error:
            raise InputError(" ".join(error.messages)) from None
        user.save()
    elif not (user.is_staff and user.is_active):
        raise InputError(f"{login} belongs to a student or a closed account. Choose another login.")
    return user


def first_instructor() -> User | None:
    """Whom to invite, while no instructor can sign in."""
    staff = list(User.objects.filter(is_staff=True, is_active=True).order_by("id"))
    if any(user.has_usable_password() for user in staff):
        return None
    return staff[0] if staff else instructor(FIRST_INSTRUCTOR)


def new_token(user: User) -> str:
    """Replace the user's token. Only its hash is kept."""
    token = "sokol_" + secrets.token_urlsafe(32)
    user.token_sha256 = _digest(token)
    user.save(update_fields=["token_sha256"])
    return token


def token_owner(token: str) -> User | None:
    return User.objects.filter(token_sha256=_digest(token), is_active=True).first()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def attempted_login(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """Failed attempts count against a login however it is spelled."""
    return User.normalize_username((credentials or request.POST).get("username") or "")
