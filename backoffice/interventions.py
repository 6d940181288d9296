"""What staff do to protect a player. Each checks the right, and calls protection's own service."""

from datetime import date

from django.utils import timezone

from backoffice import checks, proposals
from backoffice.models import Proposal, Right
from backoffice.refusals import CannotDo, check_not_erased, stated
from backoffice.roles import may, require
from casino import audit_log
from casino.accounts.players import ADULT, check_birth_date
from casino.lock import locked
from casino.models import Player
from casino.models.player import age
from casino.signals import player_changed
from responsible_gaming import breaks, caps, cases, identity, returns, wording
from responsible_gaming.bars import bars_of
from responsible_gaming.checks.repayment import is_under_age
from responsible_gaming.limits import check_amount, is_looser
from responsible_gaming.models import Break, Case, Check, IdentityMatch, Limit, ReturnRequest

Kind = Proposal.Kind


def record_time_out(*, actor: Player, player: Player, hours: int, reason: str) -> Break:
    require(actor, Right.RECORD_BREAKS)
    return breaks.time_out(player=player, hours=hours, actor=actor, reason=stated(reason))


def record_exclusion(*, actor: Player, player: Player, months: int | None, reason: str) -> Break:
    require(actor, Right.RECORD_BREAKS)
    return breaks.self_exclude(player=player, months=months, actor=actor, reason=stated(reason))


def suspend(*, actor: Player, player: Player, reason: str) -> Break:
    require(actor, Right.PROTECT_PLAYERS)
    return breaks.suspend(actor=actor, player=player, reason=stated(reason))


def propose_end_of_suspension(*, actor: Player, player: Player, reason: str) -> Proposal:
    with locked(player) as now:
        if not (suspension := bars_of(player, now).suspension):
            raise CannotDo("This account is not suspended.")
        if is_under_age(player):
            raise CannotDo("They were found to be under 18. A check of age has to pass first.")
        draft = Proposal(
            kind=Kind.END_SUSPENSION,
            player=player,
            subject=str(suspension.pk),
            summary="End the suspension",
        )
        return proposals.propose(draft, actor=actor, reason=reason)


def set_cap(
    *, actor: Player, player: Player, kind: str, period: str, cap: int | None, reason: str
) -> Proposal | None:
    """A first or lower cap applies at once. A higher one, or none, becomes a proposal."""
    require(actor, Right.PROTECT_PLAYERS)
    check_amount(cap)
    reason, name = stated(reason), Limit(kind=kind, period=period).name
    with locked(player):
        standing = caps.cap_of(player, kind, period)
        if is_looser(cap, than=standing):
            old, new = (wording.quantity(kind, each) for each in (standing, cap))
            draft = Proposal(
                kind=Kind.LOOSER_CAP,
                player=player,
                subject=f"{kind}:{period}",
                amount=cap,
                replaces=standing,
                summary=f"Loosen the cap on the {name} from {old} to {new}",
            )
            return proposals.propose(draft, actor=actor, reason=reason)
        if cap is None:
            raise CannotDo(f"The {name} has no cap to remove. Enter an amount.")
        caps.tighten_cap(
            actor=actor, player=player, kind=kind, period=period, cap=cap, reason=reason
        )
        return None


def decline_increase(*, actor: Player, limit: Limit, reason: str) -> None:
    require(actor, Right.PROTECT_PLAYERS)
    caps.decline_increase(actor=actor, limit=limit, reason=stated(reason))


def decide_return(*, actor: Player, request: ReturnRequest, approve: bool, reason: str) -> None:
    require(actor, Right.PROTECT_PLAYERS)
    returns.decide_return(actor=actor, request=request, approve=approve, reason=stated(reason))


def confirm_match(*, actor: Player, match: IdentityMatch, reason: str) -> None:
    require(actor, Right.PROTECT_PLAYERS)
    identity.confirm_match(actor=actor, match=match, reason=stated(reason))


def propose_clearing(*, actor: Player, match: IdentityMatch, reason: str) -> Proposal:
    if match.status == IdentityMatch.Status.CLEARED:
        raise CannotDo("This match has been cleared already.")
    draft = Proposal(
        kind=Kind.CLEAR_MATCH,
        player=match.player,
        subject=str(match.pk),
        summary=f"Clear the match with {match.other}",
    )
    return proposals.propose(draft, actor=actor, reason=reason)


def assign_case(*, actor: Player, case: Case, assignee: Player | None) -> None:
    require(actor, Right.PROTECT_PLAYERS)
    if assignee and not may(assignee, Right.PROTECT_PLAYERS):
        raise CannotDo(f"{assignee} does not work cases.")
    cases.assign(actor=actor, case=case, assignee=assignee)


def close_case(*, actor: Player, case: Case, outcome: str, note: str) -> None:
    require(actor, Right.PROTECT_PLAYERS)
    cases.close(actor=actor, case=case, outcome=outcome, note=stated(note, field="note"))


def correct_identity(
    *,
    actor: Player,
    player: Player,
    first_name: str,
    last_name: str,
    date_of_birth: date,
    reason: str,
) -> None:
    require(actor, Right.PROTECT_PLAYERS)
    is_child = 0 <= age(date_of_birth, on=timezone.localdate()) < ADULT
    if not is_child:
        check_birth_date(date_of_birth)
    after = {"first_name": first_name, "last_name": last_name, "date_of_birth": date_of_birth}
    with locked(player) as now:
        check_not_erased(player)
        before = Player.objects.values(*after).get(pk=player.pk)
        player.first_name, player.last_name = first_name, last_name
        player.date_of_birth = date_of_birth
        player.save(update_fields=list(after))
        player_changed.send(Player, player=player, now=now)
        audit_log.record(
            actor=actor,
            action="identity_corrected",
            player=player,
            before={name: str(value) for name, value in before.items()},
            after={name: str(value) for name, value in after.items()},
            reason=stated(reason),
            now=now,
        )
        if is_child:
            kind, result = Check.Kind.IDENTITY, Check.Result.UNDER_AGE
            checks.record_check(actor=actor, player=player, kind=kind, result=result, seen=reason)
        elif before != after:
            checks.void_identity_check(actor=actor, player=player)
