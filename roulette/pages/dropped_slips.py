"""The player's slips that a shared table did not play, with what they would have returned."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from casino.accounts.access import player_of
from casino.money import Cents
from casino.paging import page_of
from fairness.models import Slip
from roulette import sentences
from roulette.rules.bets import SpotEntry, expand
from roulette.rules.settlement import ZeroRule, returns

__all__ = ["dropped_slips"]


@dataclass(frozen=True)
class _Dropped:
    slip: Slip

    @property
    def why(self) -> str:
        return sentences.slip_dropped(reason=self.slip.reason, staked=self.slip.staked)

    @property
    def would_have_returned(self) -> Cents | None:
        """None if the spin's seed was never revealed."""
        if (number := self.slip.spin.number) is None:
            return None
        bets = expand([SpotEntry(spot, stake) for spot, stake in self.slip.stakes.items()])
        return returns(bets, ZeroRule.NONE)[number]


@require_safe
def dropped_slips(request: HttpRequest) -> HttpResponse:
    dropped = player_of(request).slips.filter(status=Slip.Status.DROPPED)
    page = page_of(dropped.select_related("spin__chain", "receipt"), request, by="-id", size=10)
    context = {"page": page, "dropped": [_Dropped(slip) for slip in page.items]}
    return render(request, "roulette/shared/dropped_slips.html", context)
