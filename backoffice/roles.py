"""The five roles, and who holds which right."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import Group, Permission
from django.db.models import Q, QuerySet

from backoffice.models import Right
from casino.models import Player
from casino.refusals import Forbidden


@dataclass(frozen=True)
class Role:
    purpose: str
    rights: tuple[str, ...]
    """Codenames of permissions: the desk's rights, and Django's own for tables."""


_SUPPORT = (
    Right.FIND_PLAYERS,
    Right.READ_FILES,
    Right.READ_ROUNDS,
    Right.READ_MESSAGES,
    Right.ADD_NOTES,
    Right.ANSWER_PLAYERS,
    Right.RECORD_BREAKS,
)

ROLES = {
    "Support": Role(
        "finds and answers players, reads their files, adds notes, and records a break on request",
        _SUPPORT,
    ),
    "Compliance": Role(
        "does the same, and works cases, sets caps, suspends, reviews limits and returns, exports",
        (
            *_SUPPORT,
            Right.READ_CASES,
            Right.READ_LIMITS,
            Right.READ_PROPOSALS,
            Right.READ_REPORTS,
            Right.PROTECT_PLAYERS,
            Right.REVIEW_LIMITS,
            Right.CAP_EVERYONE,
            Right.RECORD_CHECKS,
            Right.EXPORT_EVIDENCE,
        ),
    ),
    "Finance": Role(
        "confirms deposits, pays withdrawals, proposes adjustments and voids, and reconciles",
        (
            Right.FIND_PLAYERS,
            Right.READ_ROUNDS,
            Right.READ_PROPOSALS,
            Right.READ_BOOKS,
            Right.READ_OVERVIEW,
            Right.MOVE_MONEY,
        ),
    ),
    "Operator": Role(
        "edits the site, its terms, tables, thresholds and help links, and manages staff",
        (
            Right.READ_SETUP,
            Right.READ_OVERVIEW,
            Right.CHANGE_SETUP,
            "view_table",
            "add_table",
            "change_table",
        ),
    ),
    "Auditor": Role(
        "reads everything, and changes nothing",
        (
            Right.FIND_PLAYERS,
            *(right for right in Right if right.startswith("read_")),
            "view_table",
        ),
    ),
}


def make_groups(**_: Any) -> None:
    """Run after every migration, so that an upgrade brings the groups in line with `ROLES`."""
    for name, role in ROLES.items():
        group, _is_new = Group.objects.get_or_create(name=name)
        rights = (*role.rights, Right.CHOOSE_ALERTS)  # their own mail, which every role chooses
        group.permissions.set(Permission.objects.filter(codename__in=rights))


def may(user: Any, right: Right) -> bool:
    return bool(user.is_staff and user.has_perm(f"backoffice.{right}"))


def require(actor: Any, right: Right) -> None:
    if not may(actor, right):
        roles = " or ".join(name for name, role in ROLES.items() if right in role.rights)
        needed = f"the {roles} role" if roles else "a role"
        raise Forbidden(f"This takes {needed}, which you do not have.")


def holders(right: Right) -> QuerySet[Player]:
    granted = Q(is_superuser=True) | Q(groups__permissions__codename=right)
    staff = Player.objects.filter(granted, is_staff=True, is_active=True)
    return staff.distinct().order_by("first_name", "email")
