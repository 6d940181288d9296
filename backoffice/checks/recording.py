"""Recording a check, and what follows from its result."""

from datetime import date, datetime, timedelta

from backoffice.models import Right
from backoffice.refusals import CannotDo, check_not_erased, stated
from backoffice.roles import require
from casino import audit_log
from casino.accounts.players import ADULT
from casino.days import start_of
from casino.lock import locked, locked_time, real_time
from casino.models import Player
from casino.models.player import age
from casino.refusals import Invalid, StaffCannotPlay
from responsible_gaming.checks import notices, under_age
from responsible_gaming.models import Check
from responsible_gaming.periods import day_of

Kind, Result = Check.Kind, Check.Result

FINDINGS = (Result.PASSED, Result.FAILED, Result.UNDER_AGE)


def record_check(
    *,
    actor: Player,
    player: Player,
    kind: str,
    seen: str,
    result: str,
    valid_until: date | None = None,
) -> Check:
    """`valid_until` is the last day on which one that passed counts. Without it, it has no end.

    Finding the player under 18 suspends them, and opens a case.
    """
    require(actor, Right.RECORD_CHECKS)
    if player.is_staff:
        raise StaffCannotPlay
    if kind not in Kind.values or result not in FINDINGS:
        raise Invalid("There is no such check or result.")
    if result == Result.UNDER_AGE and kind != Kind.IDENTITY:
        raise Invalid("Record this as a check of identity and age.", field="kind")
    with locked(player) as now:
        check_not_erased(player)
        expires_at = None
        if result == Result.PASSED:
            expires_at = _end_of(valid_until, real_time(now))
            _check_is_adult(player, now)
        check = _add(actor, player, kind, result, stated(seen, field="seen"), expires_at)
        if result == Result.UNDER_AGE:
            under_age.stop(actor=actor, player=player)
        elif kind == Kind.IDENTITY:
            notices.tell_of(check)
        return check


def void_identity_check(*, actor: Player, player: Player) -> None:
    """For the service that changes a name or birth date, under the player's lock."""
    latest = player.checks.current().filter(kind=Kind.IDENTITY).first()
    if latest and latest.result == Result.PASSED:
        seen = "The name or birth date was changed."
        notices.tell_of(_add(actor, player, Kind.IDENTITY, Result.VOID, seen, None))


def _add(
    actor: Player, player: Player, kind: str, result: str, seen: str, expires_at: datetime | None
) -> Check:
    now = locked_time(player)
    check = Check.objects.create(
        player=player,
        kind=kind,
        at=now,
        actor=actor,
        seen=seen,
        result=result,
        expires_at=expires_at,
    )
    until = {"valid_until": str(check.valid_until or "no end")} if result == Result.PASSED else {}
    audit_log.record(
        actor=actor,
        action="check_voided" if result == Result.VOID else "check_recorded",
        player=player,
        target=check,
        after={"result": check.get_result_display(), **until},
        reason=seen,
        now=now,
    )
    return check


def _end_of(last_day: date | None, now: datetime) -> datetime | None:
    if last_day and last_day < day_of(now):
        raise Invalid("This day has passed, so the check would never count.", field="valid_until")
    return start_of(last_day + timedelta(days=1)) if last_day else None


def _check_is_adult(player: Player, now: datetime) -> None:
    player.refresh_from_db(fields=["date_of_birth"])
    if player.date_of_birth and age(player.date_of_birth, on=day_of(now)) < ADULT:
        raise CannotDo(f"By the birth date on file, they are under {ADULT}. Correct it first.")
