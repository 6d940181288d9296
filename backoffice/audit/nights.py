"""Whether each club night kept to its guests and its number of spins."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef

from backoffice.audit.report import Fault
from fairness.models import Round
from roulette.models import Night
from roulette.nights.progress import progress_of

__all__ = ["check_nights"]


def check_nights() -> Iterator[Fault]:
    for night in list(Night.objects.select_related("table")):
        if (played := progress_of(night).played) > night.spins:
            yield Fault(f"Club night {night.pk}", f"It has had {played} of {night.spins} spins.")
        by_a_guest = Exists(night.guests.filter(player=OuterRef("player")))
        for round in Round.objects.filter(spin__table=night.table.slug).exclude(by_a_guest):
            yield Fault(str(round), f"Its player is no guest of club night {night.pk}.")
