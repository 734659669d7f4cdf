"""Values that every template has."""

from django.http import HttpRequest

from checker.web.pages.language import NAMES
from sokol_i18n import LANGUAGES, language


def course(request: HttpRequest) -> dict[str, object]:
    member = getattr(request, "member", None)
    return {
        "member": member,
        "course": member and member.course,
        "page_language": language(),
        "page_languages": [(code, NAMES[code]) for code in LANGUAGES],
    }
