"""Telling a player something, on their open pages and by e-mail."""

from datetime import datetime

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.utils import timezone

from casino.models import Notice, Player


def notify(
    *,
    player: Player,
    kind: str,
    key: object,
    message: str,
    now: datetime,
    link: str = "",
    email_subject: str = "",
) -> Notice:
    """Say it once for each `kind` and `key`. With a subject, it is also e-mailed."""
    with transaction.atomic():
        notice, is_new = Notice.objects.get_or_create(
            player=player,
            kind=kind,
            key=str(key),
            defaults={"message": message, "link": link, "created_at": now},
        )
        if is_new and email_subject:
            body = f"{message}\n\n{settings.SITE_URL}{link}\n"
            subject = settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + email_subject
            send_mail(subject, body, None, [player.email])
    return notice


def dismiss(notice: Notice) -> None:
    if notice.dismissed_at is None:
        notice.dismissed_at = timezone.now()
        notice.save(update_fields=["dismissed_at"])
