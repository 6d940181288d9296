"""Making and withdrawing invitation links."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from backoffice.models import Right
from backoffice.refusals import CannotDo
from backoffice.roles import require
from casino import audit_log
from casino.models import Invitation, Player


def invite(*, actor: Player, places: int, days: int) -> Invitation:
    require(actor, Right.CHANGE_SETUP)
    now = timezone.now()
    with transaction.atomic():
        invitation = Invitation.objects.create(
            places=places, made_by=actor, made_at=now, expires_at=now + timedelta(days=days)
        )
        terms = {"places": places, "days": days}
        audit_log.record(actor=actor, action="invitation_made", target=invitation, after=terms)
    return invitation


def withdraw_invitation(*, actor: Player, invitation: Invitation) -> None:
    """Those who have joined by it stay."""
    require(actor, Right.CHANGE_SETUP)
    now = timezone.now()
    with transaction.atomic():
        if not Invitation.objects.usable(now).filter(pk=invitation.pk).update(withdrawn_at=now):
            raise CannotDo("This link had already stopped working.")
        audit_log.record(actor=actor, action="invitation_withdrawn", target=invitation)
