"""Who is on the staff, and in which roles."""

from collections.abc import Iterable
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Group
from django.db import IntegrityError, transaction

from backoffice import conversations
from backoffice.models import Right
from backoffice.refusals import CannotDo, stated
from backoffice.roles import holders, require
from casino import audit_log
from casino.models import Player
from casino.refusals import Invalid
from responsible_gaming import cases


def add_member(
    *,
    actor: Player | None,
    email: str,
    first_name: str,
    last_name: str,
    password: str,
    roles: Iterable[str],
) -> Player:
    """Always a new account: a player's cannot be made staff. A command has no `actor`."""
    if actor:
        require(actor, Right.CHANGE_SETUP)
    member = Player(email=email, first_name=first_name, last_name=last_name, is_staff=True)
    member.password = make_password(password)
    try:
        with transaction.atomic():
            member.save()
            EmailAddress.objects.create(user=member, email=member.email, primary=True)
            member.groups.set(Group.objects.filter(name__in=roles))
            audit_log.record(
                actor=actor, action="staff_added", target=member.email, after=_standing(member)
            )
    except IntegrityError:
        raise Invalid(
            "An account has this address already. A player's account cannot be made staff.",
            field="email",
        ) from None
    return member


def change_member(
    *,
    actor: Player,
    member: Player,
    first_name: str,
    last_name: str,
    roles: Iterable[str],
    is_active: bool,
    reason: str,
) -> None:
    require(actor, Right.CHANGE_SETUP)
    with transaction.atomic():
        member = _in_the_hands_of(actor, member)
        before = _standing(member)
        if member == actor and (sorted(roles) != before["roles"] or not is_active):
            raise CannotDo("Nobody changes their own roles or switches their own account off.")
        member.first_name, member.last_name, member.is_active = first_name, last_name, is_active
        member.save(update_fields=["first_name", "last_name", "is_active"])
        member.groups.set(Group.objects.filter(name__in=roles))
        audit_log.record(
            actor=actor,
            action="staff_changed",
            target=member.email,
            before=before,
            after=_standing(member),
            reason=stated(reason),
        )
        if not holders(Right.PROTECT_PLAYERS).filter(pk=member.pk).exists():
            cases.unassign_all(actor=actor, assignee=member)
        if not holders(Right.ANSWER_PLAYERS).filter(pk=member.pk).exists():
            conversations.unassign_all(actor=actor, assignee=member)


def reset_second_factor(*, actor: Player, member: Player, reason: str) -> None:
    require(actor, Right.CHANGE_SETUP)
    with transaction.atomic():
        member = _in_the_hands_of(actor, member)
        if member == actor:
            raise CannotDo("Change your own second factor on your account's page.")
        removed, _ = Authenticator.objects.filter(user=member).delete()
        if not removed:
            raise CannotDo(f"{member} has no second factor to reset.")
        audit_log.record(
            actor=actor, action="second_factor_reset", target=member.email, reason=stated(reason)
        )


def record_sign_in(user: Player, **_: Any) -> None:
    if user.is_staff:
        audit_log.record(actor=user, action="signed_in")


def _in_the_hands_of(actor: Player, member: Player) -> Player:
    """The account, locked and as it now stands, if the actor may change it."""
    member = Player.objects.select_for_update(no_key=True).get(pk=member.pk)
    if not member.is_staff:
        raise CannotDo("A player's account cannot be made staff.")
    if member.is_superuser and not actor.is_superuser:
        raise CannotDo("Only an owner can change an owner's account.")
    return member


def _standing(member: Player) -> dict[str, Any]:
    roles = sorted(member.groups.values_list("name", flat=True))
    return {"name": member.get_full_name(), "roles": roles, "active": member.is_active}
