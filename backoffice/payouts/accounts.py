"""The bank accounts that Finance records: the site's own, and a closed account's."""

from django.db import transaction

from backoffice.models import Right
from backoffice.refusals import CannotDo, stated
from backoffice.roles import require
from casino import audit_log
from casino.models import Player
from wallet.bank import secrecy
from wallet.models import SiteAccount
from wallet.payouts.accounts import give_account
from wallet.payouts.numbers import fill_in

__all__ = ["record_for_closed", "set_site_account"]


@transaction.atomic
def set_site_account(*, actor: Player, reason: str, **typed: str) -> SiteAccount:
    """A batch that has been made keeps the account that it was made with."""
    require(actor, Right.MOVE_MONEY)
    account = SiteAccount.objects.first() or SiteAccount()
    before = _facts(account) if account.sealed_account else None
    fill_in(account, **typed).save()
    audit_log.record(
        actor=actor,
        action="site_account_set",
        target=account,
        before=before,
        after=_facts(account),
        reason=secrecy.hide_numbers(stated(reason)),
    )
    return account


def record_for_closed(*, actor: Player, player: Player, reason: str, **typed: str) -> None:
    """For an owner who has lost the password, which a closed account cannot reset."""
    require(actor, Right.MOVE_MONEY)
    if not player.closed_at:
        raise CannotDo("This player can sign in, and gives their own account.")
    give_account(player=player, actor=actor, reason=secrecy.hide_numbers(stated(reason)), **typed)


def _facts(account: SiteAccount) -> dict[str, str]:
    return {"holder": account.holder, "account": account.masked_account, "bank": account.bank_code}
