"""How much the database does, counted and not timed."""

from django.db import connection


def work_of(action):
    """Rows read on PostgreSQL, and steps of the virtual machine on SQLite."""
    if connection.vendor == "sqlite":
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        action()
        connection.connection.set_progress_handler(None, 1)
        return len(steps)
    read = "SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables"
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
        cursor.execute("SET LOCAL enable_seqscan = off")  # as it chooses for tables of real size
        before = cursor.execute(read).fetchone()[0]
        action()
        return int(cursor.execute(read).fetchone()[0] - before)
