# ruff: noqa: N999 (the file's name is the command's)
from typing import Any

from casino.startup import SiteCommand
from fairness.retirement import retire_all


class Command(SiteCommand):
    help = "Replace every player's and shared table's seeds. Run it after any database rollback."

    def handle(self, **_: Any) -> None:
        count = retire_all()
        self.stdout.write(f"Retired the seeds of {count:,} player{'' if count == 1 else 's'}.")
