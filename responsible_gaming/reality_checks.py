"""Reality checks. The spin enforces one that is due (see `guards`); the sweep only tells."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from casino.lock import locked
from casino.models import Player
from casino.notices import notify
from casino.refusals import Invalid
from casino.sql import first_row, record_from
from casino.sweeps import for_each
from responsible_gaming import sentences, sql
from responsible_gaming.models import PlaySession, RealityCheck, Standing
from responsible_gaming.models.sessions import SESSION_GAP
from responsible_gaming.play_sessions import figures
from responsible_gaming.refusals import NotDue
from responsible_gaming.wording import MINUTE

NOTICE = "reality_check"
LEAST_MINUTES, MOST_MINUTES = 1, 120


@dataclass(frozen=True)
class Play:
    """Where a player's session and its check stand."""

    latest: PlaySession | None
    chosen_minutes: int
    now: datetime

    @property
    def session(self) -> PlaySession | None:
        return self.latest if self.latest and self.latest.is_active(self.now) else None

    @property
    def unanswered(self) -> PlaySession | None:
        """The session whose check is due, which may have ended since."""
        return self.latest if self.latest and self.latest.check_is_due(self.now) else None

    @property
    def minutes(self) -> int:
        return self.session.check_minutes if self.session else self.chosen_minutes

    @property
    def due_at(self) -> datetime | None:
        counting = self.session or self.unanswered
        return counting.check_due_at if counting else None

    @property
    def time_played(self) -> timedelta:
        return _time_played(self.latest, self.now) if self.latest else timedelta()


def play_of(player: Player, now: datetime) -> Play:
    if not (row := first_row(sql.PLAY, player.pk)):
        raise Standing.DoesNotExist
    minutes, *session = row
    latest = record_from(PlaySession, session) if session[0] else None
    if latest:
        latest.player = player
    return Play(latest, minutes, now)


def set_interval(*, player: Player, minutes: int) -> Play:
    """During a session, a longer interval waits for the next check."""
    if not LEAST_MINUTES <= minutes <= MOST_MINUTES:
        bounds = {"least": LEAST_MINUTES, "most": MOST_MINUTES}
        raise Invalid(_("Choose %(least)s to %(most)s minutes.") % bounds, field="minutes")
    with locked(player) as now:
        Standing.objects.filter(player=player).update(check_minutes=minutes)
        play = play_of(player, now)
        if (session := play.session) and minutes < session.check_minutes:
            session.check_minutes = minutes
            if not play.unanswered:
                session.check_due_at = max(now, session.check_from + minutes * MINUTE)
            session.save()
        return play


def acknowledge(*, player: Player) -> Play:
    with locked(player) as now:
        play = play_of(player, now)
        if not (session := play.unanswered):
            raise NotDue
        RealityCheck.objects.create(
            player=player,
            due_at=session.check_due_at,
            answered_at=now,
            minutes_played=play.time_played // MINUTE,
            staked=session.staked,
            returned=session.returned,
        )
        session.check_minutes, session.check_from = play.chosen_minutes, now
        session.check_due_at, session.check_told = now + play.chosen_minutes * MINUTE, False
        session.save()
        player.notices.filter(kind=NOTICE, dismissed_at=None).update(dismissed_at=now)
        return play


def tell_of_due_checks() -> None:
    due = PlaySession.objects.filter(
        is_wrapped_up=False,
        check_told=False,
        check_due_at__lte=timezone.now(),
        check_due_at__lt=F("last_spin_at") + SESSION_GAP,
    )
    for_each(due.select_related("player"), _tell_if_due)


def _tell_if_due(session: PlaySession) -> None:
    with locked(session.player, is_news=False) as now:
        session.refresh_from_db()
        if session.check_is_due(now):
            _tell(session, now)


def _tell(session: PlaySession, now: datetime) -> None:
    notify(
        player=session.player,
        kind=NOTICE,
        key=session.check_due_at.isoformat(),
        message=sentences.reality_check(played=_time_played(session, now), result=figures(session)),
        link=reverse("protection:home"),
        now=now,
    )
    session.check_told = True
    session.save(update_fields=["check_told"])


def _time_played(session: PlaySession, now: datetime) -> timedelta:
    """It stops when the session ends, and never goes back on what a check has already said."""
    return min(now, session.ends_at) - session.started_at
