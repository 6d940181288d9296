from datetime import date
from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.contrib.auth.forms import BaseUserCreationForm
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy

from casino import terms
from casino.accounts import addresses
from casino.accounts.confirmation import send_link
from casino.accounts.players import check_birth_date
from casino.models import Player
from casino.refusals import Invalid, Refusal
from casino.terms.forms import ask_for_acceptance


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    first_name = forms.CharField(
        label=gettext_lazy("First name"),
        max_length=100,
        widget=forms.TextInput(attrs={"autocomplete": "given-name"}),
    )
    last_name = forms.CharField(
        label=gettext_lazy("Last name"),
        max_length=100,
        required=False,
        widget=forms.TextInput(attrs={"autocomplete": "family-name"}),
        help_text=gettext_lazy("Leave it empty if you have only one name."),
    )
    date_of_birth = forms.DateField(
        label=gettext_lazy("Date of birth"),
        # No 01/02/2000: it is a different day on each side of the Atlantic.
        input_formats=["%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y"],
        widget=forms.DateInput(attrs={"type": "date", "autocomplete": "bday"}),
        help_text=gettext_lazy("You must be 18 or older."),
        error_messages={
            "invalid": gettext_lazy("Enter the date as year-month-day, such as 1990-04-23.")
        },
    )

    field_order = ["first_name", "last_name", "date_of_birth", "email", "password1", "password2"]

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.terms = terms.latest()
        if self.terms:
            ask_for_acceptance(self, self.terms)

    def clean_date_of_birth(self) -> date:
        born: date = self.cleaned_data["date_of_birth"]
        try:
            check_birth_date(born)
        except Invalid as refusal:
            raise forms.ValidationError(refusal.message) from None
        return born

    def validate_unique_email(self, value: str) -> str:
        if addresses.account_at(value):
            raise get_adapter().validation_error("email_taken")
        return value

    def try_save(self, request: HttpRequest) -> Any:
        try:
            return super().try_save(request)
        except IntegrityError:  # the same address, from a second click or another tab
            self.add_error("email", get_adapter().validation_error("email_taken"))
        except Refusal as refusal:  # the invitation has run out, or the terms have changed
            self.add_error(None, refusal.message)
        return None, render(request, "account/signup.html", {"form": self})

    def save(self, request: HttpRequest) -> Any:
        # Hashing is slow, so it is done before the transaction, which on SQLite stops all others.
        self.password_hash = make_password(self.cleaned_data["password1"])
        with transaction.atomic():
            return super().save(request)


class ChangeEmailForm(allauth.AddEmailForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        email: str = super().clean_email()
        if addresses.is_taken(email, other_than=self.user):
            raise get_adapter().validation_error("email_taken")
        return email

    def save(self, request: HttpRequest) -> EmailAddress:
        address = addresses.change_address(account=self.user, email=self.cleaned_data["email"])
        send_link(request, address)
        return address


class ResetPasswordForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    """Mails a link to an account's own address, or the reason why no link would help."""

    def clean_email(self) -> str:
        email = str(self.cleaned_data["email"]).lower()
        self.account = addresses.account_at(email)
        self.users = [self.account] if self.account and self.account.is_active else []
        return email

    def save(self, request: HttpRequest, **options: Any) -> Any:
        if self.account and not self.account.is_active:
            help_url = settings.SITE_URL + reverse("protection:help")
            context = {"account": self.account, "help_url": help_url}
            get_adapter().send_mail("account/email/account_inactive", self.account.email, context)
        return super().save(request, **options)


class OwnerForm(BaseUserCreationForm[Player]):
    class Meta:
        model = Player
        fields = ["email"]

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()
