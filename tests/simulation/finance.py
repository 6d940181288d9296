"""Finance's round, as a program that can be killed: batch what waits, approve, and download.

It leaves each file in the folder that it is given, as the bank's inbox.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

import django


def work(inbox):
    from django.contrib.auth.models import Group
    from django.db import transaction

    from backoffice.payouts import accounts, batches, holds
    from backoffice.refusals import CannotDo
    from casino.models import Player
    from tests.support.statements import SITE_IBAN
    from wallet.models import PayoutBatch, SiteAccount

    with transaction.atomic():
        maker, approver = staff = [
            Player.objects.get_or_create(email=f"{name}@example.com", is_staff=True)[0]
            for name in ("maker", "approver")
        ]
        Group.objects.get(name="Finance").user_set.add(*staff)
        if not SiteAccount.objects.exists():
            accounts.set_site_account(actor=maker, holder="Site", iban=SITE_IBAN, reason="Ours")
    print("At work", flush=True)
    with suppress(CannotDo):
        batches.make(actor=maker, owed=holds.unbatched())
    for batch in PayoutBatch.objects.filter(status="waiting"):
        with suppress(CannotDo):
            batches.approve(actor=approver, batch=batch)
    for batch in PayoutBatch.objects.filter(status="approved"):
        if batch.payouts.unpaid().exists():
            part = inbox / f"{batch.pk}-{os.getpid()}.part"
            part.write_bytes(batches.download(actor=maker, batch=batch, format="pain.001.001.09"))
            part.rename(part.with_suffix(".xml"))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
    django.setup()
    work(Path(sys.argv[1]))
