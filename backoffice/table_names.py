"""Tables as staff know them. A round records only its table's slug."""

from collections import Counter

from roulette.models import Table


def table_names() -> dict[str, str]:
    """By slug. Two tables that were once given one name are told apart by their slugs."""
    names = dict(Table.objects.values_list("slug", "name"))
    uses = Counter(name.casefold() for name in names.values())
    return {
        slug: name if uses[name.casefold()] == 1 else f"{name} ({slug})"
        for slug, name in names.items()
    }


def table_name(slug: str) -> str:
    return table_names().get(slug, slug)
