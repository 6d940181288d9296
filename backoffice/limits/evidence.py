"""A player's reviews and checks, and the caps for everyone, as the evidence gives them."""

from collections.abc import Iterator
from typing import Any

from backoffice.models import LimitReview
from casino.archives import Member
from casino.spreadsheets import Row, csv_lines
from responsible_gaming.models import Check, DeclinedOffer, SiteCap
from responsible_gaming.records import Records, quantity_cell

_REVIEWS = (
    *("time", "kind", "period", "in_force", "used"),
    *("decision", "cap", "by", "note", "next_review"),
)
_CHECKS = ("time", "kind", "result", "expires", "by", "seen")


class Oversight:
    """Checks are given from the first on, since an earlier one may be the one that counted."""

    def __init__(self, records: Records) -> None:
        player, ever = records.player, Records(records.player, None, records.before)
        self.reviews = records.within(player.limit_reviews.select_related("reviewer"), "at")
        self.checks = ever.within(player.checks.select_related("actor"), "at")
        self.site_caps = records.within(SiteCap.objects.all(), "at")
        self.declined = records.within(DeclinedOffer.objects.filter(player=player), "at")

    def summary(self) -> dict[str, Any]:
        return dict(vars(self))

    def files(self) -> Iterator[Member]:
        yield "reviews.csv", csv_lines(_REVIEWS, map(_review, self.reviews), time="time")
        yield "checks-by-staff.csv", csv_lines(_CHECKS, map(_check, self.checks), time="time")


def _review(review: LimitReview) -> Row:
    most, used, cap = (
        quantity_cell(review.kind, n) for n in (review.in_force, review.used, review.cap)
    )
    decided = (review.decision, cap, str(review.reviewer), review.note, review.next_on)
    return review.at, review.kind, review.period, most, used, *decided


def _check(check: Check) -> Row:
    return check.at, check.kind, check.result, check.expires_at, str(check.actor), check.seen
