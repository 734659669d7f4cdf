"""The two steps of a launch."""

from datetime import timedelta
from typing import Any

import jwt
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from lti_tool.utils import DjangoToolConfig
from pydantic import ValidationError
from pylti1p3.contrib.django.message_launch import DjangoMessageLaunch
from pylti1p3.contrib.django.oidc_login import DjangoOIDCLogin
from pylti1p3.exception import LtiException, OIDCException

from checker.errors import InputError
from checker.web.lti.messages import Launch, read_launch
from checker.web.lti.models import Nonce
from checker.web.lti.services import Http, read
from sokol_i18n import _

LAUNCH_LIFE = timedelta(minutes=5)
CLOCK_ALLOWANCE = timedelta(minutes=1)  # by which a platform's clock may differ from ours
# The library lets the last four through when a launch has the wrong shape.
REFUSALS = (LtiException, jwt.PyJWTError, ValueError, LookupError, TypeError, AttributeError)


class _MessageLaunch(DjangoMessageLaunch):
    """The library's own allows nothing for clocks, and quotes a keyset's error page."""

    def fetch_public_key(self, key_set_url: str) -> Any:
        with Http() as http:
            return read(http.get(key_set_url), dict)

    def validate_jwt_signature(self) -> "_MessageLaunch":
        key, algorithm = self.get_public_key()
        # The library compares the audience itself.
        checks: Any = {"verify_aud": False, "verify_iat": False, "require": ["exp", "sub"]}
        jwt.decode(self._get_id_token(), key, [algorithm], checks, leeway=CLOCK_ALLOWANCE)
        return self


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
    message = _MessageLaunch(request, config, _OneUseNonces(needs_cookie))  # type: ignore[no-untyped-call]
    try:
        claims = dict(message.validate().get_launch_data())
        launch = read_launch(config.registration.pk, claims)
    except ValidationError:
        raise InputError(_("The platform did not say who you are, or in which course.")) from None
    except REFUSALS as error:
        words = _("The launch was refused ({cause}). Open the activity again from your course.")
        raise InputError(words.format(cause=str(error)[:100])) from None
    # Canvas names no deployment when it registers a tool: it makes one for each installation.
    if not config.deployment.is_active and config.registration.deployments.active().exists():
        words = _("The deployment ID {id} is not the one that is registered here.")
        raise InputError(words.format(id=config.deployment.deployment_id))
    return launch, message
