from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils.translation import pgettext

from fairness.models import Round, SeedPair, SharedSpin
from fairness.workings import MOST_SPINS

register = template.Library()


@register.filter
def table_name(slug: str) -> str:
    """A round knows its table only by the slug, which never changes.

    The game's catalogue has the names of the tables that a site starts with, and no others.
    """
    return pgettext("table", slug.replace("-", " ").capitalize())


@register.filter
def verify_round_url(round: Round) -> str:
    return _verify_url(round.seeds, nonce=round.nonce, number=round.number)


@register.filter
def verify_spin_url(spin: SharedSpin) -> str:
    """For a spin that has its number."""
    return _verify_url(spin, nonce=spin.nonce, number=spin.number or 0)


@register.filter
def verify_pair_url(pair: SeedPair) -> str:
    return _verify_url(pair, nonce=0, count=min(pair.round_count or 1, MOST_SPINS))


def _verify_url(pair: SeedPair | SharedSpin, **more: int) -> str:
    seeds = {
        "server_seed": pair.server_seed,
        "server_seed_hash": pair.server_seed_hash,
        "client_seed": pair.client_seed,
    }
    return f"{reverse('fairness:verify')}?{urlencode({**seeds, 'count': 1, **more})}#workings"
