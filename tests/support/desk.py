"""Every route of the admin, with an address at which to try it."""

from contextlib import nullcontext
from functools import cache

from django.contrib import admin
from django.test import override_settings
from django.urls import URLResolver, reverse

from fairness.models import SeedChain, SharedSpin
from responsible_gaming.models import HelpLink, Thresholds
from roulette.models import Table


@cache
def routes():
    """The names of its parameters, by a route's name. One without a name has its pattern."""
    return _routes_in(admin.site.get_urls())


def _routes_in(patterns):
    found = {}
    for each in patterns:
        if isinstance(each, URLResolver):
            found |= _routes_in(each.url_patterns)
        else:
            found[each.name or str(each.pattern)] = list(each.pattern.regex.groupindex)
    return found


def address(name, records):
    """`records` are those of the fixture `fill_desk`."""
    unnamed = {"<path:object_id>/": "/admin/roulette/table/1/", "(?P<url>.*)$": "/admin/nowhere"}
    if name in unnamed:
        return unnamed[name]
    if name == "app_list":
        return "/admin/wallet/"
    if name == "review_limit":
        return reverse("admin:review_limit", args=[records.player.pk, "loss", "day"])
    if name == "cap_limits":
        return f"{reverse('admin:cap_limits')}?row={records.player.pk}/loss/day&cap=10"
    if name == "set_site_cap":
        return f"{reverse('admin:set_site_cap')}?group=everyone&kind=loss&period=day&amount=10"
    if name in ("approve_site_cap", "reject_site_cap"):
        return reverse(f"admin:{name}", args=[records.capproposal.pk])
    if name == "invitation_withdraw":
        return reverse("admin:invitation_withdraw", args=[records.invitation.pk])
    if not routes()[name]:
        has_days = name in ("regulator", "totals_csv", "figure", "figure_csv")
        query = "?start=2027-01-01&end=2029-01-01&figure=rounds" if has_days else ""
        return reverse(f"admin:{name}") + query
    model = name.split("_")[-2]
    of_the_site = {"table": Table, "thresholds": Thresholds, "helplink": HelpLink}
    of_the_site |= {"sharedspin": SharedSpin, "seedchain": SeedChain}
    record = of_the_site[model].objects.first() if model in of_the_site else getattr(records, model)
    return reverse(f"admin:{name}", args=[record.pk])


def on_its_site(name):
    """`fill_desk` leaves a real-money site, which has no club nights."""
    is_for_nights = name.startswith(("roulette_night_", "roulette_guest_"))
    return override_settings(CASHIER="play") if is_for_nights else nullcontext()
