"""Telling a player that staff have written, and noting that they have read it."""

from collections.abc import Iterable
from contextlib import suppress

from django.db import OperationalError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from casino.languages.sentences import sentence
from casino.lock import time_for
from casino.models import Player
from casino.notices import notify
from responsible_gaming.models import Message

_KIND = "message"


@sentence
def message_waits() -> str:
    return _("You have a new message from us.")


def tell_of(message: Message) -> None:
    """Neither the notice nor its e-mail quotes the message: others may see a screen or an inbox."""
    notify(
        player=message.conversation.player,
        kind=_KIND,
        key=message.pk,
        message=message_waits(),
        link=message.conversation.url,
        email_subject=gettext_lazy("A new message"),
        now=message.at,
    )


def mark_read(*, player: Player, shown: Iterable[Message]) -> None:
    """Note the first reading of the staff's messages among these, and take their notices down.

    While the database takes no writes they can still be read, and stay unread.
    """
    if not (unread := [each.pk for each in shown if each.staff_id and not each.read_at]):
        return
    now = time_for(player)
    with suppress(OperationalError), transaction.atomic():
        own = Message.objects.filter(pk__in=unread, conversation__player=player)
        own.filter(read_at=None).update(read_at=now)
        notices = player.notices.filter(kind=_KIND, key__in=[str(pk) for pk in unread])
        notices.filter(dismissed_at=None).update(dismissed_at=now)
