"""Responses that any view may give: somebody's file, a refusal, or a failure."""

import io
import sys
from collections.abc import Iterable, Sequence

from django.http import FileResponse, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme

from checker.course.spreadsheet import Cell, spreadsheet
from checker.web.operation.outages import outage_of
from sokol_i18n import _, language


def file_response(name: str, data: bytes | memoryview, *, inline: bool = False) -> FileResponse:
    """Whatever the file holds, it cannot act as a page of this site."""
    response = FileResponse(io.BytesIO(data), filename=name, as_attachment=not inline)
    response["Content-Security-Policy"] = (
        "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'"
    )
    return response


def csv_response(
    request: HttpRequest, name: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]
) -> FileResponse:
    return file_response(name, spreadsheet(header, rows, semicolons="semicolons" in request.GET))


def back_or(request: HttpRequest, usual: str, anchor: str = "") -> HttpResponse:
    """For a form that several pages have: to the one that it names in `next`, on this site."""
    named = request.POST.get("next", "")
    is_safe = named.startswith("/") and named.isprintable()
    is_safe = is_safe and url_has_allowed_host_and_scheme(named, allowed_hosts=None)
    return redirect((named if is_safe else usual) + anchor)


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
