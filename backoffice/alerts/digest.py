"""One e-mail a day, with what waits for a member and is not sent to them at once."""

from collections.abc import Iterator
from functools import partial

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from backoffice.alerts.letters import linked, listed, write_to
from backoffice.alerts.topics import Survey, topics_for
from backoffice.due import SOURCES
from backoffice.models import AlertChoice
from backoffice.roles import may
from casino.sweeps import for_each

DIGEST_HOUR = 7
"""In the site's time zone, and after the nightly audit."""


def send_digests() -> None:
    """From `DIGEST_HOUR` on, to those who have not had today's. An empty one is not sent."""
    now = timezone.localtime()
    if now.hour >= DIGEST_HOUR:
        waiting = AlertChoice.objects.filter(digest=True).exclude(digest_day=now.date())
        for_each(waiting, partial(_send, Survey()))


def _send(survey: Survey, choice: AlertChoice) -> None:
    paragraphs, now = list(_paragraphs(choice, survey)), timezone.localtime(survey.now)
    unsent = AlertChoice.objects.filter(pk=choice.pk).exclude(digest_day=now.date())
    with transaction.atomic():
        if unsent.update(digest_day=now.date()) and paragraphs:
            write_to(choice.member, f"Your digest of {now.date()}", paragraphs)


def _paragraphs(choice: AlertChoice, survey: Survey) -> Iterator[str]:
    member, now = choice.member, survey.now
    for topic in topics_for(member):
        if topic.code not in choice.topics:
            yield from listed(survey.matters(topic, member))
    counts = {each.kind: each.rows(now).count() for each in SOURCES if may(member, each.right)}
    if waiting := [f"{kind}: {count:,}" for kind, count in counts.items() if count]:
        yield linked("\n".join(["All work that has a due date", *waiting]), reverse("admin:due"))
