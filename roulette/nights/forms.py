from django import forms
from django.utils.translation import gettext_lazy as _

from roulette.models.nights import LONGEST_NICKNAME

__all__ = ["JoinForm"]


class JoinForm(forms.Form):
    nickname = forms.CharField(
        label=_("Nickname"),
        help_text=_("Everyone sees it beside your chips. Your own name is not shown."),
        widget=forms.TextInput(attrs={"autocomplete": "nickname", "maxlength": LONGEST_NICKNAME}),
    )
