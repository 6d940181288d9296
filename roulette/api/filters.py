"""The query string of the hand history."""

import re
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from casino.api.fields import Text, Time
from fairness.models import Round

_UNESCAPED_PLUS = re.compile(r"(:\d\d(?:\.\d+)?) (\d\d(?::?\d\d)?)$")
_LOOKUPS = {"table": "table", "since": "played_at__gte", "until": "played_at__lt"}


class QueryTime(Time):
    def to_internal_value(self, value: Any) -> datetime:
        """The plus of an offset such as +01:00 arrives as a space, unless it was escaped."""
        return super().to_internal_value(_UNESCAPED_PLUS.sub(r"\1+\2", value))


class RoundFilter(serializers.Serializer[Any]):
    table = Text(required=False, max_length=50, help_text="A table's slug.")
    since = QueryTime(required=False, help_text="At or after this time. UTC if it has no offset.")
    until = QueryTime(required=False, help_text="Before this time.")

    def narrow(self, rounds: QuerySet[Round]) -> QuerySet[Round]:
        self.is_valid(raise_exception=True)
        return rounds.filter(**{_LOOKUPS[key]: each for key, each in self.validated_data.items()})
