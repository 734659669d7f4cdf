"""Middleware that holds for every route, so that no view can forget it."""

from collections.abc import Callable

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh

from checker.web import limits

Handler = Callable[[HttpRequest], HttpResponse]

INSTRUCTORS_PATHS = ("/teach/", "/admin/")
POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def protective_headers(handler: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        response = handler(request)
        if response.status_code == 302 and "HX-Request" in request.headers:
            return HttpResponseClientRefresh()  # or a live panel would fill with the sign-in page
        response.setdefault("Content-Security-Policy", POLICY)
        response.setdefault("Cache-Control", "private, no-store")
        return response

    return handle


def instructors_only(handler: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith(INSTRUCTORS_PATHS):
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            if not request.user.is_staff:
                raise PermissionDenied
        return handler(request)

    return handle


def bounded_body(handler: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        package = request.path_info == "/teach/problems/"
        limit = limits.PACKAGE_BYTES if package else limits.REQUEST_BYTES
        if int(request.META.get("CONTENT_LENGTH") or 0) <= limit:
            return handler(request)
        detail = f"The upload is over {limit // limits.MIB} MiB. Check that it is the right file."
        if request.path_info.startswith("/api/"):
            return JsonResponse({"detail": detail}, status=413)
        return render(request, "web/error.html", {"title": "Too large", "text": detail}, status=413)

    return handle
