from typing import Any

from django.conf import settings
from django.db import migrations
from django.db.models import Q
from django.utils import timezone


def free_cases(apps: Any, schema_editor: Any) -> None:
    """Unassign the open cases of staff who were switched off, or no longer work cases."""
    works_cases = (
        Q(is_superuser=True)
        | Q(groups__name="Compliance")
        | Q(groups__permissions__codename="protect_players")
        | Q(user_permissions__codename="protect_players")
    )
    able = apps.get_model(settings.AUTH_USER_MODEL).objects.filter(works_cases, is_active=True)
    stranded = apps.get_model("responsible_gaming", "Case").objects.filter(
        closed_at=None, assignee__isnull=False
    )
    for case in stranded.exclude(assignee__in=able).select_related("assignee"):
        apps.get_model("casino", "AuditEvent").objects.create(
            at=timezone.now(),
            action="case_assigned",
            player_id=case.player_id,
            target=f"Case {case.pk}",
            before={"assignee": f"{case.assignee.first_name} {case.assignee.last_name}".strip()},
            after={"assignee": "nobody"},
        )
        case.assignee = None
        case.save(update_fields=["assignee"])


class Migration(migrations.Migration):
    dependencies = [
        ("backoffice", "0002_sent_forms"),
        ("responsible_gaming", "0001_initial"),
    ]

    operations = [migrations.RunPython(free_cases, migrations.RunPython.noop)]
