"""A player's details in rows that do not say whose they are: mail, sign-ins and the desk's own."""

import json
import logging
import re
from email.parser import BytesHeaderParser
from email.utils import getaddresses
from pathlib import Path
from urllib.parse import unquote_plus

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q

from backoffice.models import AuditRun, SentForm
from casino.models import OutboundEmail, Player
from casino.privacy import mentions
from responsible_gaming.resemblance import mailbox

logger = logging.getLogger(__name__)

_END_OF_MAIL = b"\n" + b"-" * 79 + b"\n"
"""As Django's file backend writes it."""


def addresses_written_to(player: Player) -> set[str]:
    """The player's addresses in the outbox, of which a former one is known only by its mailbox."""
    mailboxes = set(player.mailboxes.values_list("address", flat=True))
    mail = OutboundEmail.objects.filter(_sent_to({each.rpartition("@")[2] for each in mailboxes}))
    recipients = mail.values_list("recipients", flat=True).iterator()
    return {each for listed in recipients for each in listed if mailbox(each) in mailboxes}


def remove(player: Player, spellings: set[str]) -> None:
    """`spellings` are the player's details."""
    addresses = {each.lower() for each in spellings if "@" in each}
    # A former address may be another account's by now, and so is the mail that waits for it.
    others = Player.objects.filter(email__in=addresses).exclude(pk=player.pk)
    addresses -= set(others.values_list("email", flat=True))
    _delete_mail(addresses)
    transaction.on_commit(lambda: _delete_mail_files(addresses), robust=True)
    _end_sign_ins(player, addresses)
    _redact_faults(addresses)
    _redact_sent_forms(mentions.pattern_of(spellings))


def _sent_to(parts: set[str]) -> Q:
    """Mail that may be to an address with one of these in it. SQLite has JSON's escapes as text."""
    found = Q(pk__in=[])
    for part in parts:
        found |= Q(recipients__icontains=part) | Q(recipients__icontains=json.dumps(part)[1:-1])
    return found


def _delete_mail(addresses: set[str]) -> None:
    for email in OutboundEmail.objects.filter(_sent_to(addresses)):
        if addresses.intersection(each.lower() for each in email.recipients):
            email.delete()


def _delete_mail_files(addresses: set[str]) -> None:
    """Without a mail server, e-mail is written to files. Those of one second may share a file."""
    for path in settings.EMAIL_FILE_PATH.glob("*.log"):
        try:
            _delete_mail_in(path, addresses)
        except OSError as error:
            logger.error("An erased player's mail may remain in a file: %s (%s)", path, error)


def _delete_mail_in(path: Path, addresses: set[str]) -> None:
    def is_theirs(message: bytes) -> bool:
        recipients = BytesHeaderParser().parsebytes(message).get_all("To", [])
        return any(each.lower() in addresses for _, each in getaddresses(recipients))

    messages = path.read_bytes().split(_END_OF_MAIL)
    others = [each for each in messages if not is_theirs(each)]
    if others == messages:
        return
    if any(others):
        path.write_bytes(_END_OF_MAIL.join(others))
    else:
        path.unlink(missing_ok=True)


def _end_sign_ins(player: Player, addresses: set[str]) -> None:
    """A session may have their address or an unsent message, in data that SQL cannot search."""
    pattern, ended = mentions.pattern_of({*addresses, str(player.public_id)}), []
    for session in Session.objects.iterator():
        data = session.get_decoded()
        if data.get(SESSION_KEY) == str(player.pk) or pattern.search(str(data)):
            ended.append(session.pk)
    Session.objects.filter(pk__in=ended).delete()


def _redact_faults(addresses: set[str]) -> None:
    pattern = mentions.pattern_of(addresses)
    for run in AuditRun.objects.filter(fault_count__gt=0):
        faults = [pattern.sub(mentions.ERASED, fault) for fault in run.faults]
        if faults != run.faults:
            AuditRun.objects.filter(pk=run.pk).update(faults=faults)


def _redact_sent_forms(pattern: re.Pattern[str]) -> None:
    """What staff were told in the last days. The rows stay, so that no form is acted on twice."""
    for form in SentForm.objects.all():
        path, _, query = form.next_url.partition("?")  # which may be a search for the player
        next_url = path if pattern.search(unquote_plus(unquote_plus(query))) else form.next_url
        news = pattern.sub(mentions.ERASED, form.news)
        if (news, next_url) != (form.news, form.next_url):
            SentForm.objects.filter(pk=form.pk).update(news=news, next_url=next_url)
