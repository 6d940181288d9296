from urllib.parse import urlencode

from django import template
from django.urls import reverse

from fairness.models import Round, SeedPair, SharedSpin
from fairness.table_names import table_names
from fairness.workings import MOST_SPINS

register = template.Library()
register.simple_tag(table_names)


@register.filter
def table_name(slug: str, names: dict[str, str] | None = None) -> str:
    """A list of rounds gives `names`, from `{% table_names %}`, so as to look them up once."""
    return (table_names() if names is None else names).get(slug, slug)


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
