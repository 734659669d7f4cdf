"""Pages that say why a request was not done."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from checker.web.operation.outages import outage_of
from sokol_i18n import _, language


def refusal_page(request: HttpRequest, text: str, status: int = 400) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return JsonResponse({"detail": text}, status=status)
    context = {"title": _("That cannot be done"), "text": text}
    return render(request, "web/error.html", context, status=status)


def server_error(request: HttpRequest) -> HttpResponse:
    """It asks the database nothing, since that may be what failed."""
    outage = outage_of(sys.exception())
    text = outage or _(
        "The cause is in its log. Try again in a minute. A submission that is in your history is "
        "safe."
    )
    status = 503 if outage else 500
    if request.path_info.startswith("/api/"):
        return JsonResponse({"detail": text}, status=status)
    context = {"title": _("The server failed"), "text": text, "page_language": language()}
    return HttpResponse(render_to_string("web/error.html", context), status=status)
