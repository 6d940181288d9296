from django import forms
from django.utils.translation import gettext_lazy

from casino.models import LegalText
from casino.terms.acceptance import TermsChanged


def ask_for_acceptance(form: forms.BaseForm, terms: LegalText) -> None:
    """Give a form the box to tick, and the version that its page was drawn for."""
    form.fields["accept_terms"] = forms.BooleanField(
        label=gettext_lazy("I have read the terms, and accept them"),
        error_messages={"required": gettext_lazy("Tick the box to accept the terms.")},
    )
    form.fields["terms_version"] = forms.CharField(
        required=False, initial=terms.version, widget=forms.HiddenInput
    )
    if form.is_bound and form.data.get("terms_version", str(terms.version)) != str(terms.version):
        # The tick was for another text, so it is taken out and asked for again.
        form.data = {**dict(form.data.items()), "terms_version": terms.version, "accept_terms": ""}
        form.fields["accept_terms"].error_messages["required"] = TermsChanged.message
