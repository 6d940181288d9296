"""A player writes to the staff. No break, hold or missing check stops this."""

from datetime import datetime, timedelta
from math import ceil

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from casino.languages import formats
from casino.lock import locked, real_time
from casino.models import Player
from casino.refusals import Invalid, NotFound, Refusal
from fairness.models import Round
from responsible_gaming.models import Conversation, Message

MAX_LENGTH = 5000
PER_HOUR = 10

Kind = Conversation.Kind
_HOUR = timedelta(hours=1)


class TooManyMessages(Refusal):
    code = "throttled"
    status = 429

    def __init__(self, *, wait: timedelta) -> None:
        minutes = ceil(wait / timedelta(minutes=1))
        message = ngettext(
            "You have sent many messages in a short time. Send this one in %(count)s minute.",
            "You have sent many messages in a short time. Send this one in %(count)s minutes.",
            minutes,
        )
        super().__init__(message % {"count": minutes})


def begin(
    *, player: Player, kind: str, text: str, key: str = "", round: Round | None = None
) -> Conversation:
    """Ask, complain, or dispute the round. A second dispute of it joins one that is open."""
    text = checked_text(text)
    if kind not in ((Kind.DISPUTE,) if round else (Kind.QUESTION, Kind.COMPLAINT)):
        raise Invalid(field="kind")
    if round and round.player_id != player.pk:
        raise NotFound
    with locked(player, is_news=False) as now:
        if earlier := _repeated(player, key, text).filter(conversation__kind=kind).first():
            return earlier.conversation
        _throttle(player, now)
        conversation = round.disputes.filter(decided_at=None).first() if round else None
        if not conversation:
            conversation = Conversation(player=player, kind=kind, round=round, opened_at=now)
            if conversation.is_open_complaint:
                conversation.decide_by = conversation.due_at = decision_date(real_time(now))
        add_message(conversation, text, now, key=key)
        return conversation


def reply(*, player: Player, conversation: Conversation, text: str, key: str = "") -> None:
    """Add to a conversation, which then waits for staff. A complaint's decision stands."""
    text = checked_text(text)
    if conversation.player_id != player.pk:
        raise NotFound
    with locked(player, is_news=False) as now:
        conversation.refresh_from_db()
        if not _repeated(player, key, text).filter(conversation=conversation).exists():
            _throttle(player, now)
            add_message(conversation, text, now, key=key)


def add_message(
    conversation: Conversation,
    text: str,
    now: datetime,
    *,
    staff: Player | None = None,
    key: str = "",
) -> Message:
    """Save the conversation with a new message and what it makes due. Hold the player's lock."""
    if not staff:
        answer_by = real_time(now) + timedelta(days=settings.DUE_DAYS["question"])
        conversation.due_at = conversation.due_at or answer_by
    elif not conversation.is_open_complaint:
        conversation.due_at = None
    conversation.last_message_at = now
    conversation.save()
    return conversation.messages.create(staff=staff, at=now, text=text, key=key)


def decision_date(received_at: datetime) -> datetime:
    """When a complaint that was received then has to be decided."""
    return received_at + timedelta(days=settings.DUE_DAYS["complaint"])


def checked_text(text: str) -> str:
    """The text as it is stored. A browser sends a line break as two characters, and it is one."""
    text = text.replace("\r\n", "\n").strip()
    if not text:
        raise Invalid(_("Write your message first."), field="text")
    if len(text) > MAX_LENGTH:
        message = _("A message can have at most %(most)s characters, and this one has %(length)s.")
        lengths = {"most": formats.number(MAX_LENGTH), "length": formats.number(len(text))}
        raise Invalid(message % lengths, field="text")
    return text


def _written_by(player: Player) -> QuerySet[Message]:
    return Message.objects.filter(conversation__player=player, staff=None)


def _repeated(player: Player, key: str, text: str) -> QuerySet[Message]:
    """Going back and sending other text with the same key is a new message."""
    return _written_by(player).filter(key=key, text=text).exclude(key="")


def _throttle(player: Player, now: datetime) -> None:
    if not settings.RATE_LIMITS:
        return
    recent = _written_by(player).filter(at__gt=now - _HOUR, at__lte=now).order_by("-at")
    if oldest := recent[PER_HOUR - 1 : PER_HOUR].first():
        raise TooManyMessages(wait=oldest.at + _HOUR - now)
