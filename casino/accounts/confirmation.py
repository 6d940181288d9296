"""Mailing the link that confirms an address."""

from allauth.account.internal.flows.email_verification import send_verification_email_to_address
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _


def send_link(request: HttpRequest, address: EmailAddress) -> None:
    """Send it, or say why not: within its pause between two links, allauth says nothing."""
    if not send_verification_email_to_address(request, address):
        too_soon = _(
            "No new link was sent, because one went to %(email)s less than 3 minutes ago. "
            "Look in the spam folder, or ask again in 3 minutes."
        )
        messages.warning(request, too_soon % {"email": address.email})
