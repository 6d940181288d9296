"""Writing to a player, and working the queue of what players wrote."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from backoffice.models import Contact, Right
from backoffice.refusals import CannotDo, check_not_erased
from backoffice.roles import holders, require
from casino import audit_log
from casino.lock import locked
from casino.models import Player
from casino.refusals import Invalid
from responsible_gaming.conversations import add_message, checked_text, decision_date, tell_of
from responsible_gaming.models import Conversation

CLOSED = "This account is closed, so its owner cannot sign in to read a message."

Kind = Conversation.Kind


def write_first(*, actor: Player, player: Player, text: str) -> Conversation:
    """Begin a conversation, which is its writer's if the player replies."""
    require(actor, Right.PROTECT_PLAYERS)
    with locked(player, is_news=False) as now:
        check_not_erased(player)
        conversation = Conversation(player=player, kind=Kind.FROM_STAFF, opened_at=now)
        _send(actor, conversation, text, now)
        return conversation


def answer(*, actor: Player, conversation: Conversation, text: str) -> None:
    """It takes a question out of the queue. A complaint stays there until it is decided."""
    with _working(actor, conversation) as now:
        _send(actor, conversation, text, now)


def decide(*, actor: Player, conversation: Conversation, outcome: str, text: str) -> None:
    """Close a complaint with a final answer. A closed account's is only put on the record."""
    with _working(actor, conversation) as now:
        if not conversation.is_open_complaint:
            raise CannotDo("Only an open complaint can be decided.")
        conversation.decided_at, conversation.outcome = now, Conversation.Outcome(outcome)
        if _is_closed(conversation.player):
            add_message(conversation, checked_text(text), now, staff=actor)
        else:
            _send(actor, conversation, text, now)
        _log(actor, "complaint_decided", conversation, now, outcome=outcome)


def leave_unanswered(*, actor: Player, conversation: Conversation, reason: str) -> None:
    """Take out of the queue what needs no answer here, such as thanks."""
    with _working(actor, conversation) as now:
        if conversation.is_open_complaint:
            raise CannotDo("A complaint stays in the queue until it is decided.")
        if not conversation.due_at:
            raise CannotDo("This is not waiting for an answer.")
        conversation.due_at = None
        conversation.save()
        _log(actor, "message_left_unanswered", conversation, now, reason=reason)


def treat_as_complaint(*, actor: Player, conversation: Conversation, reason: str) -> None:
    """For a complaint that came as a question. Its time runs from when it came."""
    with _working(actor, conversation) as now:
        if conversation.kind != Kind.QUESTION:
            raise CannotDo("Only a question can be made a complaint.")
        conversation.kind = Kind.COMPLAINT
        conversation.decide_by = conversation.due_at = decision_date(conversation.opened_at)
        conversation.save()
        _log(actor, "question_made_a_complaint", conversation, now, reason=reason)


def assign(*, actor: Player, conversation: Conversation, assignee: Player | None) -> None:
    with _working(actor, conversation) as now:
        if assignee and not holders(Right.ANSWER_PLAYERS).filter(pk=assignee.pk).exists():
            raise Invalid(f"{assignee} cannot answer players.", field="assignee")
        _hand_over(actor, conversation, assignee, now)


def unassign_all(*, actor: Player, assignee: Player) -> None:
    """Free the conversations of someone who can no longer answer, since any may get a reply."""
    require(actor, Right.CHANGE_SETUP)
    theirs = Conversation.objects.filter(assignee=assignee)
    for conversation in theirs.select_related("player").order_by("player"):
        with locked(conversation.player, is_news=False) as now:
            if theirs.filter(pk=conversation.pk).exists():
                _hand_over(actor, conversation, None, now)


@contextmanager
def _working(actor: Player, conversation: Conversation) -> Iterator[datetime]:
    require(actor, Right.ANSWER_PLAYERS)
    with locked(conversation.player, is_news=False) as now:
        check_not_erased(conversation.player)
        conversation.refresh_from_db()
        yield now


def _send(actor: Player, conversation: Conversation, text: str, now: datetime) -> None:
    player, text = conversation.player, checked_text(text)
    if _is_closed(player):
        raise CannotDo(f"{CLOSED} Reach them in another way, and log that as a contact.")
    conversation.assignee = conversation.assignee or actor
    message = add_message(conversation, text, now, staff=actor)
    Contact.objects.create(
        player=player,
        author=actor,
        at=now,
        channel=Contact.Channel.MESSAGE,
        summary=text,
        message=message,
    )
    tell_of(message)
    _log(actor, "message_sent", conversation, now, reason=text)


def _hand_over(
    actor: Player, conversation: Conversation, assignee: Player | None, now: datetime
) -> None:
    conversation.assignee = assignee
    conversation.save(update_fields=["assignee"])
    _log(actor, "conversation_assigned", conversation, now, assignee=str(assignee or "nobody"))


def _is_closed(player: Player) -> bool:
    return Player.objects.filter(pk=player.pk, closed_at__isnull=False).exists()


def _log(
    actor: Player,
    action: str,
    conversation: Conversation,
    now: datetime,
    reason: str = "",
    **after: str,
) -> None:
    audit_log.record(
        actor=actor,
        action=action,
        player=conversation.player,
        target=conversation,
        after=after or None,
        reason=reason,
        now=now,
    )
