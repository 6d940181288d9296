"""Alerts that go out at once. Each member hears of each matter once.

A backlog is read in full only when the member may not have heard of all of it: the first time,
after a gap, and when their rights or the settings behind due dates have changed. Otherwise a run
asks only what has come since the last one.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from functools import partial

from django.conf import settings
from django.db import transaction

from backoffice.alerts.letters import listed, write_to
from backoffice.alerts.topics import Survey, Topic, topics_for
from backoffice.models import AlertChoice, SentAlert
from backoffice.roles import may
from casino.lock import CLOCK_TOLERANCE
from casino.sweeps import for_each

OVERLAP = 2 * CLOCK_TOLERANCE
"""For what was dated by a clock that is behind, or committed after the last run had looked."""
LONGEST_GAP = timedelta(days=1)


def send_alerts(topics: Collection[Topic]) -> None:
    """One e-mail for each member and topic, with all that is new in it."""
    survey = Survey()
    for topic in topics:  # each by itself, so that one that fails silences no other
        for_each(AlertChoice.objects.select_related("member"), partial(_alert, survey, topic))


def _alert(survey: Survey, topic: Topic, choice: AlertChoice) -> None:
    if topic.code not in choice.topics or topic not in topics_for(choice.member):
        return
    if not topic.takes_since:
        _tell_news(survey, topic, choice, since=None)
        return
    scope = _scope(topic, choice)
    _tell_news(survey, topic, choice, since=_since(choice.looks.get(topic.code), scope, survey.now))
    choice.looks[topic.code] = {"at": survey.now.isoformat(), "scope": scope}
    choice.save(update_fields=["looks"])


def _scope(topic: Topic, choice: AlertChoice) -> str:
    """All that can make an old matter a new one for this member."""
    rights = [str(right) for right in topic.rights if may(choice.member, right)]
    return repr([rights, settings.IDENTITY_CHECK_REQUIRED, settings.DUE_DAYS, settings.TIME_ZONE])


def _since(last: dict[str, str] | None, scope: str, now: datetime) -> datetime | None:
    """From when to look, or None to look at everything."""
    if not last or last["scope"] != scope:
        return None
    looked_at = datetime.fromisoformat(last["at"])
    return looked_at - OVERLAP if -CLOCK_TOLERANCE <= now - looked_at <= LONGEST_GAP else None


def _tell_news(survey: Survey, topic: Topic, choice: AlertChoice, since: datetime | None) -> None:
    matters = {each.key: each for each in survey.matters(topic, choice.member, since)}
    sent = choice.sent.filter(topic=topic.code)
    told = dict((sent.filter(key__in=matters) if since else sent).values_list("key", "pk"))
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
