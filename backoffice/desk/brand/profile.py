"""The site's name, looks, banner and who may join, in one form."""

from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpResponseBase

from backoffice.brand.profile import EDITED, change_profile
from backoffice.desk.brand.editing import SetUpAction
from backoffice.desk.pages import StaffRequest, show
from backoffice.desk.stale import Facts
from casino import brand
from casino.brand.logo import LARGEST
from casino.models import SiteProfile

LARGEST_FORM = 8 * LARGEST
"""Room for a photograph sent by mistake, so that the form refuses it and keeps what was typed."""


def _colour(label: str, usual: str, help_text: str) -> forms.Field:
    """A colour picker cannot be left empty, so this is text."""
    widget = forms.TextInput(attrs={"placeholder": usual, "spellcheck": "false"})
    return forms.CharField(label=label, required=False, widget=widget, help_text=help_text)


class ProfileForm(forms.Form):
    name = forms.CharField(
        max_length=60, help_text="On every page, title, e-mail and new authenticator entry."
    )
    logo = forms.FileField(
        required=False,
        widget=forms.FileInput(attrs={"accept": "image/png,image/jpeg,image/webp"}),
        help_text="A PNG, JPEG or WebP of up to 1 MB, to stand on a dark page. It is also the "
        "icon on a phone’s home screen, so a square is best.",
    )
    remove_logo = forms.BooleanField(label="Remove the logo", required=False)
    accent = _colour(
        "Accent colour", "#d8b565", "Links and buttons: a light colour. Empty is brass."
    )
    felt = _colour("Felt colour", "#0f5238", "The table’s cloth: a dark colour. Empty is green.")
    support_email = forms.EmailField(
        label="Support address",
        required=False,
        max_length=254,
        help_text="Shown in the footer. Replies to the site’s e-mail go to it.",
    )
    footer = forms.CharField(
        required=False,
        max_length=1000,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text="The company and its licence, as plain text.",
    )
    joining = forms.ChoiceField(
        label="Who may join",
        required=False,
        choices=SiteProfile.Joining.choices,
        widget=forms.RadioSelect,
        help_text="Those who have an account can always sign in.",
    )
    banner = forms.CharField(
        required=False, max_length=200, help_text="An announcement at the top of every page."
    )
    banner_until = forms.DateTimeField(
        label="The banner ends",
        required=False,
        widget=forms.DateTimeInput(attrs={"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        help_text=f"In the site’s time zone, {settings.TIME_ZONE}.",
    )


class ChangeProfile(SetUpAction[SiteProfile]):
    title = "Name and looks"
    button = "Save"
    Form = ProfileForm

    def facts(self) -> Facts:
        return {name: getattr(self.subject, name) for name in EDITED}

    def initial(self) -> dict[str, Any]:
        ended = {} if self.subject.announcement else {"banner": "", "banner_until": None}
        return {**self.facts(), **ended}

    def form(self, data: Any = None) -> forms.Form:
        form = super().form(data)
        form.files = self.request.FILES
        return form

    def perform(self, answers: dict[str, Any]) -> str:
        upload = answers.pop("logo")
        if not answers["joining"]:  # a form without it must not open a closed site
            del answers["joining"]
        logo = upload.read(LARGEST + 1) if upload else None
        return f"Saved. {change_profile(actor=self.actor, logo=logo, **answers)} shows it now."

    def page(self, form: forms.Form) -> HttpResponseBase:
        if form.files and "logo" not in form.errors:
            form.add_error("logo", "Choose the logo again: a browser does not keep a chosen file.")
        return show(self.request, "brand/site", self.title, action=self, form=form)


def site_page(request: StaffRequest) -> HttpResponseBase:
    return ChangeProfile(request, brand.profile()).respond()
