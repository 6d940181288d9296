"""E-mail is written to a table with the change that causes it, and a sweep sends it."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from casino import keys
from casino.models import OutboundEmail

logger = logging.getLogger(__name__)

CLAIM = timedelta(minutes=2)
"""How long a worker has to send one e-mail, before another may take it over."""
FIRST_RETRY = timedelta(seconds=15)
LONGEST_RETRY = timedelta(minutes=10)


class OutboxBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        now = timezone.now()
        for message in email_messages:
            OutboundEmail.objects.create(
                recipients=message.recipients(),
                subject=" ".join(str(message.subject).split()),
                sealed_body=keys.encrypt(str(message.body), purpose="outbox"),
                created_at=now,
                due_at=now,
            )
        return len(email_messages)


def body_of(email: OutboundEmail) -> str:
    return keys.decrypt(email.sealed_body, purpose="outbox")


def deliver() -> None:
    """Send what is due. An e-mail that fails is tried again later, and holds up no other."""
    for email in OutboundEmail.objects.filter(due_at__lte=timezone.now()).order_by("due_at")[:500]:
        unclaimed = OutboundEmail.objects.filter(pk=email.pk, due_at=email.due_at)
        if unclaimed.update(due_at=timezone.now() + CLAIM, attempts=email.attempts + 1):
            _send(email)


def _send(email: OutboundEmail) -> None:
    row = OutboundEmail.objects.filter(pk=email.pk)
    try:
        mail_server = get_connection(settings.OUTBOX_BACKEND)
        EmailMessage(
            email.subject, body_of(email), to=email.recipients, connection=mail_server
        ).send()
    except (OSError, ValueError) as error:
        logger.warning("E-mail %s was not sent: %s", email.pk, type(error).__name__)
        if _is_final(error):
            row.update(due_at=None, sealed_body="")
        else:
            wait = min(FIRST_RETRY * 2 ** min(email.attempts, 10), LONGEST_RETRY)
            row.update(due_at=timezone.now() + wait)
    else:
        row.update(due_at=None, sealed_body="", sent_at=timezone.now())


def _is_final(error: Exception) -> bool:
    return isinstance(error, SMTPRecipientsRefused) and all(
        code >= 500 for code, _ in error.recipients.values()
    )
