"""Opens what earlier releases stored, which is in `stored/`."""

import gzip
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import httpx
from django.db import connection

from checker.web import config

STORED = Path(__file__).with_name("stored")
_UPGRADED = {}


def read_stored(release, name):
    return gzip.decompress((STORED / release / f"{name}.gz").read_bytes())


def put_database(services, release, engine):
    """Where `services.serve()` will find it, as that release left it."""
    services.environment["SOKOL_TIME_ZONE"] = "Asia/Almaty"
    if engine == "PostgreSQL":
        with services.postgres() as database:
            database.execute(read_stored(release, "postgresql.sql"))
    else:
        (data := services.folder / "server").mkdir()
        (data / "sokol.sqlite3").write_bytes(read_stored(release, "sokol.sqlite3"))


def restore_backup(services, release, engine):
    services.environment["SOKOL_TIME_ZONE"] = "Asia/Almaty"
    if engine == "PostgreSQL":
        services.postgres().close()
    (file := services.folder / "course.backup").write_bytes(read_stored(release, "course.backup"))
    status, printed = services.run("serve", "restore", file, "--data", services.folder / "server")
    assert status == 0, printed


def upgrade_here(release, *statements):
    """Makes it this process's database, after these changes to it."""
    connection.ensure_connection()
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "stored")).write_bytes(read_stored(release, "sokol.sqlite3"))
        with closing(sqlite3.connect(file)) as stored:
            stored.executescript(";".join(statements))
            stored.backup(connection.connection)
    config.migrate()


def open_upgraded(release):
    """The same with no changes. An upgrade takes seconds, so this process keeps its result."""
    if release not in _UPGRADED:
        upgrade_here(release)
        connection.ensure_connection()
        connection.connection.backup(copy := sqlite3.connect(":memory:"))
        _UPGRADED[release] = copy
    connection.ensure_connection()
    _UPGRADED[release].backup(connection.connection)


def with_token(services, token):
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.Client(
        base_url=services.url,
        headers=headers,
        follow_redirects=True,
        timeout=60,
        verify=False,  # loading certificates would take longer than the requests
    )


def sign_in_as_teacher(browser):
    form = {"username": "teacher", "password": "a slowly cooling melt"}
    form["csrfmiddlewaretoken"] = browser.get("/sign-in/").cookies["sokol_csrf"]
    browser.post("/sign-in/", data=form)
