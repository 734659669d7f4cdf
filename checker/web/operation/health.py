"""For load balancers and monitoring."""

from collections import Counter

from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse

from checker.web.models import Job
from checker.web.work.node import full_disk
from checker.web.work.queue import live_nodes


@login_not_required
def healthz(request: HttpRequest) -> JsonResponse:
    """Without workers the server still takes submissions, so that is no reason for a 503."""
    if full_disk():
        return JsonResponse({"status": "disk full"}, status=503)
    try:
        troubles = Counter(live_nodes().values_list("trouble", flat=True))
        waiting = Job.objects.count()
    except DatabaseError:
        return JsonResponse({"status": "no database"}, status=503)
    workers = troubles.pop("", 0)
    health = {"status": "ok" if workers else "no workers", "workers": workers, "waiting": waiting}
    return JsonResponse(health | {"standing_aside": troubles} if troubles else health)
