"""Brings a database up to date in one transaction, so an upgrade happens whole or not at all.

Django's `migrate` commits each migration by itself, and records one that makes an index only after
that commit. If it is killed in between, it runs that migration again at every start, and fails.
"""

from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState


class LaterRelease(Exception):
    """The database has migrations that this release does not know."""


def upgrade(connection: Connection) -> None:
    """The caller sees to it that no other process upgrades this database meanwhile."""

    def finish_checks(step: str, *_details: object) -> None:
        # PostgreSQL alters no table while checks of its foreign keys wait for the commit.
        if step == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, finish_checks)
    loader = executor.loader
    if not (plan := _plan(executor)):
        return
    # SQLite's foreign keys can't be turned off inside a transaction. Each migration checks them.
    with connection.constraint_checks_disabled(), transaction.atomic(connection.alias):
        for migration, _backwards in plan:
            if _ran_without_record(migration, loader, connection):
                executor.record_migration(migration)
        loader.build_graph()
        executor.migrate(loader.graph.leaf_nodes())


def is_outdated(connection: Connection) -> bool:
    return bool(_plan(MigrationExecutor(connection)))


def _plan(executor: MigrationExecutor) -> list[tuple[Migration, bool]]:
    graph = executor.loader.graph
    unknown = executor.loader.applied_migrations.keys() - graph.nodes.keys()
    if any(app in ("web", "copies", "lti") for app, _name in unknown):
        raise LaterRelease
    return executor.migration_plan(graph.leaf_nodes())


def _ran_without_record(
    migration: Migration, loader: MigrationLoader, connection: Connection
) -> bool:
    """Releases up to 0.2.0 used Django's `migrate`, so a kill may have left one such migration.

    It is next in line, and the columns that it adds or removes are already as it leaves them.
    """
    key = migration.app_label, migration.name
    needed = {parent.key for parent in loader.graph.node_map[key].parents}
    if not needed <= loader.applied_migrations.keys():
        return False
    before, after = (_columns_of(loader.project_state(key, at_end)) for at_end in (False, True))
    changed = before ^ after
    return bool(changed) and changed & _columns_in(connection) == changed & after


def _columns_of(state: ProjectState) -> set[tuple[str, str | None]]:
    return {
        (model._meta.db_table, field.column)
        for model in state.apps.get_models(include_auto_created=True)
        for field in model._meta.local_concrete_fields
    }


def _columns_in(connection: Connection) -> set[tuple[str, str]]:
    with connection.cursor() as cursor:
        return {
            (table, column.name)
            for table in connection.introspection.table_names(cursor)
            for column in connection.introspection.get_table_description(cursor, table)
        }
