"""The bodies of a quote and a spin."""

import re
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from casino.api.fields import Text
from casino.money import MAX_AMOUNT
from roulette.quotes import MOST_ENTRIES
from roulette.rules.bets import CallEntry, Entry, SpotEntry

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def _entry_schema(name: str, example: str, amount: str) -> dict[str, Any]:
    return {
        "type": "object",
        "required": [name, amount],
        "properties": {
            name: {"type": "string", "example": example},
            amount: {"type": "integer", "minimum": 1, "maximum": MAX_AMOUNT, "example": 100},
        },
    }


@extend_schema_field(
    {"oneOf": [_entry_schema("spot", "17-20", "stake"), _entry_schema("call", "voisins", "chip")]}
)
class EntryField(serializers.Field[Entry, Any, Any, Any]):
    """A field and not a serializer, of which a slip of 157 bets would run 157."""

    def to_internal_value(self, data: Any) -> Entry:
        if not isinstance(data, dict) or ("spot" in data) == ("call" in data):
            raise serializers.ValidationError(_("A bet is either {spot, stake} or {call, chip}."))
        if "spot" in data:
            return SpotEntry(_name(data, "spot"), _amount(data, "stake"))
        return CallEntry(_name(data, "call"), _amount(data, "chip"))


def _name(data: dict[str, Any], key: str) -> str:
    name = data[key]
    if not isinstance(name, str) or _NOT_TEXT.search(name):
        raise serializers.ValidationError({key: _("Give the bet's id as a string of plain text.")})
    return name


def _amount(data: dict[str, Any], key: str) -> int:
    amount = data.get(key)
    if type(amount) is not int or not 1 <= amount <= MAX_AMOUNT:
        raise serializers.ValidationError(
            {key: _("Give a whole number from 1 to %(most)s.") % {"most": MAX_AMOUNT}}
        )
    return amount


class EntriesField(serializers.ListField):
    child = EntryField()

    def __init__(self) -> None:
        super().__init__(max_length=MOST_ENTRIES)

    def run_child_validation(self, data: Any) -> Any:
        if len(data) > MOST_ENTRIES:  # DRF would read them all before it counts
            self.fail("max_length", max_length=MOST_ENTRIES)
        return super().run_child_validation(data)


class QuoteRequestSerializer(serializers.Serializer[Any]):
    bets = EntriesField()


class SpinRequestSerializer(QuoteRequestSerializer):
    server_seed_hash = Text(
        max_length=256,
        required=False,
        allow_null=True,
        help_text="The spin is refused if another server seed is in play.",
    )
