"""The production web server."""

import ipaddress
import socket
from typing import Any

from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from checker.errors import InputError
from checker.web import limits
from checker.web.config import current
from checker.web.operation.connections import ClientConnection, connection_limit
from sokol_i18n import _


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
        connection_limit=connection_limit(),
        asyncore_use_poll=True,
        channel_timeout=30,
        cleanup_interval=5,
        max_request_body_size=limits.PACKAGE_BYTES + limits.MIB,
        **trust,
    )
    server.channel_class = ClientConnection
    server.run()
