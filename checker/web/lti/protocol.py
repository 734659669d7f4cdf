"""The two steps of a launch, and calls to a platform's services."""

from datetime import timedelta
from typing import Any

import requests
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from lti_tool.utils import DjangoToolConfig
from pydantic import ValidationError
from pylti1p3.contrib.django.message_launch import DjangoMessageLaunch
from pylti1p3.contrib.django.oidc_login import DjangoOIDCLogin
from pylti1p3.exception import LtiException, LtiServiceException, OIDCException
from pylti1p3.service_connector import ServiceConnector

from checker.errors import InputError
from checker.web.lti.messages import Launch, read_launch
from checker.web.lti.models import Connection, Nonce
from sokol_i18n import _

LAUNCH_LIFE = timedelta(minutes=5)
TIMEOUT_S = 10
# The library lets the last four through when a platform's message has the wrong shape.
FAILURES = (LtiException, OSError, ValueError, LookupError, TypeError, AttributeError)


class _Http(requests.Session):
    def request(self, *args: Any, **options: Any) -> requests.Response:
        options["timeout"] = TIMEOUT_S
        return super().request(*args, **options)


class _OneUseNonces:
    """In place of the library's session service, which accepts one launch many times."""

    def __init__(self, needs_cookie: bool = True) -> None:
        self._needs_cookie = needs_cookie

    def save_nonce(self, nonce: str) -> None:
        Nonce.objects.filter(created__lt=timezone.now() - LAUNCH_LIFE).delete()
        Nonce.objects.create(value=nonce)

    def check_nonce(self, nonce: str) -> bool:
        fresh = Nonce.objects.filter(value=nonce, created__gte=timezone.now() - LAUNCH_LIFE)
        return fresh.delete()[0] == 1

    def check_state_is_valid(self, state: str, token_hash: str) -> bool:
        """False makes the library look for the cookie that it set when the launch began."""
        return not self._needs_cookie

    def save_launch_data(self, *ignored: object) -> None:
        """Nothing of a finished launch is kept."""

    set_state_valid = save_launch_data


def begin_launch(request: HttpRequest, finish_url: str) -> HttpResponse:
    """Sends the browser back to the platform, which then posts the launch to `finish_url`."""
    login = DjangoOIDCLogin(request, DjangoToolConfig(), _OneUseNonces())
    try:
        response: HttpResponse = login.redirect(finish_url)
    except (OIDCException, ValueError):
        raise InputError(
            _("This platform is not registered here. Check its address and client ID.")
        ) from None
    return response


def finish_launch(request: HttpRequest, needs_cookie: bool) -> tuple[Launch, DjangoMessageLaunch]:
    """Refuses a launch that is forged, replayed, expired, or begun in another browser."""
    config = DjangoToolConfig()
    message = DjangoMessageLaunch(
        request, config, _OneUseNonces(needs_cookie), requests_session=_Http()
    )
    # The library compares the audience itself. A platform's clock may be a little ahead of ours.
    checks: dict[str, Any] = {"verify_aud": False, "verify_iat": False, "require": ["exp", "sub"]}
    try:
        claims = dict(message.set_jwt_verify_options(checks).validate().get_launch_data())
        launch = read_launch(config.registration.pk, claims)
    except ValidationError:
        raise InputError(_("The platform did not say who you are, or in which course.")) from None
    except FAILURES as error:
        words = _("The launch was refused ({cause}). Open the activity again from your course.")
        raise InputError(words.format(cause=str(error)[:100])) from None
    if not config.deployment.is_active:
        words = _("The deployment ID {id} is not the one that is registered here.")
        raise InputError(words.format(id=config.deployment.deployment_id))
    return launch, message


def connector(connection: Connection) -> ServiceConnector:
    return ServiceConnector(connection.platform.to_registration(), _Http())


def cause_of(error: Exception) -> str:
    """The platform's own answer, or the network's error."""
    if isinstance(error, LtiServiceException):
        answer = error.response
        return f"HTTP {answer.status_code} {answer.reason}: {answer.text[:200]}".strip(": ")
    return f"{type(error).__name__}: {error}"[:300]
