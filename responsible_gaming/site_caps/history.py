"""The caps for everyone that bound a player at a past moment."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import QuerySet
from django.utils.dateparse import parse_date

from casino.models import AuditEvent, Player
from casino.sql import first_row
from responsible_gaming import sql
from responsible_gaming.models import Check, SiteCap
from responsible_gaming.periods import day_of
from responsible_gaming.site_caps.rules import Binding, binding


@dataclass(frozen=True)
class CapHistory:
    """All that has decided one player's caps, each list oldest first."""

    caps: Sequence[SiteCap] = ()
    checks: Sequence[Check] = ()
    """Those of identity."""
    born: date | None = None
    corrections: Sequence[tuple[datetime, date | None]] = ()
    """When the birth date was corrected, and what it had been until then, unless that is erased."""

    def binding_at(self, moment: datetime) -> Binding:
        caps = {cap.key: cap for cap in self.caps if cap.at <= moment}
        check = next((each for each in reversed(self.checks) if each.at <= moment), None)
        return binding(
            caps.values(),
            born=next((was for until, was in self.corrections if moment < until), self.born),
            is_checked=bool(check and check.is_valid(moment)),
            on=day_of(moment),
        )

    def changes(self) -> list[datetime]:
        """Every moment at which the answer may change, besides the start of a birthday."""
        moments = [cap.at for cap in self.caps] + [until for until, _ in self.corrections]
        ends = (check.expires_at for check in self.checks if check.expires_at)
        return sorted([*moments, *(check.at for check in self.checks), *ends])


NO_HISTORY = CapHistory()


def history_of(player: Player) -> CapHistory:
    if not first_row(sql.ANY_SITE_CAP):
        return NO_HISTORY  # a shared table asks for every slip, and is spared building queries
    return histories_of(Player.objects.filter(pk=player.pk)).get(player.pk, NO_HISTORY)


def histories_of(players: QuerySet[Player]) -> dict[int, CapHistory]:
    """By player's id, in four queries. It is empty on a site that has never capped everyone."""
    if not (caps := list(SiteCap.objects.order_by("pk"))):
        return {}
    checks, corrections = defaultdict(list), defaultdict(list)
    made = Check.objects.filter(player__in=players, kind=Check.Kind.IDENTITY)
    for check in made.defer("seen").order_by("pk"):
        checks[check.player_id].append(check)
    events = AuditEvent.objects.filter(player__in=players, action="identity_corrected")
    events = events.filter(player__erased_at=None)  # the others' birth dates are gone
    for id, at, before in events.order_by("at").values_list("player", "at", "before"):
        corrections[id].append((at, parse_date(before["date_of_birth"])))
    return {
        id: CapHistory(caps, checks[id], born, corrections[id])
        for id, born in players.values_list("pk", "date_of_birth")
    }
