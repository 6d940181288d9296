"""Recording what an officer decided about a limit."""

from collections.abc import Sequence
from datetime import date, datetime

from django.db import transaction

from backoffice import interventions
from backoffice.limits.register import Key
from backoffice.models import LimitReview, Proposal, Right
from backoffice.refusals import CannotDo, check_not_erased, stated
from backoffice.roles import require
from casino import audit_log
from casino.lock import locked, real_time
from casino.models import Player
from casino.refusals import Invalid, StaffCannotPlay
from responsible_gaming import caps, limits, wording
from responsible_gaming.periods import day_of, months_after
from responsible_gaming.usage import use_of

Decision = LimitReview.Decision

USUAL_MONTHS, MOST_MONTHS = 6, 24
MOST_AT_ONCE = 200


def usual_next(now: datetime) -> date:
    return day_of(months_after(now, USUAL_MONTHS))


def review(
    *,
    actor: Player,
    player: Player,
    kind: str,
    period: str,
    decision: str,
    next_on: date,
    note: str = "",
    cap: int | None = None,
) -> tuple[LimitReview, Proposal | None]:
    """A cap is set as from the player's file: one that is looser than theirs becomes a proposal."""
    require(actor, Right.REVIEW_LIMITS)
    if player.is_staff:
        raise StaffCannotPlay
    if (Decision(decision) == Decision.CAP) != (cap is not None):
        raise Invalid("A cap needs an amount, and no other decision takes one.", field="cap")
    note = note.strip() if decision == Decision.FINE else stated(note, field="note")
    with locked(player) as now:
        check_not_erased(player)
        _check_next(next_on, real_time(now))
        use = use_of(limits.limit_of(player, kind, period, now), now)
        made = LimitReview.objects.create(
            player=player,
            kind=kind,
            period=period,
            at=now,
            reviewer=actor,
            in_force=use.limit.in_force,
            used=use.used,
            decision=decision,
            cap=cap,
            note=note,
            next_on=next_on,
        )
        audit_log.record(
            actor=actor,
            action="limit_reviewed",
            player=player,
            target=use.limit.name,
            after={
                "decision": made.get_decision_display(),
                "in_force": wording.quantity(kind, made.in_force),
                "used": wording.quantity(kind, made.used),
                "next_review": next_on.isoformat(),
            },
            reason=note,
            now=now,
        )
        if cap is None:
            return made, None
        return made, interventions.set_cap(
            actor=actor, player=player, kind=kind, period=period, cap=cap, reason=note
        )


def is_tighter(cap: int, *, than: int | None) -> bool:
    return than is None or cap < than


def cap_several(
    *, actor: Player, keys: Sequence[Key], cap: int, note: str, next_on: date
) -> list[LimitReview]:
    """Cap and review them all, or none. A cap that is as low already is left as it is."""
    require(actor, Right.REVIEW_LIMITS)
    check_selection(keys)
    players, made = Player.objects.in_bulk({id for id, _, _ in keys}), []
    with transaction.atomic():
        for id, kind, period in sorted(set(keys)):  # in one order, against deadlocks
            with locked(player := players[id]):
                if is_tighter(cap, than=caps.cap_of(player, kind, period)):
                    one, _ = review(
                        actor=actor,
                        player=player,
                        kind=kind,
                        period=period,
                        decision=Decision.CAP,
                        cap=cap,
                        note=note,
                        next_on=next_on,
                    )
                    made.append(one)
    if not made:
        raise CannotDo("Each of these has a cap as low as that already.")
    return made


def check_selection(keys: Sequence[Key]) -> None:
    if not 0 < len(keys) <= MOST_AT_ONCE:
        raise Invalid(f"Tick the rows to cap: at least one, and at most {MOST_AT_ONCE}.")
    if len({kind == "time" for _, kind, _ in keys}) > 1:
        raise Invalid("One amount cannot cap both money and time. Tick rows of only one of them.")


def _check_next(day: date, now: datetime) -> None:
    if not day_of(now) < day <= day_of(months_after(now, MOST_MONTHS)):
        raise Invalid(f"Choose a day after today, within {MOST_MONTHS} months.", field="next_on")
