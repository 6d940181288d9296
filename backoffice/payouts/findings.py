"""The grounds on which a withdrawal is held without anyone asking.

Each has a key for the fact behind it. Once Compliance has released a hold, that key holds none of
the player's withdrawals again. No sentence names anyone, so erasure need not touch them.
"""

from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone

from casino.money import format_money
from responsible_gaming.resemblance import Name, names_resemble
from wallet.bank import secrecy
from wallet.models import APART_FROM_PLAY, HoldRules, Payment, Transfer
from wallet.payments import total_of
from wallet.payouts.accounts import account_of, payers_of, sharer_ids

__all__ = ["new_grounds"]

Ground = tuple[str, str]

LATELY = timedelta(days=1)


def new_grounds(withdrawal: Payment) -> dict[str, str]:
    """What the rules find that no hold has had, if Compliance has turned them on."""
    rules = HoldRules.current()
    if not rules.holds_payouts:
        return {}
    found = [
        *_hardly_played(withdrawal, rules),
        *_other_names(withdrawal),
        *_shared(withdrawal),
        *_changed(withdrawal),
        *_over_threshold(withdrawal, rules),
    ]
    holds = withdrawal.player.payout_holds
    seen = holds.exclude(released_at=None) | holds.filter(payment=withdrawal)
    known = {key for grounds in seen.values_list("grounds", flat=True) for key in grounds}
    return {key: sentence for key, sentence in found if key not in known}


def _hardly_played(withdrawal: Payment, rules: HoldRules) -> Iterator[Ground]:
    """Of the deposits of the last days or, so that waiting is no way round, of the last one."""
    earlier = withdrawal.player.transfers.filter(created_at__lte=withdrawal.created_at)
    deposits = earlier.filter(APART_FROM_PLAY, kind=Transfer.Kind.DEPOSIT).order_by("created_at")
    since = withdrawal.created_at - timedelta(days=rules.days)
    recent = list(deposits.filter(created_at__gt=since)) or list(deposits.reverse()[:1])
    if not recent:
        return
    deposited = sum(each.amount for each in recent)
    staked = earlier.latest("created_at", "number").total_staked - recent[0].total_staked
    if 100 * staked < rules.played_percent * deposited:
        sums = f"{format_money(staked)} was staked after deposits of {format_money(deposited)}"
        yield f"unplayed/{withdrawal.reference}", f"The money was hardly played: {sums}."


def _other_names(withdrawal: Payment) -> Iterator[Ground]:
    player = withdrawal.player
    own = Name(player.first_name, player.last_name)
    account = account_of(player)
    if account and not names_resemble(own, account.holder):
        yield f"holder/{account.pk}", "The payout account’s holder is not the player."
    first_lines: dict[str, int] = {}
    for line, name in payers_of(player).exclude(name="").order_by("pk").values_list("pk", "name"):
        if first_lines.setdefault(secrecy.compact(name), line) == line and not names_resemble(
            own, name
        ):
            yield f"payer/{line}", f"The payer of a deposit is not the player (bank line {line})."


def _shared(withdrawal: Payment) -> Iterator[Ground]:
    for other in sharer_ids(withdrawal.player):
        yield f"shared/{other}", f"Another player has the same bank account (player {other})."


def _changed(withdrawal: Payment) -> Iterator[Ground]:
    """A player's first account is no change, unless staff recorded it."""
    latest = list(withdrawal.player.payout_accounts.order_by("-pk")[:2])
    is_change = len(latest) == 2 or any(each.actor_id for each in latest)
    if is_change and latest[0].given_at > timezone.now() - LATELY:
        yield f"changed/{latest[0].pk}", "The payout account changed in the last day."


def _over_threshold(withdrawal: Payment, rules: HoldRules) -> Iterator[Ground]:
    until = withdrawal.created_at
    span = (until - timedelta(days=rules.days), until)
    payments = withdrawal.player.payments
    for kind, counted in {
        Payment.Kind.DEPOSIT: payments.filter(status="completed", settled_at__range=span),
        Payment.Kind.WITHDRAWAL: payments.filter(created_at__range=span),
    }.items():
        if (total := total_of(counted.filter(kind=kind))) > rules.threshold:
            yield (
                f"{kind}s/{withdrawal.reference}",
                f"The player’s {kind}s came to {format_money(total)} in {rules.days} days, "
                f"which is over {format_money(rules.threshold)}.",
            )
