"""Compliance's reviews, checks and caps for everyone, in few words."""

from django.utils import timezone

from backoffice import checks
from backoffice.limits import reviews, site_caps
from tests.support.players import make_staff


def cap_everyone(kind, period, amount, group="everyone", *, actor=None, **more):
    actor = actor or make_staff("Compliance")
    return site_caps.set_cap(
        actor=actor, group=group, kind=kind, period=period, amount=amount, reason="Policy", **more
    )


def loosen_for_everyone(*terms, **more):
    return site_caps.approve(actor=make_staff("Compliance"), proposal=cap_everyone(*terms, **more))


def record_check(player, result="passed", kind="identity", *, actor=None, seen="Passport", **more):
    actor = actor or make_staff("Compliance")
    return checks.record_check(
        actor=actor, player=player, kind=kind, result=result, seen=seen, **more
    )


def review(player, kind, period, decision="fine", *, actor=None, **more):
    terms = {"next_on": reviews.usual_next(timezone.now()), **more}
    actor = actor or make_staff("Compliance")
    return reviews.review(
        actor=actor, player=player, kind=kind, period=period, decision=decision, **terms
    )[0]
