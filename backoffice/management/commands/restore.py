from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from backoffice.backup.restore import restore
from backoffice.backup.schema import UnknownMigration
from backoffice.management.status_line import status_line

NEXT_STEPS = """\
Restored the site as it was at {taken_at}.
Every player's seeds are retired, so no result seen since then can come again.
The tables are paused. Before you open them:
  1. Run `fairwheel audit`.
  2. Start the site, and re-enter the breaks, limits and payments from after {taken_at}.
     The backup knows of none: a player who has excluded themselves since could play.
     Suspensions, closed accounts, staff and passwords are also as they were then.
  3. Open each table in /admin/."""
PAYOUTS = """\
  4. Have Finance check the waiting payouts against the bank: some may have been paid since.
     No batch is made until it confirms that, under Payouts."""


class Command(BaseCommand):
    help = "Restore a backup into a site with no accounts. Retires the seeds and pauses the tables."
    requires_system_checks = []  # some read the keys, which are still in the backup

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **_: Any) -> None:
        try:
            with status_line(self.stderr) as show:
                manifest, old_keys = restore(file, lambda count: show(f"{count:,} rows restored"))
        except UnknownMigration as name:
            raise CommandError(
                f"The data is from a later Fairwheel, with {name}. Upgrade to restore it."
            ) from None
        self.stdout.write(NEXT_STEPS.format(taken_at=manifest.taken_at))
        if settings.CASHIER == "bank":
            self.stdout.write(PAYOUTS)
        if old_keys:
            self.stdout.write(f"The key file that was here before is now {old_keys}.")
