"""Telling a player something, on their open pages and by e-mail."""

from datetime import datetime

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.utils import timezone
from django_stubs_ext import StrOrPromise

from casino.brand import subject_prefix
from casino.languages.choice import in_language_of
from casino.languages.sentences import worded
from casino.models import Notice, Player
from casino.sql import insert_if_new


def notify(
    *,
    player: Player,
    kind: str,
    key: object,
    message: str,
    now: datetime,
    link: str = "",
    email_subject: StrOrPromise = "",
) -> Notice:
    """Say it once for each `kind` and `key`. With a subject, it is also e-mailed.

    Give a `Sentence` as the message, and a sentence or a lazy translation as the subject: then each
    reader gets their own language. Any other text is shown as it is.
    """
    about = {"player": player, "kind": kind, "key": str(key)}
    notice = Notice(**about, message=message, link=link, created_at=now)
    with transaction.atomic(savepoint=False):
        if not insert_if_new(notice):
            return Notice.objects.get(**about)
        if email_subject and not player.erased_at:
            with in_language_of(player):
                body = f"{worded(message)}\n\n{settings.SITE_URL}{link}\n"
                subject = subject_prefix() + worded(email_subject)
            send_mail(subject, body, None, [player.email])
    return notice


def dismiss(notice: Notice) -> None:
    if notice.dismissed_at is None:
        notice.dismissed_at = timezone.now()
        notice.save(update_fields=["dismissed_at"])
