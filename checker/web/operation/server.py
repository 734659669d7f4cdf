"""What `sokol serve` runs: the web server with its health check, and a worker process beside it."""

import copy
import ipaddress
import logging
import socket
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import suppress
from typing import Any, Self, cast

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.decorators import login_not_required
from django.contrib.sessions.backends.db import SessionStore
from django.core.wsgi import get_wsgi_application
from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.http.cookie import parse_cookie
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.task import WSGITask

from checker.errors import InputError
from checker.web import limits
from checker.web.accounts.links import token_owner
from checker.web.config import current
from checker.web.models import Job
from checker.web.pages.middleware import ARRIVED
from checker.web.work.node import full_disk
from checker.web.work.queue import live_nodes
from sokol_i18n import _, language

if sys.platform != "win32":
    import resource

log = logging.getLogger(__name__)

MOST_CONNECTIONS = 500 if sys.platform == "win32" else 900  # Windows' select() stops at 512
OTHER_FILES = 100  # that the process may have open: databases, uploads, templates
SPARE_CONNECTIONS = 10
RESTART_AFTER_S = 3  # of the worker


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        message = _(
            "Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host."
        )
        raise InputError(message.format(host=host, port=port, cause=error.strerror)) from None


def origin(listener: socket.socket) -> str:
    """The address to print in links."""
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = socket.gethostname()
    return current().url or f"http://{f'[{host}]' if ':' in host else host}:{port}"


def serve(listener: socket.socket, proxy: str | None) -> None:
    """Until SystemExit or Ctrl-C."""
    # A visitor from another machine can reach a server on loopback only through a local proxy.
    on_loopback = ipaddress.ip_address(listener.getsockname()[0]).is_loopback
    trust: dict[str, Any] = {
        "trusted_proxy": proxy or ("*" if on_loopback else "127.0.0.1"),
        "trusted_proxy_headers": {"x-forwarded-for"},
    }
    server: Any = create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=8,
        ident="sokol",
        url_scheme="https" if current().url.startswith("https:") else "http",
        connection_limit=_connection_limit(),
        asyncore_use_poll=True,
        channel_timeout=30,
        cleanup_interval=5,
        max_request_body_size=limits.PACKAGE_BYTES + limits.MIB,
        **trust,
    )
    server.channel_class = _ClientConnection
    server.run()


def _connection_limit() -> int:
    """Raises this process's limit on open files as far as it needs to and may."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_CONNECTIONS + OTHER_FILES
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return max(allowed - OTHER_FILES, allowed // 2)


class _Parser(HTTPRequestParser):
    arrived = 0.0

    def received(self, data: bytes) -> int:
        self.arrived = time.time()
        return super().received(data)

    def parse_header(self, header_plus: bytes) -> None:
        """A stranger's large body is refused here, before any of it is written to disk."""
        super().parse_header(header_plus)
        if (self.chunked or self.content_length > limits.REQUEST_BYTES) and not self._signed_in():
            self.adj = copy.copy(self.adj)
            self.adj.max_request_body_size = limits.REQUEST_BYTES

    def _signed_in(self) -> bool:
        token = self.headers.get("AUTHORIZATION", "").partition(" ")[2]
        key = parse_cookie(self.headers.get("COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
        try:
            return bool(
                (key and SESSION_KEY in SessionStore(key)) or (token and token_owner(token))
            )
        except DatabaseError:
            return False
        finally:
            connection.close()


class _Task(WSGITask):
    def get_environment(self) -> dict[str, Any]:
        environment = super().get_environment()
        environment[ARRIVED] = cast(_Parser, self.request).arrived
        return environment


class _ClientConnection(HTTPChannel):
    parser_class = _Parser
    task_class = _Task

    def __init__(self, server: Any, *args: Any, **options: Any) -> None:
        """Near the limit, a new connection takes the place of the one that has idled longest."""
        others = [each for each in server.active_channels.values() if not each.will_close]
        if len(others) >= server.adj.connection_limit - SPARE_CONNECTIONS:
            idle = (each for each in others if not (each.requests or each.total_outbufs_len))
            with suppress(ValueError):
                min(idle, key=lambda each: each.last_activity).will_close = True
        super().__init__(server, *args, **options)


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


class BuiltInWorker:
    """A process of its own, so that comparing outputs never holds up a page.

    It is restarted if it dies, and ends when its standard input closes, as it does even if the
    server is killed.
    """

    def __init__(self, slots: int | None, sandbox: str) -> None:
        self._command = [sys.executable, "-P", "-m", "checker", "worker", "--built-in"]
        self._command += [f"--data={current().data}", f"--sandbox={sandbox}"]
        self._command += [f"--lang={language()}"]
        self._command += [f"--slots={slots}"] if slots else []
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join(timeout=15)

    def _keep(self) -> None:
        while not self._stopping.is_set():
            # Leaving the block closes the pipe and waits.
            with subprocess.Popen(self._command, stdin=subprocess.PIPE) as process:
                while process.poll() is None:
                    if self._stopping.wait(0.2):
                        return
            if not self._stopping.wait(RESTART_AFTER_S):
                message = _("The worker ended with status {status}. Restarting it.")
                log.warning("%s", message.format(status=process.returncode))
