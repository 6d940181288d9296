import pytest

from tests.support.pages import client_for
from tests.support.players import make_staff


@pytest.fixture
def desk(db):
    """An Operator's browser."""
    return client_for(make_staff("Operator"))
