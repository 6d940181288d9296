"""The client names each write with a key, so that any write may safely arrive twice."""

import re
import secrets

from django.utils.translation import gettext as _

from casino.refusals import Invalid

KEY_PATTERN = r"^[ -~]{1,64}$"


def new_key() -> str:
    return secrets.token_urlsafe(18)


def checked_key(key: str | None) -> str:
    if key is None or not re.fullmatch(KEY_PATTERN, key):
        raise Invalid(
            _("The Idempotency-Key must be 1 to 64 printable ASCII characters."),
            field="Idempotency-Key",
        )
    return key
