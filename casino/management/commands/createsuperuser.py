from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from casino import startup


class Command(createsuperuser.Command):
    """Django's own command, which also works before the site's first start."""

    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        startup.prepare()
        super().handle(*args, **options)
