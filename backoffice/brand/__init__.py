"""Making the site the operator's own, and ready for players. `casino` shows the result."""

from backoffice.brand.invitations import invite, withdraw_invitation
from backoffice.brand.profile import change_profile
from backoffice.brand.texts import outline, publish

__all__ = ["change_profile", "invite", "outline", "publish", "withdraw_invitation"]
