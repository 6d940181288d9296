"""Each member of staff chooses for themselves."""

from collections.abc import Collection

from django.db import transaction

from backoffice.alerts.topics import topics_for
from backoffice.models import AlertChoice, Right
from backoffice.roles import require
from casino import audit_log
from casino.models import Player
from casino.refusals import Forbidden


def choice_of(member: Player) -> AlertChoice:
    """Unsaved and empty if they have made none: nobody is e-mailed unasked."""
    return AlertChoice.objects.filter(member=member).first() or AlertChoice(member=member)


@transaction.atomic
def choose(*, actor: Player, topics: Collection[str], digest: bool) -> None:
    """Raises `Forbidden` for a topic that is outside their roles."""
    require(actor, Right.CHOOSE_ALERTS)
    if not set(topics) <= {topic.code for topic in topics_for(actor)}:
        raise Forbidden("Your roles do not cover all of these alerts.")
    choice, _ = AlertChoice.objects.select_for_update().get_or_create(member=actor)
    before = {"topics": choice.topics, "digest": choice.digest}
    choice.topics, choice.digest = sorted(topics), digest
    choice.save(update_fields=["topics", "digest"])
    after = {"topics": choice.topics, "digest": digest}
    audit_log.record(actor=actor, action="alerts_chosen", target=actor, before=before, after=after)
