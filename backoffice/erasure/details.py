"""What erasure removes. docs/erasure.md says the same, and what remains."""

from datetime import date, datetime

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.db.models import Model, Q

from backoffice.erasure import bank, payouts, traces
from backoffice.erasure.blockers import blockers_of
from backoffice.models import Proposal
from backoffice.refusals import CannotDo
from casino.lock import locked
from casino.models import Mention, Notice, Player
from casino.privacy import mentions
from responsible_gaming.models import (
    Case,
    Conversation,
    IdentityMatch,
    Mailbox,
    Message,
    ReturnRequest,
)
from roulette.models import Favourite, Guest, Options
from wallet.models import BankReturn, LineDetails, PayoutAccount, PayoutHold

DELETED: list[tuple[type[Model], str]] = [
    (EmailAddress, "user"),
    (Authenticator, "user"),
    (Mailbox, "player"),
    (Mention, "player"),
    (Notice, "player"),
    (Favourite, "player"),
    (Options, "player"),
    (PayoutAccount, "player"),
]
"""Rows that go: the model, and its way to the player."""

BLANKED: list[tuple[type[Model], str, dict[str, object]]] = [
    (LineDetails, "line__decisions__payment__player", bank.NO_DETAILS),
    (LineDetails, "line__decisions__bank_return__player", bank.NO_DETAILS),
    (Message, "conversation__player", {"text": mentions.ERASED, "key": ""}),
    (Conversation, "player", {"due_at": None}),
    (BankReturn, "player", bank.NO_PAYER),
    (Guest, "player", {"nickname": ""}),
]
"""Rows that stay without some of their values: the model, its way to the player, and new values."""

REDACTED: list[tuple[type[Model], str, tuple[str, ...]]] = [
    (Proposal, "player", ("summary", "reason", "note")),
    (Case, "player", ("note",)),
    (PayoutHold, "player", ("reason", "note")),
    (ReturnRequest, "player", ("reason",)),
]
"""Typed text that stays without the player's details: the model, its way to the player, and fields.
An append-only model cannot be here. It has `MentioningText` instead."""

NO_BIRTH_DATE = date(1900, 1, 1)
"""Every player has one. Nobody who signs up has this, and no rule for the young applies to it."""


def erase(player: Player) -> None:
    """The effect of an approved proposal. Raises `CannotDo` if anything stands in the way."""
    with locked(player, is_news=False) as now:
        if blockers := blockers_of(player, now):
            raise CannotDo(" ".join(blockers))
        player.refresh_from_db()
        _remember_former_details(player)
        spellings = mentions.spellings_of(Q(pk=player.pk))[player.pk]
        _redact_files(player, spellings)
        traces.remove(player, spellings)
        bank.forget_stray_lines(player)
        for model, owner, values in BLANKED:
            model._base_manager.filter(**{owner: player}).update(**values)
        payouts.forget_payouts(player)
        for model, owner in DELETED:
            model._base_manager.filter(**{owner: player}).delete()
        _blank_account(player, now)


def _remember_former_details(player: Player) -> None:
    """Those that an earlier version wrote down, so that they are looked for too."""
    corrections = player.audit_events.filter(action="identity_corrected")
    former = [each for event in corrections for each in (event.before or {}).values()]
    addresses = EmailAddress.objects.filter(user=player).values_list("email", flat=True)
    for text in filter(None, (*former, *addresses, *traces.addresses_written_to(player))):
        mentions.remember(player.pk, text)


def _redact_files(player: Player, spellings: set[str]) -> None:
    """Also the files of accounts that were matched with this one, which keep their own names."""
    _redact(player.pk, spellings)
    matched = Q(pk__in=player.matches.values("other")) | Q(
        pk__in=IdentityMatch.objects.filter(other=player).values("player")
    )
    for id, their_own in mentions.spellings_of(matched).items():
        is_theirs = mentions.pattern_of(their_own).fullmatch
        _redact(id, {each for each in spellings if not is_theirs(each)})


def _redact(player_id: int, spellings: set[str]) -> None:
    pattern = mentions.pattern_of(spellings)
    for model, owner, fields in REDACTED:
        rows = model._base_manager.filter(**{owner: player_id})
        for pk, *texts in list(rows.values_list("pk", *fields)):
            redacted = [pattern.sub(mentions.ERASED, text) for text in texts]
            if redacted != texts:
                rows.filter(pk=pk).update(**dict(zip(fields, redacted, strict=True)))


def _blank_account(player: Player, now: datetime) -> None:
    player.first_name, player.last_name = "Erased", f"account {player.pk}"
    player.email = f"{player.public_id}@erased.invalid"
    player.date_of_birth, player.language, player.last_login = NO_BIRTH_DATE, "", None
    player.erased_at = now
    player.set_unusable_password()
    player.save()
