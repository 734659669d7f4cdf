"""Registering a platform."""

from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy
from lti_tool.models import Key, LtiRegistration

MOODLE_PATHS = {
    "auth_url": "/mod/lti/auth.php",
    "token_url": "/mod/lti/token.php",
    "keyset_url": "/mod/lti/certs.php",
}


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
        """Registering a platform again changes its addresses, or adds a deployment."""
        given = self.cleaned_data
        issuer = given["issuer"]
        if not given["auth_url"]:
            issuer = issuer.rstrip("/")  # as Moodle writes it
        addresses = {name: given[name] or issuer + path for name, path in MOODLE_PATHS.items()}
        with transaction.atomic():
            if not Key.objects.active().exists():
                Key.objects.generate()
            platform, _created = LtiRegistration.objects.update_or_create(
                issuer=issuer,
                client_id=given["client_id"],
                defaults={"name": issuer, "is_active": True, **addresses},
            )
            platform.deployments.update_or_create(
                deployment_id=given["deployment_id"], defaults={"is_active": True}
            )
