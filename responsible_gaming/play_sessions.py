"""Play sessions. They belong to the player, and to no browser."""

from datetime import datetime, timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from casino.lock import locked, locked_time
from casino.models import Player
from casino.money import Cents
from casino.notices import notify
from casino.sql import first_row, insert, write
from casino.sweeps import for_each
from responsible_gaming import sentences, sql
from responsible_gaming.models import PlaySession
from responsible_gaming.models.sessions import MICROSECOND, SESSION_GAP
from responsible_gaming.periods import Period, Span, span_of

SUMMARY_FROM = timedelta(hours=1)


def latest_session(player: Player) -> PlaySession | None:
    return player.play_sessions.order_by("-started_at").first()


def current_session(player: Player, now: datetime) -> PlaySession | None:
    latest = latest_session(player)
    return latest if latest and latest.is_active(now) else None


def time_played(latest: PlaySession | None, period: str, span: Span) -> timedelta:
    return latest.played_in(period, span) if latest else timedelta()


def add_spin(
    player: Player,
    latest: PlaySession | None,
    *,
    staked: Cents,
    returned: Cents,
    check_minutes: int,
) -> None:
    now = locked_time(player)
    if latest and latest.is_active(now):
        write(sql.EXTEND_SESSION, now, staked, returned, latest.pk)
        return
    session = PlaySession(
        player=player,
        started_at=now,
        last_spin_at=now,
        spins=1,
        staked=staked,
        returned=returned,
        check_minutes=check_minutes,
        check_from=now,
        check_due_at=now + timedelta(minutes=check_minutes),
        **{
            f"earlier_in_{period}": time_played(latest, period, span_of(period, now)) // MICROSECOND
            for period in Period.values
        },
    )
    insert([session])


def voided(session: PlaySession) -> Cents:
    """What voids of its rounds have moved: above zero, to the player."""
    row = first_row(sql.VOIDED, session.player_id, session.started_at, session.last_spin_at)
    return int(row[0]) if row else 0


def figures(session: PlaySession) -> str:
    return sentences.session_result(
        staked=session.staked, returned=session.returned, voided=voided(session)
    )


def wrap_up_ended_sessions() -> None:
    """E-mail a summary of each long one. A session whose check is still to be told waits."""
    ended = PlaySession.objects.filter(
        is_wrapped_up=False, last_spin_at__lte=timezone.now() - SESSION_GAP
    )
    for_each(ended.select_related("player"), _wrap_up)


def _wrap_up(session: PlaySession) -> None:
    with locked(session.player, is_news=False) as now:
        session.refresh_from_db()
        if session.is_active(now) or (session.check_is_due(now) and not session.check_told):
            return
        session.is_wrapped_up = True
        session.save(update_fields=["is_wrapped_up"])
        if session.length >= SUMMARY_FROM:
            _summarise(session, now)


def _summarise(session: PlaySession, now: datetime) -> None:
    notify(
        player=session.player,
        kind="session_summary",
        key=session.pk,
        message=sentences.session_summary(
            started_at=session.started_at,
            spins=session.spins,
            played=session.length,
            result=figures(session),
        ),
        link=reverse("protection:home"),
        email_subject=gettext_lazy("Your play session"),
        now=now,
    )
