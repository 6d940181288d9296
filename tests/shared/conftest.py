import pytest

from backoffice.audit.run import run_audit
from tests.support.clients import Api
from tests.support.players import dollars, make_player


@pytest.fixture
def funded(db, clock):
    return make_player(funds=dollars(1000))


@pytest.fixture
def visitor(db):
    return Api()


@pytest.fixture
def faults():
    return lambda: [str(fault) for fault in run_audit().faults]
