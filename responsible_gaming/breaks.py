"""Starting a break, and ending a suspension. For the end of an exclusion, see `returns`."""

from datetime import datetime, timedelta

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from casino import audit_log
from casino.languages.formats import number
from casino.lock import locked, real_time
from casino.models import Player
from casino.notices import notify
from casino.refusals import Invalid, StaffCannotPlay
from casino.signals import player_departed
from responsible_gaming import identity, limits, returns, reviews, sentences
from responsible_gaming.bars import bars_of, breaks_at
from responsible_gaming.markers.sweep import look_at
from responsible_gaming.models import Break, Lifting
from responsible_gaming.periods import months_after
from responsible_gaming.refusals import NotPossible
from wallet.ledger import wallet_of

Kind = Break.Kind

LEAST_HOURS, MOST_HOURS = 24, 1008
TERMS = (6, 12, 24, 60)
STARTED = "break_started"

_SUBJECTS = {
    Kind.TIME_OUT.value: gettext_lazy("Your time-out"),
    Kind.SELF_EXCLUSION.value: gettext_lazy("Your self-exclusion"),
    Kind.SUSPENSION.value: gettext_lazy("Your suspension"),
}


def time_out(*, player: Player, hours: int, actor: Player | None = None, reason: str = "") -> Break:
    """`actor` is the member of staff whom the player asked, if it was not done on the site."""
    if not LEAST_HOURS <= hours <= MOST_HOURS:
        bounds = {"least": LEAST_HOURS, "most": number(MOST_HOURS)}
        raise Invalid(_("A time-out lasts %(least)s to %(most)s hours.") % bounds, field="hours")
    with locked(player) as now:
        ends_at = real_time(now) + timedelta(hours=hours)
        taken = _start(player, Kind.TIME_OUT, now, ends_at, actor, reason)
        _tell_timed_out(taken, now)
        return taken


def self_exclude(
    *, player: Player, months: int | None, actor: Player | None = None, reason: str = ""
) -> Break:
    """None is indefinite."""
    if months is not None and months not in TERMS:
        raise Invalid(_("Choose 6, 12, 24 or 60 months, or no end."), field="months")
    with locked(player) as now:
        until = None if months is None else months_after(real_time(now), months)
        returns.cancel_any_under_way(player, now)
        taken = _start(player, Kind.SELF_EXCLUSION, now, until, actor, reason)
        limits.cancel_all_increases(player, now)
        player_departed.send(Player, player=player, now=now, reason="self_exclusion")
        look_at(player)
        _tell_excluded(taken, now)
        return taken


def suspend(*, actor: Player, player: Player, reason: str) -> Break:
    with locked(player) as now:
        if bars_of(player, now).suspension:
            raise NotPossible("This account is suspended already.")
        taken = _start(player, Kind.SUSPENSION, now, None, actor, reason)
        _tell(taken, sentences.suspension_begun(), now)
        return taken


def lift_suspension(suspension: Break, *, proposed_by: Player, approved_by: Player) -> None:
    """The effect of an approved proposal. The database refuses one person in both parts."""
    with locked(suspension.player) as now:
        if bars_of(suspension.player, now).suspension != suspension:
            raise NotPossible("This suspension is not in force.")
        Lifting.objects.create(
            suspension=suspension, at=now, proposed_by=proposed_by, approved_by=approved_by
        )
        reviews.resume(suspension.player)
        _tell(suspension, sentences.suspension_ended(), now, kind="suspension_ended")


def _start(
    player: Player,
    kind: Kind,
    now: datetime,
    until: datetime | None,
    actor: Player | None,
    reason: str,
) -> Break:
    if player.is_staff:
        raise StaffCannotPlay
    before = [str(each) for each in breaks_at(player, now)]
    taken = Break.objects.create(
        player=player, kind=kind, started_at=now, until=until, actor=actor, reason=reason
    )
    identity.hold_lookalikes(player, now)
    if actor:
        audit_log.record(
            actor=actor,
            action=f"{kind}_recorded",
            player=player,
            target=taken,
            before={"breaks": "; ".join(before) or "none"},
            after={"breaks": "; ".join([*before, str(taken)])},
            reason=reason,
            now=now,
        )
    return taken


def _tell_timed_out(taken: Break, now: datetime) -> None:
    """Its end must not read as the day on which play can resume, if another break outlasts it."""
    bars = bars_of(taken.player, now)
    until = bars.until(Kind.TIME_OUT) or taken.term_ends_at
    if bars.exclusion:
        _tell(taken, sentences.time_out_within_exclusion(), now)
    elif bars.suspension:
        _tell(taken, sentences.time_out_within_suspension(until=until), now)
    else:
        _tell(taken, sentences.time_out_begun(until=until), now)


def _tell_excluded(taken: Break, now: datetime) -> None:
    longest = bars_of(taken.player, now).exclusion or taken
    balance = wallet_of(taken.player).balance
    message = sentences.exclusion_begun(term_ends_at=longest.term_ends_at, balance=balance)
    link = f"{reverse('wallet:home')}?withdraw=all#withdraw" if balance else ""
    _tell(taken, message, now, link=link)


def _tell(
    taken: Break, message: str, now: datetime, *, kind: str = STARTED, link: str = ""
) -> None:
    notify(
        player=taken.player,
        kind=kind,
        key=taken.pk,
        message=message,
        link=link or reverse("protection:home"),
        email_subject=_SUBJECTS[taken.kind],
        now=now,
    )
