"""A real restore brings back payouts that the bank may have paid since."""

import pytest

from backoffice.backup.take import back_up
from casino.models import Site
from tests.support.payouts import fund, give_account, make_batch
from tests.support.players import make_player, make_staff, withdraw
from tests.support.sites import succeed

ON_THE_RESTORED_SITE = """
from backoffice.payouts import batches, waiting
from backoffice.refusals import CannotDo
from casino.models import Player
from wallet.models import PayoutBatch

def attempt(step, **arguments):
    try:
        step(actor=Player.objects.get(email="second@example.com"), **arguments)
        print("done")
    except CannotDo as refusal:
        print(refusal.message.partition(",")[0])

for _ in range(2):
    attempt(batches.approve, batch=PayoutBatch.objects.earliest("pk"))
    attempt(batches.make, owed=[each.owed for each in waiting.oldest_first()])
    attempt(waiting.confirm_checked, reason="This week's statements")
"""


@pytest.mark.once
@pytest.mark.soak
def test_a_restored_site_pays_nothing_out_until_finance_has_checked(
    transactional_db, settings, new_site, tmp_path
):
    settings.CASHIER = "bank"
    Site.objects.update(cashier="bank")
    give_account(player := fund(make_player(), 1000))
    make_batch(make_staff("Finance"), withdraw(player, 300))
    withdraw(player, 400)
    make_staff("Finance", email="second@example.com")
    back_up(tmp_path / "site.backup")
    site = {**new_site, "FAIRWHEEL_CASHIER": "bank"}

    said = succeed("restore", tmp_path / "site.backup", **site)

    assert "check the waiting payouts against the bank" in said
    answers = succeed("shell", "-v", "0", "-c", ON_THE_RESTORED_SITE, **site).splitlines()
    assert answers == ["The site was restored from a backup"] * 2 + ["done"] * 4
