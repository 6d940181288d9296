"""Saying no. A service raises a refusal; `casino.errors` turns it into JSON or a page."""

from typing import Any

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

    def as_json(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message, **self.details}


class Invalid(Refusal):
    code = "invalid"
    status = 400
    message = "The request could not be understood."


class NotSignedIn(Refusal):
    code = "not_signed_in"
    status = 403
    message = "Sign in to do this."


class Forbidden(Refusal):
    code = "forbidden"
    status = 403
    message = "You are not allowed to do this."


class StaffCannotPlay(Forbidden):
    message = "Staff accounts cannot play. Sign out, and sign up as a player at /accounts/signup/."


class NotFound(Refusal):
    code = "not_found"
    status = 404
    message = "There is nothing at this address."


class TooLarge(Refusal):
    code = "too_large"
    status = 413
    message = "The request is larger than 256 KiB."


class KeyReused(Refusal):
    code = "key_reused"
    message = "This key was already used for a different request. Nothing was changed."


class Throttled(Refusal):
    code = "throttled"
    status = 429

    def __init__(self, *, seconds: int) -> None:
        super().__init__(f"Too many requests. Try again in {seconds} seconds.")
        self.retry_after = seconds


class Busy(Refusal):
    """The one refusal after which the outcome is unknown."""

    code = "busy"
    status = 503
    message = "The site is busy. Try again in a moment: nothing will be done twice."
    retry_after = 2
