"""What a player is told about a break, a return from one, or a closed account."""

from datetime import datetime

from django.utils.translation import gettext as _

from casino.languages.sentences import sentence
from casino.money import Cents, format_money
from responsible_gaming.wording import when


@sentence
def on_time_out(*, until: datetime) -> str:
    said = _("You are on a time-out until %(time)s. You can still withdraw your balance.")
    return said % {"time": when(until)}


@sentence
def time_out_begun(*, until: datetime) -> str:
    return _("Your time-out has begun, and lasts until %(time)s.") % {"time": when(until)}


@sentence
def time_out_within_exclusion() -> str:
    return _("We have noted your time-out. Your self-exclusion goes on, and does not end with it.")


@sentence
def time_out_within_suspension(*, until: datetime) -> str:
    said = _("Your time-out has begun. It ends on %(time)s, but your suspension does not end then.")
    return said % {"time": when(until)}


@sentence
def exclusion_begun(*, term_ends_at: datetime, balance: Cents) -> str:
    """It stays true once the balance has been withdrawn."""
    begun = _(
        "Your self-exclusion has begun. It does not end by itself, and you cannot ask to return "
        "before %(time)s."
    ) % {"time": when(term_ends_at)}
    if not balance:
        return begun
    money = _(
        "When it began, your balance was %(amount)s. You can withdraw whatever is left of it."
    )
    return f"{begun} {money % {'amount': format_money(balance)}}"


@sentence
def suspension_begun() -> str:
    return _("Our staff have suspended your account. You can still withdraw.")


@sentence
def suspension_ended() -> str:
    return _("Your account is no longer suspended.")


@sentence
def return_approved(*, ends_at: datetime) -> str:
    said = _("We have reviewed your request to return. Your self-exclusion will end on %(time)s.")
    return said % {"time": when(ends_at)}


@sentence
def return_declined() -> str:
    return _("We have reviewed your request to return. Your self-exclusion stays in place.")


@sentence
def account_closed(*, refunded: Cents) -> str:
    if not refunded:
        return _("Your account is closed.")
    said = _("Your account is closed. %(amount)s that waited on a table was withdrawn for you.")
    return said % {"amount": format_money(refunded)}
