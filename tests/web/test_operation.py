"""The real web server under strain: idle connections, large bodies, a proxy and a full disk."""

import random
import resource
import socket
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import UTC, datetime

import httpx
import pytest
from django.db import connection

from checker.web.accounts.links import new_token
from checker.web.config import current
from checker.web.models import Submission
from tests.web.course import RIGHT, join
from tests.web.services import ROOT, until

pytestmark = pytest.mark.long

THREADS = 8


@pytest.fixture
def server(course, services):
    """On this process's database, with macOS's default limit on open files."""
    command = ("serve", "--port", services.port, "--workers", 0, "--data", current().data)
    process = services.start(
        *(sys.executable, "-m", "checker", *command),
        cwd=ROOT,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256)),
    )
    until(services.health)
    return process


def connect(services):
    return socket.create_connection(("127.0.0.1", services.port), timeout=60)


def test_the_server_under_strain(course, services, server):
    """One server for all of these, since it takes seconds to start."""
    idle_connections_keep_nobody_out(services)
    a_strangers_large_body_is_refused_before_it_is_sent(services, course)
    a_guesser_behind_a_local_proxy_locks_out_only_their_own_address(services)
    a_submission_is_stamped_when_it_arrives(services, course)
    assert "Traceback" not in server.log.read_text() and "limit" not in server.log.read_text()


def idle_connections_keep_nobody_out(services):
    with ExitStack() as stack:
        first, *_ = [stack.enter_context(connect(services)) for _ in range(270)]
        # Less than the time after which idle connections are dropped anyway.
        assert httpx.get(f"{services.url}/sign-in/", timeout=25).status_code == 200
        assert first.recv(1) == b""


def a_strangers_large_body_is_refused_before_it_is_sent(services, course):
    with connect(services) as stranger:
        head = (
            "POST /teach/problems/ HTTP/1.1\r\nHost: localhost\r\nCookie: sokol_session=guess\r\n"
        )
        stranger.sendall(f"{head}Content-Length: {100 << 20}\r\n\r\n".encode())
        assert b" 413 " in stranger.recv(100)
    response = submit(services, new_token(join(course, "large")), "#" * (3 << 20))
    assert "128 KiB" in response.json()["detail"]


def a_guesser_behind_a_local_proxy_locks_out_only_their_own_address(services):
    def attempt(address):
        with httpx.Client(
            base_url=services.url, headers={"X-Forwarded-For": address}, timeout=60
        ) as browser:
            form = {"username": "ann", "password": "guess"}
            form["csrfmiddlewaretoken"] = browser.get("/sign-in/").cookies["sokol_csrf"]
            return browser.post("/sign-in/", data=form, timeout=60).status_code

    assert [attempt("192.0.2.1") for _ in range(5)][-1] == 429
    assert attempt("192.0.2.2") == 200


def a_submission_is_stamped_when_it_arrives(services, course):
    """Even while every thread of the server waits for the database."""
    tokens = [new_token(join(course, f"s{number}")) for number in range(THREADS + 4)]
    with (
        closing(sqlite3.connect(current().sqlite_file)) as writer,
        ThreadPoolExecutor(len(tokens)) as threads,
    ):
        writer.execute("BEGIN IMMEDIATE")
        sent = [threads.submit(submit, services, token, RIGHT) for token in tokens]
        time.sleep(3)
        released = datetime.now(UTC)
        writer.rollback()
    assert [each.result().status_code for each in sent] == [201] * len(tokens)
    assert Submission.objects.filter(created__lt=released).count() > THREADS


def submit(services, token, source):
    return httpx.post(
        f"{services.url}/api/problems/sum/submissions",
        files={"file": ("a.py", source)},
        headers={"Authorization": f"Bearer {token}"},
        timeout=60,
        verify=False,  # loading certificates would take longer than the request
    )


def test_a_full_disk_gives_one_plain_message_and_503(ann, caplog):
    ann.raise_request_exception = False
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")  # SQLite now fails as it does with no room
    try:
        source = "# " + random.Random(0).randbytes(50_000).hex()  # still large once compressed
        answers = [
            ann.send("sum", source),
            ann.post("/problems/sum/", {"code": source, "language": "go"}),
        ]
    finally:
        connection.close()
    assert [(each.status_code, "disk is full" in each.text) for each in answers] == [
        (503, True)
    ] * 2
    assert "Traceback" not in caplog.text and not Submission.objects.exists()
