"""A backup is a SQLite database, whichever database it was taken from.

So one from an earlier release is migrated like any other, and restoring is also the way to move a
course between SQLite and PostgreSQL.
"""

import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain, islice
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import OperationalError, connection, connections, transaction
from filelock import FileLock

from checker.errors import InputError, writing
from checker.web.config import current
from checker.web.models import Archive, Course, Node, Problem, Setting, User
from checker.web.models.submissions import Content
from checker.web.operation.upgrade import LaterRelease, upgrade
from sokol_i18n import _

APPS = ("web", "copies", "lti", "lti_tool")  # the others hold only sessions and failed sign-ins
FILE = "backup"  # the alias of the backup's connection
DRAFT = ".sokol-draft-"  # begins the name of an unfinished backup's or restore's folder


def back_up(target: Path) -> None:
    """Safe while the server runs. The file appears whole or not at all."""
    if target.exists():
        message = _("{file} exists. Choose a new name, so that no backup is overwritten.")
        raise InputError(message.format(file=target))
    if not target.parent.is_dir():
        message = _("There is no folder {folder} to write the backup into.")
        raise InputError(message.format(folder=target.parent))
    with writing(target), _draft_in(target.parent) as draft:
        try:
            if current().database_url:
                with _attached(draft), transaction.atomic(), connection.cursor() as cursor:
                    cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                    _copy("default", FILE)
            else:
                connection.cursor().execute("VACUUM INTO %s", [str(draft)])
        except OperationalError as error:
            message = _("No backup was written to {file}: {cause}")
            raise InputError(message.format(file=target, cause=error)) from None
        draft.replace(target)


def restore(source: Path) -> None:
    """Every course arrives, or none."""
    with _draft_in(current().data) as draft:
        _refuse_if_in_use()
        shutil.copyfile(source, draft)
        if not _is_whole(draft):
            message = _("{file} is damaged, or was not written by `sokol serve backup`.")
            raise InputError(message.format(file=source))
        try:
            with _attached(draft), transaction.atomic():
                # A first start makes these: an empty course, an instructor who never signed in.
                for made_at_start in (Course, User, Setting):
                    made_at_start.objects.all().delete()
                _copy(FILE, "default")
        except LaterRelease:
            message = _("{file} is from a later release of Sokol. Upgrade, then restore it.")
            raise InputError(message.format(file=source)) from None
        except OperationalError as error:
            message = _("Nothing was restored from {file}: {cause}")
            raise InputError(message.format(file=source, cause=error)) from None


def _refuse_if_in_use() -> None:
    if Problem.objects.exists() or User.objects.exclude(is_staff=True, last_login=None).exists():
        raise InputError(
            _(
                "This database already holds a course. Restore into a new --data folder, or an "
                "empty PostgreSQL database."
            )
        )


def _is_whole(backup: Path) -> bool:
    try:
        with closing(sqlite3.connect(backup)) as database:
            ours = database.execute("SELECT 1 FROM django_migrations WHERE app='web'").fetchall()
            return bool(ours) and database.execute("PRAGMA quick_check").fetchone() == ("ok",)
    except sqlite3.DatabaseError:
        return False


@contextmanager
def _draft_in(parent: Path) -> Iterator[Path]:
    """An empty file, in a folder of its own for SQLite's side files.

    First it removes the drafts of processes that were killed. A process takes its draft's lock
    before it makes the folder, and the system lets go of that lock when the process dies.
    """
    for left in [path for path in parent.glob(f"{DRAFT}*") if path.is_dir()]:
        with suppress(OSError), _owning(left):  # it is in use, or another user's
            pass
    with _owning(folder := parent / f"{DRAFT}{secrets.token_hex(8)}"):
        folder.mkdir(mode=0o700)
        (folder / "draft").touch(mode=0o600)
        yield folder / "draft"


@contextmanager
def _owning(folder: Path) -> Iterator[None]:
    """Holds the folder's lock, and removes both at the end. Raises OSError if it is taken."""
    lock = FileLock(f"{folder}.lock")
    lock.acquire(blocking=False)
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        lock.release()
        Path(lock.lock_file).unlink(missing_ok=True)


@contextmanager
def _attached(path: Path) -> Iterator[None]:
    engine = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[FILE] = connections.configure_settings(engine)["default"]
    try:
        upgrade(connections[FILE])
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
            size = 1 if model in (Archive, Content) else 200
            rows = model._default_manager.using(source).order_by("pk").iterator(chunk_size=size)
            while batch := list(islice(rows, size)):
                model._default_manager.using(target).bulk_create(batch)
        for statement in connections[target].ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
