import copy

import pytest
from django.db import transaction

from tests.fairness.histories import Forgery, exported, play_honestly


@pytest.fixture(scope="session")
def _honest(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        player, ids = play_honestly()
        history = exported(player)
        transaction.set_rollback(True)
    return history, ids


@pytest.fixture
def history(_honest):
    """The export of `play_honestly`, for the test to change."""
    return copy.deepcopy(_honest[0])


@pytest.fixture
def ids(_honest):
    return _honest[1]


@pytest.fixture
def site(history, ids):
    return Forgery(history, ids)
