"""Which tables there are. The migrations say, so that any version's backup finds all of its own."""

from collections.abc import Iterable
from typing import Literal

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model


class UnknownMigration(Exception):
    """The data is from a later version than this code."""


def applied_migrations() -> list[str]:
    loader = MigrationLoader(connection)
    ours = (node for node in loader.applied_migrations if node[0] in loader.migrated_apps)
    return sorted(".".join(node) for node in ours)


def models_after(migrations: Iterable[str]) -> dict[str, type[Model]]:
    """The models as those migrations left them, by table."""
    loader = MigrationLoader(None)
    state = loader.graph.make_state(_nodes(loader, migrations))
    models = state.apps.get_models(include_auto_created=True)
    return {
        model._meta.db_table: model
        for model in models
        if model._meta.managed and not model._meta.proxy
    }


def rebuild(migrations: Iterable[str]) -> None:
    """Replace the site's tables with empty ones, as those migrations make them."""
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        for table in [
            *models_after(applied_migrations()),
            MigrationRecorder.Migration._meta.db_table,
        ]:
            cursor.execute(f"DROP TABLE IF EXISTS {quote(table)}{cascade}")
        # The executor sends no signals, so there are no first tables, roles or triggers yet.
        executor = MigrationExecutor(connection)
        wanted = _nodes(executor.loader, migrations)
        everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
        plan = [step for step in everything if (step[0].app_label, step[0].name) in wanted]
        executor.migrate(wanted, plan=plan)
        for table in models_after(migrations):
            cursor.execute(f"DELETE FROM {quote(table)}")  # noqa: S608 (a migration may add rows)
    check_keys("DEFERRED")  # adding a foreign key made it immediate for the rest of the transaction


def check_keys(when: Literal["IMMEDIATE", "DEFERRED"]) -> None:
    """Set when PostgreSQL checks foreign keys, for the rest of the transaction."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SET CONSTRAINTS ALL {when}")


def _nodes(loader: MigrationLoader, migrations: Iterable[str]) -> list[tuple[str, str]]:
    known = {".".join(node): node for node in loader.graph.nodes}
    try:
        return [known[str(name)] for name in migrations]
    except KeyError as error:
        raise UnknownMigration(error.args[0]) from None
