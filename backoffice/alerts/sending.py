"""Alerts that go out at once. Each member hears of each matter once."""

from collections.abc import Collection
from functools import partial

from django.db import transaction
from django.utils import timezone

from backoffice.alerts.letters import listed, write_to
from backoffice.alerts.topics import Topic, topics_for
from backoffice.models import AlertChoice, SentAlert
from casino.sweeps import for_each


def send_alerts(topics: Collection[Topic]) -> None:
    """One e-mail for each member and topic, with all that is new in it."""
    for topic in topics:  # each by itself, so that one that fails silences no other
        for_each(AlertChoice.objects.select_related("member"), partial(_alert, topic))


def _alert(topic: Topic, choice: AlertChoice) -> None:
    if topic.code in choice.topics and topic in topics_for(choice.member):
        _tell_news(choice, topic)


def _tell_news(choice: AlertChoice, topic: Topic) -> None:
    matters = {each.key: each for each in topic.matters(choice.member, timezone.now())}
    told = dict(choice.sent.filter(topic=topic.code).values_list("key", "pk"))
    # What is over is forgotten, so that it is news if it comes back.
    over = [pk for key, pk in told.items() if key not in matters]
    news = [matter for key, matter in matters.items() if key not in told]
    if not (over or news):
        return
    with transaction.atomic():  # of two runs at once, the second fails here and sends nothing
        SentAlert.objects.filter(pk__in=over).delete()
        SentAlert.objects.bulk_create(
            SentAlert(choice=choice, topic=topic.code, key=matter.key) for matter in news
        )
        if news:
            write_to(choice.member, topic.title, listed(news))
