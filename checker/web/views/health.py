"""For load balancers and monitoring."""

from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse

from checker.web.models import Job
from checker.web.work.queue import live_nodes


@login_not_required
def healthz(request: HttpRequest) -> JsonResponse:
    """Without workers the server still takes submissions, so that is no reason for a 503."""
    try:
        workers, waiting = live_nodes().filter(trouble="").count(), Job.objects.count()
    except DatabaseError:
        return JsonResponse({"status": "no database"}, status=503)
    status = "ok" if workers else "no workers"
    return JsonResponse({"status": status, "workers": workers, "waiting": waiting})
