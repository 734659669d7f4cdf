"""Keeps platforms in step, from a thread of the server: rosters come in, and grades go out."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.db import DatabaseError, close_old_connections
from django.db.models import QuerySet
from django.utils import timezone

from checker.web.lti.failures import PlatformError
from checker.web.lti.grades import find_columns, send_grades
from checker.web.lti.models import Column, Connection
from checker.web.lti.people import read_roster
from checker.web.lti.services import Services

log = logging.getLogger(__name__)

LOOK_EVERY_S = 2
ROSTER_EVERY, ROSTER_RETRY = timedelta(hours=1), timedelta(minutes=5)
LEASE = timedelta(minutes=10)  # after which another server takes over from one that died


@contextmanager
def keeping_in_step() -> Iterator[None]:
    stopping = threading.Event()

    def loop() -> None:
        while not stopping.wait(LOOK_EVERY_S):
            try:
                close_old_connections()
                do_what_is_due()
            except DatabaseError as error:
                log.warning("The database failed while syncing with a platform: %s", error)
            except Exception:
                log.exception("Syncing with a platform failed.")

    threading.Thread(target=loop, name="sokol-lti", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()


def do_what_is_due() -> None:
    connections = Connection.objects.filter(platform__is_active=True)
    _each_due(connections.filter(course__archived=None), read_course)
    _each_due(Column.objects.filter(connection__in=connections.filter(paused=False)), send_grades)


def _each_due(rows: QuerySet[Any], work: Callable[[Any], datetime]) -> None:
    """Moving `due` claims a row. If something moves it again meanwhile, the work is done again."""
    for row in rows.filter(due__lte=timezone.now()):
        same, leased = rows.model.objects.filter(pk=row.pk), timezone.now() + LEASE
        if same.filter(due=row.due).update(due=leased):
            again = work(row)
            same.filter(due=leased).update(due=again)


def read_course(connection: Connection) -> datetime:
    """Reads the platform's roster and grade columns. Returns when to do it again."""
    failure = None
    with Services(connection) as services:
        for read in (read_roster, find_columns):  # a platform may allow one and not the other
            try:
                read(connection, services)
            except PlatformError as error:
                failure = failure or error
    cause, detail = (failure.cause, failure.detail) if failure else ("", "")
    Connection.objects.filter(pk=connection.pk).update(cause=cause, detail=detail)
    return timezone.now() + (ROSTER_RETRY if failure else ROSTER_EVERY)
