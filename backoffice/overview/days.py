"""Each day's sums. A sweep stores those of days that are over, and the rest are summed when asked.

Days are stored in order, and only if something happened in them. A transfer can be dated before
it is written: a slip that is played late, or a machine whose clock is behind. So the last stored
day notes the newest transfer, and a newer one that falls in a stored day puts that day, and all
after it, out of date.
"""

from collections.abc import Iterator
from datetime import date, datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Max, Min, QuerySet
from django.utils import timezone

from backoffice.models import DayTotals
from backoffice.one_moment import one_moment
from backoffice.overview.sums import Sums, sums_between
from backoffice.reconciliation import moments_of
from casino import sweeps
from casino.days import start_of
from fairness.models import Round
from roulette.shared.due import play_due_slips
from wallet.models import Transfer

SETTLING = timedelta(minutes=10)
"""After midnight, for the day's last transactions to end."""


def sums_by_day(until: date) -> dict[date, Sums]:
    """Of every day on which something happened, up to and with that one. Call in `one_moment`."""
    stored, _ = _up_to_date()
    rows = stored.filter(day__lte=until).values_list("day", "sums")
    days = {day: Sums.from_json(sums) for day, sums in rows}
    for day in _busy_days(after=max(days, default=None), until=until):
        days[day] = sums_between(*moments_of(day))
    return days


def sum_finished_days() -> None:
    """Store the sums of each day that is over, unless they are stored and up to date."""
    play_due_slips()
    while _store_next_day():
        sweeps.note_progress()


def _store_next_day() -> bool:
    yesterday = timezone.localdate(timezone.now() - SETTLING) - timedelta(days=1)
    with one_moment():
        stored, newest = _up_to_date()
        last = stored.aggregate(last=Max("day"))["last"]
        if not (day := next(_busy_days(after=last, until=yesterday), None)):
            return False
        sums = sums_between(*moments_of(day))
    with transaction.atomic():
        DayTotals.objects.filter(**{"day__gt": last} if last else {}).delete()
        DayTotals.objects.create(
            day=day, zone=settings.TIME_ZONE, last_transfer=newest, sums=vars(sums)
        )
    return True


def _up_to_date() -> tuple[QuerySet[DayTotals], int]:
    """The stored days that are still true, and the id of the newest transfer."""
    stored = DayTotals.objects.filter(zone=settings.TIME_ZONE)
    if (seen := stored.order_by("day").values_list("last_transfer", flat=True).last()) is None:
        return stored, Transfer.objects.aggregate(newest=Max("pk", default=0))["newest"]
    # Without the count, a database would look for the earliest along its whole index by time.
    newer = Transfer.objects.filter(pk__gt=seen).aggregate(
        earliest=Min("created_at"), newest=Max("pk"), count=Count("pk")
    )
    if not newer["count"]:
        return stored, seen
    return stored.filter(day__lt=timezone.localdate(newer["earliest"])), newer["newest"]


def _busy_days(*, after: date | None, until: date) -> Iterator[date]:
    """Those with a transfer or a round. A spin that only keeps a prisoner has no transfer."""
    since = start_of(after + timedelta(days=1) if after else date(1970, 1, 1))
    while (first := _first_record(since)) and (day := timezone.localdate(first)) <= until:
        yield day
        since = moments_of(day)[1]


def _first_record(since: datetime) -> datetime | None:
    firsts = (
        Transfer.objects.filter(created_at__gte=since).aggregate(at=Min("created_at"))["at"],
        Round.objects.filter(played_at__gte=since).aggregate(at=Min("played_at"))["at"],
    )
    return min(filter(None, firsts), default=None)
