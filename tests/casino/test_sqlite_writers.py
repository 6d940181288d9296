"""Waiting for SQLite's one writer."""

import gc
import sqlite3
import threading
from contextlib import closing

import pytest
from django.db import OperationalError

from casino.sqlite3.base import DatabaseWrapper

pytestmark = pytest.mark.once


@pytest.fixture
def other(tmp_path):
    """Another program's connection, which holds the writer's place."""
    with closing(sqlite3.connect(tmp_path / "db", check_same_thread=False)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield connection


@pytest.fixture
def connect(tmp_path, settings, django_db_blocker):
    def connect(timeout):
        options = {"timeout": timeout, "transaction_mode": "IMMEDIATE"}
        own = settings.DATABASES["default"] | {"NAME": tmp_path / "db", "OPTIONS": options}
        return closing(DatabaseWrapper(own, alias="own"))

    with django_db_blocker.unblock():
        yield connect


def begin(database):
    database.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)


def test_a_transaction_outwaits_many_tries_and_leaves_the_timeout_as_it_was(other, connect):
    with connect(timeout=60) as database:
        threading.Timer(0.2, other.rollback).start()
        begin(database)

        assert database.connection.in_transaction
        assert database.connection.execute("PRAGMA busy_timeout").fetchone() == (60_000,)


def test_it_gives_up_after_the_timeout(other, connect):
    with connect(timeout=0.1) as database, pytest.raises(OperationalError, match="locked"):
        begin(database)


def test_failed_tries_leave_no_open_cursor_for_another_thread_to_collect(other, connect):
    with connect(timeout=0.1) as database:
        with pytest.raises(OperationalError) as kept_alive:
            begin(database)
        cursors = [each for each in gc.get_objects() if issubclass(type(each), sqlite3.Cursor)]
        own = [each for each in cursors if each.connection is database.connection]

        assert own, kept_alive
        for cursor in own:
            with pytest.raises(sqlite3.ProgrammingError, match="closed cursor"):
                cursor.fetchone()
