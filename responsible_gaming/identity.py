"""Holding an account that may belong to someone who is on a break, or has closed another."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from django.conf import settings
from django.db import transaction

from casino import audit_log
from casino.lock import locked, time_for
from casino.models import Player
from casino.sql import first_row
from responsible_gaming.bars import breaks_at
from responsible_gaming.models import Break, IdentityMatch, Mailbox
from responsible_gaming.refusals import NotPossible
from responsible_gaming.resemblance import Name, mailbox, names_resemble
from wallet import sql as wallet_sql
from wallet.payouts.accounts import sharer_ids

Ground = IdentityMatch.Ground
Status = IdentityMatch.Status


def compare(player: Player, now: datetime) -> None:
    """For an account that is new, or whose address, name or birth date has changed."""
    Mailbox.objects.get_or_create(player=player, address=mailbox(player.email))
    _now_and_after_commit(partial(_hold_if_lookalike, player, now))
    if breaks_at(player, now):
        hold_lookalikes(player, now)


def compare_bank_accounts(player: Player, now: datetime) -> None:
    """For a player who has given a bank account, or been seen to deposit from one."""
    if _sharers(player):
        compare(player, now)


def hold_lookalikes(excluded: Player, now: datetime) -> None:
    """Hold the accounts that resemble one on a break.

    An exclusion holds them until staff clear them; any other break, for as long as it lasts.
    """
    _now_and_after_commit(partial(_hold_lookalikes, excluded, now))


def confirm_match(*, actor: Player, match: IdentityMatch, reason: str) -> None:
    """It is the same person, so the hold stays. Only two members of staff can clear it."""
    with locked(match.player) as now:
        match.refresh_from_db()
        if match.status != Status.OPEN:
            raise NotPossible("This match has been decided already.")
        _decide(match, Status.CONFIRMED, actor, now)
        audit_log.record(
            actor=actor,
            action="match_confirmed",
            player=match.player,
            target=match,
            before={"status": Status.OPEN},
            after={"status": match.status},
            reason=reason,
            now=now,
        )


def clear_match(*, actor: Player, match: IdentityMatch) -> None:
    """The effect of an approved proposal, which writes the audit event."""
    with locked(match.player) as now:
        match.refresh_from_db()
        if match.status == Status.CLEARED:
            raise NotPossible("This match has been cleared already.")
        _decide(match, Status.CLEARED, actor, now)


def _now_and_after_commit(look: Callable[[], None]) -> None:
    """A sign-up and an exclusion at one moment cannot see each other until one has committed."""
    look()
    # Django logs a failure by the function's name, and a `partial` has none.
    transaction.on_commit(lambda: look(), robust=True)


def _hold_if_lookalike(player: Player, now: datetime) -> None:
    for other, ground in _lookalikes(player).items():
        has_closed = other.closed_at and ground != Ground.BANK
        if has_closed or breaks_at(other, max(now, time_for(other))):
            _hold(player, other, ground, now)


def _hold_lookalikes(excluded: Player, now: datetime) -> None:
    is_temporary = not _has_left(excluded, now)
    for other, ground in _lookalikes(excluded).items():
        if not other.closed_at:
            _hold(other, excluded, ground, now, is_temporary=is_temporary)


def _has_left(player: Player, now: datetime) -> bool:
    in_force = breaks_at(player, max(now, time_for(player)))
    return bool(player.closed_at) or any(e.kind == Break.Kind.SELF_EXCLUSION for e in in_force)


def _lookalikes(player: Player) -> dict[Player, Ground]:
    others = Player.objects.filter(is_staff=False).exclude(pk=player.pk)
    name = Name(player.first_name, player.last_name)
    by_name = {
        other: Ground.NAME
        for other in others.filter(date_of_birth=player.date_of_birth)
        if names_resemble(name, Name(other.first_name, other.last_name))
    }
    by_address = others.filter(mailboxes__address__in=player.mailboxes.values("address"))
    by_bank = dict.fromkeys(_sharers(player), Ground.BANK)
    return by_bank | by_name | dict.fromkeys(by_address, Ground.EMAIL)


def _sharers(player: Player) -> list[Player]:
    """Those with one of the player's bank accounts, if Compliance has made that a ground."""
    is_a_ground = settings.CASHIER == "bank" and first_row(wallet_sql.MATCHES_ACCOUNTS)
    others = sharer_ids(player) if is_a_ground else []
    return list(Player.objects.filter(pk__in=others)) if others else []


def _hold(
    player: Player, other: Player, ground: Ground, now: datetime, *, is_temporary: bool = False
) -> None:
    """Without the held player's lock: two who exclude themselves at once would deadlock.

    Staff's clearance stands for its own ground, until the other account begins a new break.
    """
    same = player.matches.filter(other=other, ground=ground, status=Status.CLEARED)
    cleared = same.order_by("decided_at").last()
    if cleared and not other.breaks.filter(started_at__gt=cleared.decided_at).exists():
        return
    match = IdentityMatch(
        player=player, other=other, ground=ground, found_at=now, is_temporary=is_temporary
    )
    IdentityMatch.objects.bulk_create([match], ignore_conflicts=True)
    if _has_left(other, now):
        temporary = player.matches.filter(other=other, is_temporary=True)
        temporary.exclude(status=Status.CLEARED).update(is_temporary=False)


def _decide(match: IdentityMatch, status: Status, actor: Player, now: datetime) -> None:
    match.status, match.decided_by, match.decided_at = status, actor, now
    match.save()
