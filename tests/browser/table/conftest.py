import pytest

from tests.support.table import TablePage, choose_options


@pytest.fixture
def sit(open_page, funded):
    """Open a table as the player with $1,000. Other options are Playwright's for a context."""

    def sit(slug="european", *, player=funded, speed="instant", **options):
        if player:
            choose_options(player, speed=speed)
        return TablePage(open_page(player, **options), slug)

    return sit
