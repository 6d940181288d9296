from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from django.http import HttpRequest
from django.urls import reverse

from casino import keys
from casino.accounts.players import register
from casino.models import Player


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def save_user(self, request: HttpRequest, user: Player, form: Any, commit: bool = True) -> Any:
        for field in ("email", "first_name", "last_name", "date_of_birth"):
            setattr(user, field, form.cleaned_data[field])
        user.password = form.password_hash
        return register(user)

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        return reverse("admin:index" if request.user.is_staff else "lobby")


class MFAAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    def encrypt(self, text: str) -> str:
        return keys.encrypt(text, purpose="mfa")

    def decrypt(self, encrypted_text: str) -> str:
        return keys.decrypt(encrypted_text, purpose="mfa")
