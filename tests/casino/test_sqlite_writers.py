"""Waiting for SQLite's one writer."""

import gc
import sqlite3
import threading
from contextlib import closing

import pytest
from django.conf import settings as django_settings
from django.db import OperationalError, connection

from casino.sqlite3.base import DatabaseWrapper
from tests.support.players import PASSWORD, make_player

pytestmark = pytest.mark.once


@pytest.fixture
def other(tmp_path):
    """Another program's connection, which holds the writer's place."""
    with closing(sqlite3.connect(tmp_path / "db", check_same_thread=False)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        yield writer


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


@pytest.mark.skipif(django_settings.ON_POSTGRES, reason="needs the site on SQLite")
def test_a_sign_in_waits_its_turn_to_be_counted(transactional_db, client, settings):
    settings.ACCOUNT_RATE_LIMITS = {}
    details = {"login": make_player().email, "password": PASSWORD}
    client.get("/accounts/login/")

    file = connection.settings_dict["NAME"]
    with closing(sqlite3.connect(file, check_same_thread=False)) as spin:
        spin.execute("BEGIN IMMEDIATE")
        done = threading.Timer(0.5, spin.rollback)
        done.start()
        answer = client.post("/accounts/login/", details)
        done.join()

    assert answer.status_code == 302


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
