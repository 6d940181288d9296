"""A player's options are kept with the account, and a visitor's with the session."""

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from casino.accounts.access import player_or_none
from responsible_gaming.jurisdictions import profile
from roulette.models import Options

VOLUMES = ("general_volume", "winning_volume", "game_volume", "background_volume")
SWITCHES = ("highlight", "fading_highlight", "warnings", "shortcuts")
_IN_SESSION = "table_options"


class OptionsForm(forms.ModelForm[Options]):
    speed = forms.ChoiceField(
        label=_("Speed"),
        choices={
            Options.Speed.NORMAL: pgettext_lazy("speed", "Normal"),
            Options.Speed.FAST: pgettext_lazy("speed", "Fast"),
            Options.Speed.INSTANT: pgettext_lazy("speed", "Instant"),
        }.items(),
        widget=forms.RadioSelect,
    )

    class Meta:
        model = Options
        fields = (*VOLUMES, "speed", *SWITCHES)
        labels = {
            "general_volume": pgettext_lazy("volume", "General"),
            "winning_volume": pgettext_lazy("volume", "Winning"),
            "game_volume": pgettext_lazy("volume", "Game"),
            "background_volume": pgettext_lazy("volume", "Background"),
            "highlight": _("Bet-zone highlight"),
            "fading_highlight": _("Fading highlight"),
            "warnings": _("Warning messages"),
            "shortcuts": _("Keyboard shortcuts"),
        }
        widgets = dict.fromkeys(
            VOLUMES, forms.NumberInput({"type": "range", "max": 100, "step": 5})
        )


def options_form(request: HttpRequest, *, bound: bool = False) -> OptionsForm:
    if player := player_or_none(request):
        options = Options.objects.filter(player=player).first() or Options(player=player)
    else:
        options = Options(**request.session.get(_IN_SESSION, {}))
    form = OptionsForm(request.POST if bound else None, instance=options, auto_id="option-%s")
    if not profile().quick_play:
        del form.fields["speed"]
    return form


def save_options(request: HttpRequest, form: OptionsForm) -> None:
    if player := player_or_none(request):
        Options.objects.update_or_create(player=player, defaults=form.cleaned_data)
    else:
        request.session[_IN_SESSION] = form.cleaned_data
