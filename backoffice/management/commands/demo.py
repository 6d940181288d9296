from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from backoffice.demo import bank
from backoffice.demo.fill import fill
from casino import startup
from casino.models import Player

_STEPS = 10


class Command(BaseCommand):
    help = "Fill a site that has no accounts with 90 days of made-up players, and print sign-ins."
    requires_system_checks = []  # some read the keys, which a new site does not have yet

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--bank", action="store_true", help="take bank transfers, with a statement to import"
        )

    def handle(self, **options: Any) -> None:
        if options["bank"]:
            settings.CASHIER = "bank"
        startup.prepare()
        if Player.objects.exists():
            raise CommandError("This site has accounts. The demo goes only into one without any.")
        self.shown = -1
        sign_ins = fill(self.show_progress)
        settings.DEMO_MARK.write_text("While this file is here, the site offers every language.\n")
        self.stdout.write("Everyone here is made up. Staff work at /admin/. You can sign in as:")
        for who, email, password in sign_ins:
            self.stdout.write(f"  {who:<28}{email:<30}{password}")
        if settings.CASHIER == "bank":
            file = settings.DATA_DIR.resolve() / "statement.sta"
            file.write_bytes(bank.statement(timezone.localdate()).encode())
            self.stdout.write(
                "This site takes bank transfers: serve it with FAIRWHEEL_CASHIER=bank."
            )
            self.stdout.write(f"As Finance, choose “Import a statement”, and upload {file}")

    def show_progress(self, done: float) -> None:
        if (step := int(done * _STEPS)) > self.shown:
            self.shown = step
            self.stderr.write(f"Playing 90 days: {step / _STEPS:.0%}", style_func=str)
