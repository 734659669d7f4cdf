"""What the web server does with a connection before Django sees its request."""

import copy
import sys
import time
from contextlib import suppress
from typing import Any, cast

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error as DatabaseError
from django.db import connection
from django.http.cookie import parse_cookie
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import WSGITask

from checker.web import limits
from checker.web.accounts.tokens import token_owner
from checker.web.pages.guards import ARRIVED

MOST_CONNECTIONS = 500 if sys.platform == "win32" else 900  # Windows' select() stops at 512
OTHER_FILES = 100  # that the process may have open: databases, uploads, templates
SPARE_CONNECTIONS = 10


def connection_limit() -> int:
    """Raises this process's limit on open files as far as it needs to and may."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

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


class ClientConnection(HTTPChannel):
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
