"""Registering a platform: by one address, which is LTI's dynamic registration, or by hand.

A platform's administrator opens the address inside the platform, where nobody is signed in here.
So the address itself is the permission. Only someone whom the operator invited can make one.
"""

import secrets
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.db import transaction
from django.db.models import QuerySet
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy
from lti_tool.models import Key, LtiRegistration

from checker.errors import InputError
from checker.web.lti.failures import Cause, PlatformError
from checker.web.lti.messages import GROUP_VARIABLES, TOOL, PlatformSettings, Registered
from checker.web.lti.models import RegistrationLink
from checker.web.lti.services import (
    READ_COLUMNS,
    READ_GRADES,
    READ_ROSTER,
    SEND_GRADES,
    Http,
    access_token,
    read,
)
from checker.web.models import User
from sokol_i18n import _

LINK_LIFE = timedelta(days=7)
MOODLE_PATHS = {
    "auth_url": "/mod/lti/auth.php",
    "token_url": "/mod/lti/token.php",
    "keyset_url": "/mod/lti/certs.php",
}
# Where a platform may offer "choose an assignment": in a course's content, or Canvas's assignments.
PLACEMENTS = ("ContentArea", "https://canvas.instructure.com/lti/assignment_selection")


def _address(label: Any, required: bool = False) -> forms.URLField:
    return forms.URLField(label=label, max_length=200, required=required, assume_scheme="https")


class PlatformForm(forms.Form):
    """Its fields have the names that Moodle shows under "Tool configuration details"."""

    issuer = _address(gettext_lazy("Platform ID"), required=True)
    client_id = forms.CharField(label=gettext_lazy("Client ID"), max_length=255)
    deployment_id = forms.CharField(label=gettext_lazy("Deployment ID"), max_length=255)
    keyset_url = _address(gettext_lazy("Public keyset URL"))
    token_url = _address(gettext_lazy("Access token URL"))
    auth_url = _address(gettext_lazy("Authentication request URL"))

    def save(self) -> None:
        given = self.cleaned_data
        issuer = given["issuer"]
        if not given["auth_url"]:
            issuer = issuer.rstrip("/")  # as Moodle writes it
        addresses = {name: given[name] or issuer + path for name, path in MOODLE_PATHS.items()}
        _store(issuer, given["client_id"], given["deployment_id"], addresses)


def new_link(maker: User) -> None:
    """It cancels the maker's earlier one."""
    fresh = {"token": secrets.token_urlsafe(24), "expires": timezone.now() + LINK_LIFE}
    RegistrationLink.objects.update_or_create(maker=maker, defaults=fresh)


def live_links() -> QuerySet[RegistrationLink]:
    makers = User.objects.filter(is_staff=True, is_active=True)
    return RegistrationLink.objects.filter(maker__in=makers, expires__gt=timezone.now())


def register(link: str, settings_url: str, platform_token: str, origin: str) -> LtiRegistration:
    """Reads the platform's settings, gives it ours, and spends the link."""
    same = live_links().filter(token=link)
    spent = _("This address has been used or has expired. Ask for a new one.")
    if not same.exists():
        raise InputError(spent)
    if not settings_url.startswith(("https://", f"{urlsplit(origin).scheme}://")):
        raise InputError(
            _("Give this address to the platform's page for adding a tool, which must use HTTPS.")
        )
    headers = {"Authorization": f"Bearer {platform_token}"} if platform_token else {}
    with Http() as http:
        answer = http.get(settings_url, headers=headers, allow_redirects=False)
        settings = read(answer, PlatformSettings)
        # Or one site could pass for another that is registered, and sign that one's people in.
        if not settings_url.startswith(settings.issuer.rstrip("/") + "/"):
            words = _("The platform calls itself {issuer}, but its settings are on another site.")
            raise InputError(words.format(issuer=settings.issuer))
        ours = _our_settings(origin, settings)
        given = read(http.post(settings.registration_url, json=ours, headers=headers), Registered)
    addresses = settings.model_dump(include={*MOODLE_PATHS, "audience"})
    with transaction.atomic():
        if not same.delete()[0]:
            raise InputError(spent)
        return _store(settings.issuer, given.client_id, given.deployment_id, addresses)


def blocked_keys(platform: LtiRegistration) -> PlatformError | None:
    """Asked at once, while the administrator who can mend it is still there."""
    try:
        with Http() as http:
            access_token(platform, [SEND_GRADES], http)
    except PlatformError as error:
        # Any other refusal may only mean that the tool is not switched on yet.
        return error if error.cause is Cause.KEYS_BLOCKED else None
    return None


def _our_settings(origin: str, platform: PlatformSettings) -> dict[str, Any]:
    launch, choose = origin + reverse("lti-launch"), origin + reverse("lti-choose")
    scopes = (READ_ROSTER, READ_COLUMNS, READ_GRADES, SEND_GRADES)
    choosing = {
        "type": "LtiDeepLinkingRequest",
        "target_link_uri": choose,
        "label": "Sokol",
        "placements": [each for each in PLACEMENTS if each in platform.placements],
    }
    return {
        "application_type": "web",
        "client_name": "Sokol",
        "logo_uri": origin + static("web/icon.svg"),
        "grant_types": ["client_credentials", "implicit"],
        "response_types": ["id_token"],
        "token_endpoint_auth_method": "private_key_jwt",
        "initiate_login_uri": origin + reverse("lti-login"),
        "redirect_uris": [launch, choose],
        "jwks_uri": origin + reverse("lti-keys"),
        "scope": " ".join(scopes),
        TOOL: {
            "domain": urlsplit(origin).netloc,
            "target_link_uri": launch,
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "custom_parameters": GROUP_VARIABLES,
            "messages": [choosing],
        },
    }


def _store(issuer: str, client: str, deployment: str, addresses: dict[str, str]) -> LtiRegistration:
    """Registering a platform again changes its addresses, or adds a deployment."""
    with transaction.atomic():
        if not Key.objects.active().exists():
            Key.objects.generate()
        platform, _created = LtiRegistration.objects.update_or_create(
            issuer=issuer,
            client_id=client,
            defaults={"name": issuer, "is_active": True, **addresses},
        )
        if deployment:
            platform.deployments.update_or_create(
                deployment_id=deployment, defaults={"is_active": True}
            )
    return platform
