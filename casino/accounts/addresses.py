"""An account's e-mail address, and changing it.

`Player.email` is the only address that signs in, resets a password or counts as taken. A
replacement waits beside it, as one of allauth's unverified rows, until its link is followed.
"""

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from casino.lock import locked
from casino.models import Player
from casino.privacy import mentions
from casino.refusals import Invalid
from casino.signals import player_changed


def account_at(email: str) -> Player | None:
    return Player.objects.filter(email=email.lower()).first()


def is_taken(email: str, *, other_than: Player) -> bool:
    return account_at(email) not in (None, other_than)


def drop_replacements(email: str) -> None:
    """Cancel every waiting change to an address, because an account is about to have it."""
    waiting = EmailAddress.objects.filter(email=email.lower(), verified=False)
    waiting.exclude(user__email=email.lower()).delete()


def change_address(*, account: Player, email: str) -> EmailAddress:
    """Tell the old address, and return the new one, which is still to be confirmed.

    A confirmed address stays until then. One that was never confirmed may be a typing mistake,
    and is corrected at once. Raises `Invalid` if another account has the new address.
    """
    with locked(account) as now:
        account.refresh_from_db(fields=["email"])
        old = account.email
        for each in (old, email):  # the outbox will have both, and erasure must find them
            mentions.remember(account.pk, each)
        is_correction = not EmailAddress.objects.filter(user=account, verified=True).exists()
        # A link names its row, so a new row also ends the links that were sent before.
        EmailAddress.objects.filter(user=account, verified=False).delete()
        if is_correction:
            _correct(account, email)
            if not account.is_staff:
                player_changed.send(Player, player=account, now=now)
        address = EmailAddress.objects.create(user=account, email=email, primary=is_correction)
        get_adapter().send_notification_mail(
            f"account/email/{'email_changed' if is_correction else 'email_change_asked'}",
            account,
            context={"user": account, "from_email": old, "to_email": email},
            email=old,
        )
        return address


def _correct(account: Player, email: str) -> None:
    drop_replacements(email)
    try:
        with transaction.atomic():
            Player.objects.filter(pk=account.pk).update(email=email)
    except IntegrityError:
        raise Invalid(_("Another account has this address."), field="email") from None
    account.email = email
