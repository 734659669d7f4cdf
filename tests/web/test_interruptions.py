"""An upgrade, a backup or a restore that is killed loses nothing, and starts again."""

import os
import signal
import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import dj_database_url
import pytest
from django.db import connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.test.utils import CaptureQueriesContext

from checker.errors import InputError
from checker.web import config
from checker.web.operation.backup import back_up
from checker.web.operation.upgrade import upgrade
from tests.web.releases import put_database, read_stored, upgrade_here
from tests.web.services import ROOT

pytestmark = pytest.mark.long

ENGINES = ["SQLite", "PostgreSQL"]
MIGRATIONS = MigrationLoader(None).graph
[(_app, LATEST)] = MIGRATIONS.leaf_nodes("web")


def interrupted(services, name, before, *args):
    program = Path(__file__).with_name("interrupted.py")
    data = ("--data", services.folder / "server")
    return services.start(sys.executable, "-P", program, name, before, *args, *data, cwd=ROOT)


def kill(services, before, *args):
    process = interrupted(services, "SIGKILL", before, *args)
    assert process.wait(120) == -signal.SIGKILL, process.log.read_text()


@contextmanager
def database_of(services):
    if url := services.environment.get("SOKOL_DATABASE_URL"):
        settings = dj_database_url.parse(url)
    else:
        file = services.folder / "server" / "sokol.sqlite3"
        file.parent.mkdir(exist_ok=True)
        settings = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    connections.settings["other"] = connections.configure_settings({"default": settings})["default"]
    try:
        yield connections["other"]
    finally:
        connections["other"].close()
        del connections["other"], connections.settings["other"]


def contents(services):
    with database_of(services) as database, database.cursor() as cursor:
        found = {}
        for table in database.introspection.table_names():
            cursor.execute(f"SELECT * FROM {table} ORDER BY 1")
            found[table] = [column[0] for column in cursor.description], cursor.fetchall()
        return found


def count(stored, table):
    return len(stored[table][1])


def is_up_to_date(stored):
    _columns, rows = stored["django_migrations"]
    return {(app, name) for _id, app, name, _when in rows} >= MIGRATIONS.nodes.keys()


def drafts(folder):
    return sorted(folder.glob(".*"))


@pytest.mark.parametrize("engine", ENGINES)
def test_a_killed_upgrade_changes_nothing_and_several_processes_then_start(services, engine):
    put_database(services, "0.1.0", engine)
    before = contents(services)
    for migration in ("0002_courses", LATEST):
        kill(services, f"INSERT INTO .django_migrations.*{migration}", "serve", "invite", "teacher")
        assert contents(services) == before
    # Only on PostgreSQL can they have different data folders, which are like different machines.
    folders = ["server", "server" if engine == "SQLite" else "elsewhere"]
    starting = [
        services.sokol("serve", "invite", "teacher", "--data", services.folder / folder)
        for folder in folders
    ]
    assert [process.wait(120) for process in starting] == [0, 0]
    after = contents(services)
    assert is_up_to_date(after)
    assert count(after, "web_course") == 1
    for table in ("web_user", "web_submission", "web_judgement"):
        assert count(after, table) == count(before, table)


class Killed(Exception):
    pass


class KilledBeforeRecord(MigrationExecutor):
    """Django's own way, as releases up to 0.2.0 used it, until a record comes after its commit."""

    def record_migration(self, migration):
        if not self.connection.in_atomic_block:
            raise Killed(migration.app_label, migration.name)
        super().record_migration(migration)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_migration_that_ran_without_its_record_is_mended(services, engine, monkeypatch):
    """Each one that could be left so, in turn. The upgrade is made to end at that one."""
    if engine == "PostgreSQL":
        services.postgres().close()
    with closing(sqlite3.connect(":memory:")) as stored:
        stored.deserialize(read_stored("0.2.0", "course.backup"))
        released = stored.execute("SELECT app, name FROM django_migrations ORDER BY id").fetchall()
    mended = []
    with database_of(services) as database:
        for key in released:
            try:
                KilledBeforeRecord(database).migrate([key])
            except Killed:
                with monkeypatch.context() as patch:
                    patch.setattr(type(MIGRATIONS), "leaf_nodes", lambda *_, key=key: [key])
                    upgrade(database)
                mended.append(key)
            assert key in MigrationLoader(database).applied_migrations
        upgrade(database)
    assert ("web", "0002_courses") in mended
    assert is_up_to_date(contents(services))


def test_a_stored_course_whose_upgrade_was_left_unrecorded_opens(services):
    put_database(services, "0.1.0", "SQLite")
    with database_of(services) as database:
        with pytest.raises(Killed):
            KilledBeforeRecord(database).migrate([("web", "0007_own_rule")])
        upgrade(database)
    after = contents(services)
    assert is_up_to_date(after) and count(after, "web_submission") == 14


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_migrations_touch_only_the_database_that_they_are_given(services, release):
    """A backup is upgraded beside the server's own database: `.using(editor.connection.alias)`."""
    put_database(services, release, "SQLite")
    with database_of(services) as database, CaptureQueriesContext(connection) as own:
        upgrade(database)
    assert own.captured_queries == []


def test_what_a_later_release_stored_is_refused(course, services, tmp_path):
    later = "INSERT INTO django_migrations VALUES (999, 'web', '9999_later', '2030-01-01')"
    with pytest.raises(InputError, match="from a later release"):
        upgrade_here("0.2.0", later)
    back_up(file := tmp_path / "later.backup")
    status, printed = services.run("serve", "restore", file, "--data", tmp_path / "server")
    assert status == 2 and "from a later release" in printed


def test_a_backup_removes_a_killed_ones_draft_and_leaves_a_running_ones(course, services):
    (services.folder / "server").symlink_to(config.current().data)
    (folder := services.folder / "backups").mkdir()
    running = interrupted(services, "SIGSTOP", "VACUUM", "serve", "backup", folder / "running")
    try:
        os.waitpid(running.pid, os.WUNTRACED)
        in_use = drafts(folder)
        kill(services, "VACUUM", "serve", "backup", folder / "killed")
        assert set(drafts(folder)) > set(in_use) > set()
        back_up(folder / "next")
        assert drafts(folder) == in_use
    finally:
        running.send_signal(signal.SIGCONT)
    assert running.wait(120) == 0
    assert sorted(path.name for path in folder.iterdir()) == ["next", "running"]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_killed_restore_leaves_no_course_and_the_next_removes_its_draft(services, engine):
    if engine == "PostgreSQL":
        services.postgres().close()
    file, data = services.folder / "course.backup", services.folder / "server"
    file.write_bytes(read_stored("0.2.0", "course.backup"))
    kill(services, "INSERT INTO .lti_delivery.", "serve", "restore", file)
    assert drafts(data) and count(contents(services), "web_user") == 0
    assert services.run("serve", "restore", file, "--data", data)[0] == 0
    assert not drafts(data) and count(contents(services), "web_course") == 3


@pytest.mark.parametrize("engine", ["SQLite", "PostgreSQL"])
def test_a_backup_converts_nothing(services, engine):
    put_database(services, "0.2.0", engine)
    data, file = services.folder / "server", services.folder / "old.backup"
    status, printed = services.run("serve", "backup", file, "--data", data)
    if engine == "PostgreSQL":
        assert status and "from an earlier release" in printed and not file.exists()
        return
    for path in (file, data / "sokol.sqlite3"):
        with closing(sqlite3.connect(path)) as stored:
            names = {name for (name,) in stored.execute("SELECT name FROM django_migrations")}
        assert "0007_own_rule" in names and "0015_libraries" not in names


def test_a_later_migration_of_any_of_our_apps_is_refused(course):
    later = "INSERT INTO django_migrations VALUES (999, 'lti', '9999_later', '2030-01-01')"
    with pytest.raises(InputError, match="from a later release"):
        upgrade_here("0.2.0", later)
