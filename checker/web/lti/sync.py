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
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.names_roles import NamesRolesProvisioningService

from checker.errors import InputError
from checker.web.lti.columns import assignment_named, note_column
from checker.web.lti.grades import send_grades
from checker.web.lti.messages import PlatformPerson
from checker.web.lti.models import Column, Connection
from checker.web.lti.people import admit
from checker.web.lti.protocol import FAILURES, cause_of, connector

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
    _each_due(Column.objects.filter(connection__in=connections), send_grades)


def _each_due(rows: QuerySet[Any], work: Callable[[Any], datetime]) -> None:
    """Moving `due` claims a row. If something moves it again meanwhile, the work is done again."""
    for row in rows.filter(due__lte=timezone.now()):
        same, leased = rows.model.objects.filter(pk=row.pk), timezone.now() + LEASE
        if same.filter(due=row.due).update(due=leased):
            again = work(row)
            same.filter(due=leased).update(due=again)


def read_course(connection: Connection) -> datetime:
    """Reads the platform's roster and grade columns. Returns when to do it again."""
    same = Connection.objects.filter(pk=connection.pk)
    try:
        _read_roster(connection)
        _find_columns(connection)
    except (*FAILURES, InputError) as error:
        same.update(error=cause_of(error))
        return timezone.now() + ROSTER_RETRY
    same.update(error="", synced=timezone.now())
    return timezone.now() + ROSTER_EVERY


def _read_roster(connection: Connection) -> None:
    if connection.members_url:
        service = NamesRolesProvisioningService(
            connector(connection), {"context_memberships_url": connection.members_url}
        )
        # An empty roster is the platform's fault: at least its instructor is in the course.
        if people := [PlatformPerson.model_validate(member) for member in service.get_members()]:
            admit(connection, people, whole=True)


def _find_columns(connection: Connection) -> None:
    """A launch names its own column. This finds those of activities that nobody has opened."""
    scopes = [scope for scope in connection.scopes if "/scope/lineitem" in scope]
    if not (connection.columns_url and scopes):
        return
    service = AssignmentsGradesService(
        connector(connection), {"scope": scopes, "lineitems": connection.columns_url}
    )
    for item in service.get_lineitems():
        if assignment := assignment_named(connection.course, item.get("resourceId") or ""):
            note_column(connection, assignment, item["id"])
