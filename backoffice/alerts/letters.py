"""The wording that alerts and digests share."""

from collections.abc import Sequence

from django.conf import settings
from django.core.mail import send_mail
from django.urls import reverse

from backoffice.alerts.topics import Matter
from casino.brand import subject_prefix
from casino.models import Player

MOST_LINKS = 20


def listed(matters: Sequence[Matter]) -> list[str]:
    """A paragraph for each. A flood ends with a link to the desk instead."""
    shown, rest = matters[:MOST_LINKS], len(matters) - MOST_LINKS
    paragraphs = [linked(matter.words, matter.path) for matter in shown]
    if rest > 0:
        paragraphs.append(linked(f"And {rest:,} more", reverse("admin:index")))
    return paragraphs


def linked(words: str, path: str) -> str:
    return f"{words}\n{settings.SITE_URL}{path}"


def write_to(member: Player, subject: str, paragraphs: Sequence[str]) -> None:
    """Put it in the outbox, within the caller's transaction."""
    footer = linked("Choose what you are told:", reverse("admin:alerts"))
    body = "\n\n".join([*paragraphs, footer]) + "\n"
    send_mail(subject_prefix() + subject, body, None, [member.email])
