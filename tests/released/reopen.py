"""Opens released data with today's code, on the day that it was made, and plays on.

Run as a program, with the site's settings and the command that opens the data. Prints what
`interface.answers` finds. An audit that fails ends it with an error.
"""

import io
import json
import os
import sys

import django
import time_machine


def play_on():
    """The prisoner is freed, and the pending deposit credited."""
    from casino.models import Player
    from roulette.table_changes import set_status
    from tests.support.players import balance, rig, spin
    from wallet import pending

    anna = Player.objects.get(email="anna@example.com")
    before = balance(anna)
    set_status(slug="french", status="open", actor=None)
    rig(anna, 2)
    spin(anna, {}, table="french")
    pending.confirm_deposit(anna.payments.get(status="pending"), received=3_000)
    return balance(anna) - before


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
    django.setup()
    from django.apps import apps
    from django.conf import settings
    from django.core.management import call_command

    from tests.released import interface

    settings.STATIC_ROOT.mkdir(parents=True, exist_ok=True)
    with time_machine.travel(interface.AFTERWARDS, tick=False):
        call_command(*sys.argv[1:], stdout=io.StringIO())
        call_command("audit", stdout=sys.stderr)
        found = {"answers": interface.answers(), "gained": play_on()}
    call_command("audit", stdout=sys.stderr)
    found["tables"] = list(apps.get_model("roulette.Table").objects.values_list("slug", flat=True))
    print(json.dumps(found))


if __name__ == "__main__":
    main()
