"""Running written-out SQL, on either database.

A spin's time goes into the ORM building its queries and into round trips, and not into the database
answering them. So each app writes out the few statements of a spin in its own `sql.py`, and those
that a bank statement runs for each of its lines. On PostgreSQL they are prepared.

- `running`: one statement, sent at once.
- `batch`: an operation's reads in one statement, and its writes in another.
- `records`: rows as model instances, and inserting them.
- `lists`: many rows as one column, so that they fit in a batch.
"""

from casino.sql.batch import Read, batched, first_row, write
from casino.sql.lists import GIVEN_IDS, among_ids, json_row, json_rows, listed, records_in, rows_in
from casino.sql.records import M, columns_of, first_record, insert, insert_if_new, record_from
from casino.sql.running import Row, rows

__all__ = [
    "GIVEN_IDS",
    "M",
    "Read",
    "Row",
    "among_ids",
    "batched",
    "columns_of",
    "first_record",
    "first_row",
    "insert",
    "insert_if_new",
    "json_row",
    "json_rows",
    "listed",
    "record_from",
    "records_in",
    "rows",
    "rows_in",
    "write",
]
