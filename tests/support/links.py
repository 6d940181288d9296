"""The link in the newest e-mail."""

import re

from casino import outbox
from casino.models import OutboundEmail


def emailed_link():
    return re.search(r"/accounts/\S+", outbox.body_of(OutboundEmail.objects.latest("id")))[0]
