"""Setting up and running a night. Each step binds the next slip, and none touches a running spin.

The audit log knows a guest by their number, as it could never forget a nickname.
"""

import secrets

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from backoffice.models import Right
from backoffice.refusals import CannotDo
from backoffice.roles import require
from casino import audit_log
from casino.models import Player
from casino.money import Cents
from casino.refusals import Invalid
from roulette.models import Guest, Night
from roulette.models.tables import USUAL_BETTING_SECONDS
from roulette.nights.progress import are_offered, locked_night, progress_of
from roulette.table_changes import check_name, save_table
from roulette.tables import unlisted_table
from wallet.payments import LEAST_DEPOSIT, MOST_DEPOSIT
from wallet.refusals import AmountOutOfRange

Status = Night.Status

MOST_SPINS = 500


def set_up(
    *,
    actor: Player,
    name: str,
    stack: Cents,
    spins: int,
    betting_seconds: int = USUAL_BETTING_SECONDS,
) -> Night:
    """Make a night and its table. Guests can join at once, and bet once it is started."""
    require(actor, Right.CHANGE_SETUP)
    if not are_offered():
        raise CannotDo("Club nights are for play-money sites only.")
    if not LEAST_DEPOSIT <= stack <= MOST_DEPOSIT:
        raise AmountOutOfRange(least=LEAST_DEPOSIT, most=MOST_DEPOSIT)
    if not 1 <= spins <= MOST_SPINS:
        raise Invalid(f"A night has 1 to {MOST_SPINS} spins.", field="spins")
    table = unlisted_table(
        slug=f"night-{secrets.token_hex(6)}", name=name.strip(), betting_seconds=betting_seconds
    )
    with transaction.atomic():
        try:
            check_name(table, table.name)
        except ValidationError:
            message = "Another night or table has this name. Add the date, say."
            raise Invalid(message, field="name") from None
        save_table(table, actor=actor)
        night = Night.objects.create(
            table=table, stack=stack, spins=spins, created_at=timezone.now()
        )
        audit_log.record(
            actor=actor, action="night_set_up", target=night, after={"stack": stack, "spins": spins}
        )
    return night


def start(*, actor: Player, night: Night) -> None:
    """Start play, or go on after a pause."""
    _move(actor, night, Status.PLAYING, action="night_started")


def pause(*, actor: Player, night: Night) -> None:
    _move(actor, night, Status.PAUSED, action="night_paused")


def end(*, actor: Player, night: Night) -> None:
    """End the night before its last spin, for good."""
    _move(actor, night, Status.ENDED, action="night_ended")


def remove_guest(*, actor: Player, guest: Guest) -> None:
    """Take a guest off the standings, for good. Their account and balance stay as they are."""
    require(actor, Right.CHANGE_SETUP)
    with transaction.atomic():
        if progress_of(locked_night(guest.night)).final_since:
            raise CannotDo("The standings are final. A nickname can still be removed.")
        seated = Guest.objects.filter(pk=guest.pk, removed_at=None)
        if not seated.update(removed_at=timezone.now()):
            raise CannotDo("This guest has been removed already.")
        audit_log.record(actor=actor, action="guest_removed", player=guest.player, target=guest)


def remove_nickname(*, actor: Player, guest: Guest) -> None:
    """The guest plays on under their number."""
    require(actor, Right.CHANGE_SETUP)
    with transaction.atomic():
        if not Guest.objects.filter(pk=guest.pk).exclude(nickname="").update(nickname=""):
            raise CannotDo("This nickname has been removed already.")
        audit_log.record(actor=actor, action="nickname_removed", player=guest.player, target=guest)


def _move(actor: Player, night: Night, status: Night.Status, *, action: str) -> None:
    require(actor, Right.CHANGE_SETUP)
    with transaction.atomic():
        night = locked_night(night)
        before = night.status
        if progress_of(night).is_over:
            raise CannotDo("This night is over.")
        if before == status:
            raise CannotDo(f"This night is {status} already.")
        if (before, status) == (Status.WAITING, Status.PAUSED):
            raise CannotDo("This night has not started.")
        night.status = status
        night.ended_at = timezone.now() if status == Status.ENDED else None
        night.save(update_fields=["status", "ended_at"])
        audit_log.record(
            actor=actor,
            action=action,
            target=night,
            before={"status": before},
            after={"status": status},
        )
