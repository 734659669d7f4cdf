"""The production web server, and the worker process that `sokol serve` keeps beside it."""

import logging
import socket
import subprocess
import sys
import threading
from typing import Any, Self

from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from checker.errors import InputError
from checker.web import limits
from checker.web.config import current

log = logging.getLogger(__name__)

RESTART_AFTER_S = 3


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. "
            "Choose another --port or --host."
        ) from None


def origin(listener: socket.socket) -> str:
    """The address to print in links."""
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = socket.gethostname()
    return current().url or f"http://{f'[{host}]' if ':' in host else host}:{port}"


def serve(listener: socket.socket, proxy: str | None) -> None:
    """Until SystemExit or Ctrl-C."""
    trust: dict[str, Any] = {}
    if proxy:
        trust = {"trusted_proxy": proxy, "trusted_proxy_headers": {"x-forwarded-for"}}
    create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=8,
        ident="sokol",
        url_scheme="https" if current().url.startswith("https:") else "http",
        # Idle browsers hold connections. Windows has only select(), which stops at 512.
        connection_limit=500 if sys.platform == "win32" else 900,
        asyncore_use_poll=True,
        channel_timeout=30,
        cleanup_interval=5,
        max_request_body_size=limits.PACKAGE_BYTES + limits.MIB,
        **trust,
    ).run()


class BuiltInWorker:
    """A process of its own, so that comparing outputs never holds up a page.

    It is restarted if it dies, and ends when its standard input closes, as it does even if the
    server is killed.
    """

    def __init__(self, slots: int | None, sandbox: str) -> None:
        self._command = [sys.executable, "-P", "-m", "checker", "worker", "--built-in"]
        self._command += [f"--data={current().data}", f"--sandbox={sandbox}"]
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
                log.warning("The worker ended with status %d. Restarting it.", process.returncode)
