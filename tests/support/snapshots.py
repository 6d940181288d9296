"""Putting the test database back as the migrations left it.

Django's `flush` would have to drop the append-only triggers, found the site anew, and make the
triggers again, which takes longer than most tests do.
"""

import sqlite3

from django.db import connection, transaction

from casino import append_only


def take():
    """A function that returns the database to its present rows. No id is ever used again."""
    return _of_postgres() if connection.vendor == "postgresql" else _of_sqlite()


def _of_sqlite():
    connection.ensure_connection()
    copy = sqlite3.connect(":memory:", isolation_level=None)
    connection.connection.backup(copy)

    def put_back():
        with connection.cursor() as cursor:
            last_ids = cursor.execute("SELECT name, seq FROM sqlite_sequence").fetchall()
        copy.execute("DELETE FROM sqlite_sequence")
        copy.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", last_ids)
        copy.backup(connection.connection)

    return put_back


def _of_postgres():
    with connection.cursor() as cursor:
        rows = {
            table: cursor.execute(f'SELECT json_agg(t)::text FROM "{table}" t').fetchone()[0]
            for table in connection.introspection.table_names()
        }

    def put_back():
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL session_replication_role = replica")  # fires no trigger
            cursor.execute(";".join(f'DELETE FROM "{table}"' for table in rows))
            for table in filter(rows.get, rows):
                found = f'json_populate_recordset(NULL::"{table}", %s)'
                cursor.execute(f'INSERT INTO "{table}" SELECT * FROM {found}', [rows[table]])
        append_only.install()  # a test may have dropped one

    return put_back
