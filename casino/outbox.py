"""E-mail is written to a table with the change that causes it, and a sweep sends it."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import Q
from django.utils import timezone

from casino import brand, keys
from casino.lock import CLOCK_TOLERANCE
from casino.mail import Answer, answer_in, is_timeout
from casino.mail.trial import note_accepted
from casino.models import OutboundEmail
from casino.sql import insert
from casino.sweeps import for_each, note_failure, seconds_since

logger = logging.getLogger(__name__)

CLAIM = timedelta(minutes=2)
"""How long a worker has to send one e-mail, before another may take it over."""
FIRST_RETRY = timedelta(seconds=15)
LONGEST_RETRY = timedelta(minutes=10)
GIVE_UP_AFTER = timedelta(days=5)
RUN_SECONDS = 30
"""A run tries no more after this long, so that new mail never waits for much that is slow."""

WAITING = Q(due_at__isnull=False)
FAILED = Q(due_at=None, sent_at=None)


class OutboxBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        now = timezone.now()
        for message in email_messages:
            email = OutboundEmail(
                recipients=message.recipients(),
                subject=" ".join(str(message.subject).split()),
                sealed_body=keys.encrypt(str(message.body), purpose="outbox"),
                created_at=now,
                due_at=now,
            )
            insert([email])
        return len(email_messages)


def body_of(email: OutboundEmail) -> str:
    return keys.decrypt(email.sealed_body, purpose="outbox")


def waiting_since() -> datetime | None:
    """When the oldest e-mail that is still to be sent was written."""
    waiting = OutboundEmail.objects.filter(WAITING).order_by("created_at")
    return waiting.values_list("created_at", flat=True).first()


def oldest_waiting_age() -> int:
    """In seconds, and 0 if none is waiting."""
    since = waiting_since()
    return seconds_since(since) if since else 0


def deliver() -> None:
    """Send what is due, new mail first. One that fails is tried again, and holds up no other."""
    now = timezone.now()
    dated_by_a_wrong_clock = Q(due_at__gt=now + LONGEST_RETRY + 2 * CLOCK_TOLERANCE)
    due = OutboundEmail.objects.filter(Q(due_at__lte=now) | dated_by_a_wrong_clock)
    run = _Delivery(ends_at=time.monotonic() + RUN_SECONDS)
    for_each(due.order_by("attempts", "due_at"), run.attempt)


@dataclass
class _Delivery:
    ends_at: float
    silence: Answer | None = None
    """The server let a connection time out. The rest of the run need not wait to learn the same."""

    def attempt(self, email: OutboundEmail) -> None:
        if time.monotonic() > self.ends_at and not self.silence:
            return
        row, now = OutboundEmail.objects.filter(pk=email.pk), timezone.now()
        claim = {"due_at": now + CLAIM, "attempts": email.attempts + 1, "tried_at": now}
        created_at = min(email.created_at, now)  # or it would have no age until that date
        if not row.filter(due_at=email.due_at).update(created_at=created_at, **claim):
            return
        refusal = self.silence or self._send(email)
        now = timezone.now()
        if refusal is None:
            row.update(due_at=None, sealed_body="", answer="", sent_at=now)
            note_accepted()
            return
        if refusal.is_final or now >= created_at + GIVE_UP_AFTER:
            row.update(due_at=None, sealed_body="", answer=refusal.words)
            logger.warning("E-mail %s will not be tried again.", email.pk)
        else:
            wait = min(FIRST_RETRY * 2 ** min(email.attempts, 10), LONGEST_RETRY)
            row.update(due_at=now + wait, answer=refusal.words)
        note_failure(f"e-mail {email.pk}, with {refusal.kind}")

    def _send(self, email: OutboundEmail) -> Answer | None:
        """Why it was not sent, or None if it was."""
        server, is_open = None, False
        try:
            message = EmailMessage(
                email.subject,
                body_of(email),
                brand.sender(),
                email.recipients,
                reply_to=brand.reply_to(),
            )
            server = get_connection(settings.OUTBOX_BACKEND)
            server.open()
            is_open = True
            server.send_messages([message])
        except Exception as error:
            answer = answer_in(error)
            if is_timeout(error) and not is_open:
                self.silence = answer
            return answer
        finally:
            # Trouble with the goodbye must neither hide a refusal nor send accepted mail again.
            with suppress(OSError):
                if server:
                    server.close()
        return None
