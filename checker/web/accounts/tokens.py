"""Tokens for the API."""

import hashlib
import secrets

from checker.web.models import User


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
