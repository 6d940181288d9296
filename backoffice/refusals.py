from casino.models import Player
from casino.refusals import Invalid, Refusal


class CannotDo(Refusal):
    """What staff are told when things no longer stand as their page showed them."""

    code = "cannot_do"


class NeedsSecondPerson(Refusal):
    code = "needs_second_person"
    message = "You proposed this, so someone else has to approve it."


def stated(text: str, *, field: str = "reason") -> str:
    """The text, which the record cannot do without."""
    if not text.strip():
        raise Invalid("Write this down: it goes on the record.", field=field)
    return text.strip()


def check_not_erased(player: Player) -> None:
    """Call it under the lock, before anything that would pay, write to or name the player."""
    if Player.objects.filter(pk=player.pk, erased_at__isnull=False).exists():
        raise CannotDo("This account’s personal details have been erased.")
