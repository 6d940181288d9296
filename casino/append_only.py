"""The triggers with which the database refuses to change or delete an `AppendOnly` record."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
from django.db import connection
from django.db.backends.utils import CursorWrapper

from casino.models import AppendOnly

_SQLITE_TRIGGER = """
    CREATE TRIGGER {name} BEFORE {event} ON {table} {condition}
    BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END
"""
_POSTGRES_FUNCTION = """
    CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ' is append-only';
    END $$
"""
_POSTGRES_TRIGGER = """
    CREATE OR REPLACE TRIGGER {name} BEFORE {event} ON {table}
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()
"""
_WORKING = {
    "sqlite": "SELECT name FROM sqlite_master WHERE type = 'trigger'",
    "postgresql": "SELECT tgname FROM pg_trigger WHERE tgenabled IN ('O', 'A')",
}


def install() -> None:
    """Add the missing triggers. SQLite loses a table's triggers whenever a migration alters it."""
    postgres = connection.vendor == "postgresql"
    triggers = _triggers()
    with connection.cursor() as cursor:
        if (names := missing()) and postgres:
            cursor.execute(_POSTGRES_FUNCTION)
        for name in names:
            table, event = triggers[name]
            template = _POSTGRES_TRIGGER if postgres else _SQLITE_TRIGGER
            condition = _replaces_a_row(cursor, table) if event == "insert" else ""
            cursor.execute(
                template.format(name=name, table=table, event=event, condition=condition)
            )


def missing() -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute(_WORKING[connection.vendor])
        working = {name for (name,) in cursor.fetchall()}
    return [name for name in _triggers() if name not in working]


@contextmanager
def lifted() -> Iterator[None]:
    """Do without the triggers, to empty a database. The served site never does this."""
    with connection.cursor() as cursor:
        for name, (table, _) in _triggers().items():
            on_table = f" ON {table}" if connection.vendor == "postgresql" else ""
            cursor.execute(f"DROP TRIGGER IF EXISTS {name}{on_table}")
    try:
        yield
    finally:
        install()


def _replaces_a_row(cursor: CursorWrapper, table: str) -> str:
    """SQLite's REPLACE deletes without firing a trigger, unless the client has asked for that."""
    constraints = connection.introspection.get_constraints(cursor, table).values()
    keys = (each["columns"] for each in constraints if each["unique"] or each["primary_key"])
    matches = (" AND ".join(f'"{column}" = NEW."{column}"' for column in key) for key in keys)
    return "WHEN " + " OR ".join(f"EXISTS (SELECT 1 FROM {table} WHERE {m})" for m in matches)  # noqa: S608


def _triggers() -> dict[str, tuple[str, str]]:
    """Each trigger's table and event, by its name."""
    events = ["update", "delete", "truncate" if connection.vendor == "postgresql" else "insert"]
    guarded = {model._meta.db_table for model in apps.get_models() if issubclass(model, AppendOnly)}
    return {
        f"{table}_no_{event}": (table, event)
        for table in sorted(guarded.intersection(connection.introspection.table_names()))
        for event in events
    }
