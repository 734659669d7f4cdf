"""A backup is a SQLite database, whichever database it was taken from.

So one from an earlier release is migrated like any other, and restoring is also the way to move a
course between SQLite and PostgreSQL.
"""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.loader import MigrationLoader

from checker.errors import InputError
from checker.web.config import current
from checker.web.models import Archive, Course, Node, Problem, Setting, User
from sokol_i18n import _

APPS = ("web", "copies", "lti", "lti_tool")  # the others hold only sessions and failed sign-ins
FILE = "backup"  # the alias of the backup's connection


def back_up(target: Path) -> None:
    """Safe while the server runs. The file appears whole or not at all."""
    if target.exists():
        message = _("{file} exists. Choose a new name, so that no backup is overwritten.")
        raise InputError(message.format(file=target))
    if not target.parent.is_dir():
        message = _("There is no folder {folder} to write the backup into.")
        raise InputError(message.format(folder=target.parent))
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        if current().database_url:
            with _attached(draft), transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                _copy("default", FILE)
        else:
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        draft.replace(target)


def restore(source: Path) -> None:
    if Problem.objects.exists() or User.objects.exclude(is_staff=True, last_login=None).exists():
        raise InputError(
            _(
                "This database already holds a course. Restore into a new --data folder, or an "
                "empty PostgreSQL database."
            )
        )
    with tempfile.TemporaryDirectory(dir=current().data) as folder:
        copy = Path(shutil.copyfile(source, Path(folder, "copy")))
        _check(copy, source)
        with _attached(copy), transaction.atomic():
            # A first start makes these: an empty course, an instructor who never signed in.
            for made_at_start in (Course, User, Setting):
                made_at_start.objects.all().delete()
            _copy(FILE, "default")


def _check(copy: Path, source: Path) -> None:
    try:
        with closing(sqlite3.connect(copy)) as database:
            whole = database.execute("PRAGMA quick_check").fetchone() == ("ok",)
            applied = set(
                database.execute("SELECT app, name FROM django_migrations WHERE app='web'")
            )
    except sqlite3.DatabaseError:
        whole, applied = False, set()
    if not (whole and applied):
        message = _("{file} is damaged, or was not written by `sokol serve backup`.")
        raise InputError(message.format(file=source))
    if applied - MigrationLoader(None).disk_migrations.keys():
        message = _("{file} is from a later release of Sokol. Upgrade, then restore it.")
        raise InputError(message.format(file=source))


@contextmanager
def _attached(path: Path) -> Iterator[None]:
    engine = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[FILE] = connections.configure_settings(engine)["default"]
    try:
        call_command("migrate", database=FILE, verbosity=0, skip_checks=True)
        yield
    finally:
        connections[FILE].close()
        del connections[FILE], connections.settings[FILE]


def _copy(source: str, target: str) -> None:
    tables = (apps.get_app_config(label).get_models(include_auto_created=True) for label in APPS)
    models = [model for model in chain(*tables) if model is not Node]
    # Foreign keys are checked at the commit, so the order of tables does not matter.
    with transaction.atomic(using=target), connections[target].cursor() as cursor:
        for model in models:
            size = 1 if model is Archive else 200
            rows = model._default_manager.using(source).order_by("pk").iterator(chunk_size=size)
            while batch := list(islice(rows, size)):
                model._default_manager.using(target).bulk_create(batch)
        for statement in connections[target].ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
