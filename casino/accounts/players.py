"""Becoming a player."""

from datetime import date

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from casino import terms
from casino.accounts.addresses import drop_replacements
from casino.languages.choice import current_language
from casino.lock import locked
from casino.models import Player
from casino.models.player import age
from casino.refusals import Invalid
from casino.signals import player_arrived

ADULT = 18
OLDEST = 120


def check_birth_date(born: date) -> None:
    years = age(born, on=timezone.localdate())
    if not 0 <= years <= OLDEST:
        raise Invalid(_("Check the year of your date of birth."), field="date_of_birth")
    if years < ADULT:
        raise Invalid(
            _("You must be %(age)s or older to play, with play money too.") % {"age": ADULT},
            field="date_of_birth",
        )


def register(player: Player) -> Player:
    """Save a new player together with all that the apps set up for one, or save nothing."""
    if player.date_of_birth is None:
        raise Invalid(_("A player needs a date of birth."), field="date_of_birth")
    check_birth_date(player.date_of_birth)
    player.language = player.language or current_language()
    with transaction.atomic():
        drop_replacements(player.email)
        player.save()
        if terms.latest():  # asked after the insert, which waits for terms that are being published
            player.terms_due = True
            player.save(update_fields=["terms_due"])
        with locked(player) as now:
            player_arrived.send(Player, player=player, now=now)
    return player
