"""Notes in a player's file, and contacts with the player."""

from backoffice.models import Contact, Note, Right
from backoffice.refusals import check_not_erased, stated
from backoffice.roles import require
from casino import audit_log
from casino.lock import locked
from casino.models import Player


def add_note(*, actor: Player, player: Player, text: str) -> Note:
    require(actor, Right.ADD_NOTES)
    with locked(player) as now:
        check_not_erased(player)
        text = stated(text, field="text")
        note = Note.objects.create(player=player, author=actor, at=now, text=text)
        audit_log.record(
            actor=actor, action="note_added", player=player, target=note, reason=text, now=now
        )
        return note


def log_contact(*, actor: Player, player: Player, channel: str, summary: str) -> Contact:
    require(actor, Right.PROTECT_PLAYERS)
    with locked(player) as now:
        check_not_erased(player)
        contact = Contact.objects.create(
            player=player,
            author=actor,
            at=now,
            channel=Contact.Channel(channel),
            summary=stated(summary, field="summary"),
        )
        audit_log.record(
            actor=actor,
            action="contact_logged",
            player=player,
            target=contact,
            after={"channel": channel},
            reason=contact.summary,
            now=now,
        )
        return contact
