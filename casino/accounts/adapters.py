from contextlib import nullcontext, suppress
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from allauth.mfa.adapter import DefaultMFAAdapter
from django.conf import settings
from django.contrib import messages
from django.db import OperationalError, transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from casino import brand, joining, keys, terms
from casino.accounts import addresses
from casino.accounts.downloads import by_way_of_a_page
from casino.accounts.players import register
from casino.languages.choice import in_language_of
from casino.models import Player
from casino.refusals import Busy

TURNED_AWAY = "inactive_account"
"""The session's key for the account, closed or switched off, whose password was last given."""


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return joining.may_sign_up(request)

    def save_user(self, request: HttpRequest, user: Player, form: Any, commit: bool = True) -> Any:
        for field in ("email", "first_name", "last_name", "date_of_birth"):
            setattr(user, field, form.cleaned_data[field])
        user.password = form.password_hash
        joining.admit(request)
        register(user)
        if form.terms:
            terms.accept(player=user, version=form.terms.version)
        return user

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        return reverse("admin:index" if request.user.is_staff else "lobby")

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        # allauth counts the address's failure before it locks the account's. If that lock is
        # busy, a dry run says so before anything is counted.
        key = self._get_login_attempts_cache_key(request, **credentials)
        ratelimit.consume(request, action="login_failed", key=key, dry_run=True)
        super().pre_authenticate(request, **credentials)

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Player | None:
        """allauth also finds an account by a replacement address that nobody has confirmed."""
        try:
            user: Player | None = super().authenticate(request, **credentials)
        except OperationalError:
            # It counts a failure beforehand, so tries during an outage would lock the account.
            self._rollback_login_failed_rl_usage()
            raise
        return user if user and user.email == credentials.get("email", "").lower() else None

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Without the request's host, each spelling of which would get guesses of its own."""
        login = credentials.get("email", credentials.get("username", ""))
        return f"login:{login}".lower()

    # These two follow a right password or a reset, which must go through though a count stays.

    def _rollback_login_failed_rl_usage(self) -> None:
        counted = getattr(self, "_login_failed_rl_usage", None)
        for count in counted.usage if counted else ():
            with suppress(Busy, OperationalError):
                count.rollback()

    def _delete_login_attempts_cached_email(self, request: HttpRequest, **credentials: Any) -> None:
        with suppress(Busy, OperationalError):
            super()._delete_login_attempts_cached_email(request, **credentials)

    def post_login(self, request: HttpRequest, user: Player, **details: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **details)
        response["Location"] = by_way_of_a_page(response["Location"])
        return response

    def respond_user_inactive(self, request: HttpRequest, user: Player) -> Any:
        request.session[TURNED_AWAY] = user.pk
        return super().respond_user_inactive(request, user)

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        with transaction.atomic():
            if addresses.is_taken(email_address.email, other_than=email_address.user):
                messages.error(request, _("Another account has this address."))
                return False
            return bool(super().confirm_email(request, email_address))

    # Left to itself, allauth takes a mail's links, greeting and signature from the request's host.

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        this_site = {"name": brand.site_name(), "domain": urlsplit(settings.SITE_URL).netloc}
        reader = context.get("user") or addresses.account_at(email)
        with in_language_of(reader) if reader and not reader.is_staff else nullcontext():
            super().send_mail(template_prefix, email, {**context, "current_site": this_site})

    def format_email_subject(self, subject: str) -> str:
        return brand.subject_prefix() + subject

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return _on_this_site(super().get_email_confirmation_url(request, emailconfirmation))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _on_this_site(super().get_reset_password_from_key_url(key))


class MFAAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    def get_totp_issuer(self) -> str:
        return brand.site_name()

    def encrypt(self, text: str) -> str:
        return keys.encrypt(text, purpose="mfa")

    def decrypt(self, encrypted_text: str) -> str:
        return keys.decrypt(encrypted_text, purpose="mfa")


def _on_this_site(url: str) -> str:
    return f"{settings.SITE_URL}{urlsplit(url).path}"
