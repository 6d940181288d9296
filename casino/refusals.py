"""Saying no. A service raises a refusal; `casino.errors` turns it into JSON or a page."""

from typing import Any

from django.utils.translation import gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise


class Refusal(Exception):
    """Nothing has changed. `message` is a sentence for the player, and `details` are JSON keys.

    A class's own message may be a lazy translation. An instance's is text in the active language,
    and stays a `Sentence` if it was given as one.
    """

    code: str
    message: StrOrPromise
    status = 422
    retry_after: int | None = None

    def __init__(self, message: StrOrPromise | None = None, **details: Any) -> None:
        message = message or self.message
        self.message = message if isinstance(message, str) else str(message)
        self.details = details
        super().__init__(self.message)

    @property
    def reason(self) -> str:
        """What a signed record calls it: the code, unless that says too little."""
        return self.code

    def as_json(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message, **self.details}


class Invalid(Refusal):
    code = "invalid"
    status = 400
    message = gettext_lazy("The request could not be understood.")


class NotSignedIn(Refusal):
    code = "not_signed_in"
    status = 403
    message = gettext_lazy("Sign in to do this.")


class Forbidden(Refusal):
    code = "forbidden"
    status = 403
    message = gettext_lazy("You are not allowed to do this.")


class StaffCannotPlay(Forbidden):
    message = gettext_lazy(
        "Staff accounts cannot play. Sign out, and sign up as a player at /accounts/signup/."
    )


class OtherAccount(Forbidden):
    message = gettext_lazy(
        "Another account has signed in here, so nothing was changed. Reload the page."
    )


class NotFound(Refusal):
    code = "not_found"
    status = 404
    message = gettext_lazy("There is nothing at this address.")


class TooLarge(Refusal):
    code = "too_large"
    status = 413
    message = gettext_lazy("The request is larger than 256 KiB.")


class KeyReused(Refusal):
    code = "key_reused"
    message = gettext_lazy(
        "This key was already used for a different request. Nothing was changed."
    )


class Throttled(Refusal):
    code = "throttled"
    status = 429

    def __init__(self, *, seconds: int) -> None:
        message = ngettext(
            "Too many requests. Try again in %(count)s second.",
            "Too many requests. Try again in %(count)s seconds.",
            seconds,
        )
        super().__init__(message % {"count": seconds})
        self.retry_after = seconds


class Busy(Refusal):
    """The one refusal after which the outcome is unknown."""

    code = "busy"
    status = 503
    message = gettext_lazy("The site is busy. Try again in a moment: nothing will be done twice.")
    retry_after = 2
