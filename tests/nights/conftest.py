import pytest

from tests.support.nights import set_up
from tests.support.players import make_staff


@pytest.fixture
def night(db, clock):
    """In play, with a stack of $100 and three spins."""
    return set_up(name="Quiz night")


@pytest.fixture
def host(db):
    return make_staff("Operator")
