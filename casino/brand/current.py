"""The site's profile as it is now. It is read at each use, so no machine has an old one."""

from contextlib import suppress
from email.utils import formataddr, parseaddr

from django.conf import settings
from django.core.cache import caches
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest

from casino.models import SiteProfile
from casino.models.profile import PRODUCT_NAME
from casino.sql import first_row

_LAST_SEEN = "site-profile"
NAME_READ = ("SELECT name FROM casino_siteprofile",)
"""What `site_name` reads, for `casino.sql.batched`."""


def profile() -> SiteProfile:
    """A site whose operator has set nothing has no row, and gets the defaults."""
    found = SiteProfile.objects.first() or SiteProfile()
    caches["process"].set(_LAST_SEEN, found, timeout=None)
    return found


def locked_profile() -> SiteProfile:
    """The row, held until the end of the transaction that changes it."""
    return SiteProfile.objects.select_for_update().get_or_create(pk=1)[0]


def profile_for(request: HttpRequest | None) -> SiteProfile:
    """Read once for a request. A page that does without the database has the last one seen."""
    if request is not None and hasattr(request, "user"):
        with suppress(OperationalError, InterfaceError):
            if "site_profile" not in vars(request):
                vars(request)["site_profile"] = profile()
            found: SiteProfile = vars(request)["site_profile"]
            return found
    return caches["process"].get(_LAST_SEEN) or SiteProfile()


def site_name() -> str:
    """Written out, since a bank statement writes an e-mail for each of its deposits."""
    (name,) = first_row(*NAME_READ) or ("",)
    return name or PRODUCT_NAME


def subject_prefix() -> str:
    """What every e-mail's subject begins with."""
    return f"[{site_name()}] "


def sender() -> str:
    """An e-mail's From. A name that the operator gave in `FAIRWHEEL_FROM_EMAIL` stays."""
    given, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    if given in ("", PRODUCT_NAME) and address.isascii() and (name := profile().name):
        return formataddr((name, address))
    return str(settings.DEFAULT_FROM_EMAIL)


def reply_to() -> list[str]:
    return list(filter(None, [profile().support_email]))
