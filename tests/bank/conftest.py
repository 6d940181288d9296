import pytest

from casino.models import Site
from tests.support.players import make_player, make_staff


@pytest.fixture
def bank(clock, db, settings):
    settings.CASHIER = "bank"
    Site.objects.update(cashier="bank")


@pytest.fixture
def player(bank):
    return make_player()


@pytest.fixture
def finance(bank):
    return make_staff("Finance")
