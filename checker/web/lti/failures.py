"""Why a call to a platform failed. The cause is stored, and put into words when it is shown."""

from enum import StrEnum

from checker.errors import InputError
from sokol_i18n import _


class Cause(StrEnum):
    UNREACHABLE = "unreachable"
    CERTIFICATE = "certificate"
    DOWN = "down"
    KEYS_BLOCKED = "keys_blocked"
    UNKNOWN_TOOL = "unknown_tool"
    NOT_ALLOWED = "not_allowed"
    NOT_FOUND = "not_found"
    UNREADABLE = "unreadable"
    REFUSED = "refused"
    GRADE_LOCKED = "grade_locked"
    GRADE_OUTDATED = "grade_outdated"
    GRADE_REFUSED = "grade_refused"


class PlatformError(InputError):
    """`detail` is the status, with the platform's own reason if it gave one as data."""

    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(explain(cause, detail))
        self.cause, self.detail = cause, detail

    @property
    def is_outage(self) -> bool:
        """Whether the next call is likely to fail too, whatever it is about."""
        return self.cause in (
            Cause.UNREACHABLE,
            Cause.CERTIFICATE,
            Cause.DOWN,
            Cause.KEYS_BLOCKED,
            Cause.UNKNOWN_TOOL,
        )


def explain(cause: str, detail: str) -> str:
    sentence = {
        Cause.UNREACHABLE: _(
            "The platform does not answer. Check that it is running, and that Sokol's server can "
            "reach it."
        ),
        Cause.CERTIFICATE: _(
            "Sokol's server does not trust the platform's certificate. Renew it, or name its "
            "authority's file in REQUESTS_CA_BUNDLE where Sokol runs."
        ),
        Cause.DOWN: _("The platform is down or busy. If this lasts, tell its administrator."),
        Cause.KEYS_BLOCKED: _(
            "Moodle could not fetch Sokol's keys. By default it blocks private addresses, and "
            "ports other than 80 and 443. Its administrator can allow Sokol's under “HTTP "
            "security”, in “cURL blocked hosts list” and “cURL allowed ports list”. Moodle's "
            "server must also trust Sokol's certificate."
        ),
        Cause.UNKNOWN_TOOL: _(
            "The platform does not accept Sokol's signature. Its administrator should check the "
            "tool's client ID, its keyset address, and both servers' clocks."
        ),
        Cause.NOT_ALLOWED: _(
            "The platform does not allow this. Its administrator should turn on the grade and "
            "roster services in the tool's settings."
        ),
        Cause.NOT_FOUND: _(
            "The platform has nothing at this address. If its course was deleted or has ended, "
            "disconnect it here."
        ),
        Cause.UNREADABLE: _(
            "The platform's answer is not in LTI's form. Check its addresses, and that no "
            "sign-in page stands before them."
        ),
        Cause.REFUSED: _("The platform refused the request. Its administrator's log says why."),
        Cause.GRADE_LOCKED: _(
            "Moodle did not save the grade, as happens when the grade or its column is locked. "
            "Unlock it in Moodle's gradebook."
        ),
        Cause.GRADE_OUTDATED: _(
            "The platform has a grade with a later time. If this lasts, check both servers' clocks."
        ),
        Cause.GRADE_REFUSED: _(
            "The platform refused the grade. Check that this person is a student there, and that "
            "the activity is published."
        ),
    }[Cause(cause)]
    return f"{sentence} ({detail})" if detail else sentence
