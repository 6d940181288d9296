from typing import Any

from django import template

from casino.brand import addresses
from casino.context import site

register = template.Library()
register.filter(addresses.picture_url)
register.filter(addresses.colours_url)


@register.simple_tag(takes_context=True)
def this_site(context: Any) -> object:
    """For the frame: allauth's views hide `site` with their own, and a 500 has no context."""
    return site(context.get("request"))["site"]
