"""Hold the second accounts of those who are on a break at the upgrade.

Accounts are compared when one is made or changed, and when a break begins. Version 0.1 knew fewer
spellings then, and compared none when a time-out or suspension began.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from responsible_gaming.resemblance import Name, names_resemble


def hold_second_accounts(apps: Any, schema_editor: Any) -> None:
    now = timezone.now()
    matches = apps.get_model("responsible_gaming", "IdentityMatch").objects
    for taken in _in_force(apps, now).select_related("player"):
        is_temporary = taken.kind != "self_exclusion"
        for second, ground in _lookalikes(apps, taken.player):
            pair = {"player_id": second, "other_id": taken.player_id}
            if matches.filter(**pair, status="cleared", decided_at__gte=taken.started_at).exists():
                continue
            standing = matches.filter(**pair).exclude(status="cleared")
            if not standing.exists():
                matches.create(**pair, ground=ground, found_at=now, is_temporary=is_temporary)
            elif not is_temporary:
                standing.update(is_temporary=False)


def _in_force(apps: Any, now: datetime) -> Any:
    """`bars.breaks_in_force`, as it was when this was written."""
    returned = apps.get_model("responsible_gaming", "ReturnRequest").objects.filter(
        player=OuterRef("player"),
        asked_at__gte=Coalesce(OuterRef("until"), OuterRef("started_at")),
        effective_at__lte=now,
    )
    return apps.get_model("responsible_gaming", "Break").objects.exclude(
        Q(kind="time_out", until__lte=now)
        | Q(kind="suspension", lifting__isnull=False)
        | Q(Exists(returned), kind="self_exclusion")
    )


def _lookalikes(apps: Any, player: Any) -> Iterator[tuple[int, str]]:
    players = apps.get_model("casino", "Player").objects
    others = players.filter(is_staff=False, closed_at=None).exclude(pk=player.pk)
    by_address = others.filter(mailboxes__address__in=player.mailboxes.values("address"))
    for second in by_address.values_list("pk", flat=True).distinct():
        yield second, "email"
    name = Name(player.first_name, player.last_name)
    born_that_day = others.filter(date_of_birth=player.date_of_birth)
    for second, given, family in born_that_day.values_list("pk", "first_name", "last_name"):
        if names_resemble(name, Name(given, family)):
            yield second, "name"


class Migration(migrations.Migration):
    dependencies = [("responsible_gaming", "0011_messages")]

    operations = [migrations.RunPython(hold_second_accounts, migrations.RunPython.noop)]
