"""Which caps for everyone bind a player. The spin, the register and the audit all ask here."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import TypeVar

from casino.models.player import age
from responsible_gaming.models import SiteCap
from responsible_gaming.models.limits import Terms

Group = SiteCap.Group
T = TypeVar("T", bound=Terms)

Binding = Mapping[tuple[str, str], SiteCap]
"""The lowest cap on each kind and period."""

_GROUPS = Group.values


def binding(caps: Iterable[SiteCap], *, born: date | None, is_checked: bool, on: date) -> Binding:
    """Of two equal caps, the one for more players is named, since it would outlast the other."""
    years = age(born, on=on) if born else None

    def binds(cap: SiteCap) -> bool:
        if cap.group == Group.UNDER_AGE:
            return years is not None and years < cap.under_age
        return cap.group == Group.EVERYONE or not is_checked

    theirs = (cap for cap in caps if cap.amount is not None and binds(cap))
    ranked = sorted(theirs, key=lambda cap: (cap.amount, _GROUPS.index(cap.group), -cap.under_age))
    return {(cap.kind, cap.period): cap for cap in reversed(ranked)}


def with_site_caps(limits: Iterable[T], caps: Binding, blank: Callable[..., T]) -> list[T]:
    """The limits that are in force, each with its `site_cap`.

    `blank` makes an unsaved one, from a kind and a period, for a cap that stands alone.
    """
    found = {(limit.kind, limit.period): limit for limit in limits}
    for kind, period in caps:
        if (kind, period) not in found:
            found[kind, period] = blank(kind=kind, period=period)
    for key, limit in found.items():
        limit.site_cap = caps.get(key)
    return [limit for limit in found.values() if limit.in_force is not None]
