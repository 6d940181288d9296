"""Fields that take exactly one JSON type. DRF's own would take "5" for 5, and 5 for "5"."""

from datetime import UTC
from typing import Any

from django.utils.translation import gettext_lazy
from rest_framework import serializers

from casino.money import MAX_AMOUNT


class Integer(serializers.IntegerField):
    default_error_messages = {
        "invalid": gettext_lazy("Give a whole number, without quotes or decimals.")
    }

    def to_internal_value(self, data: Any) -> int:
        if type(data) is not int:
            self.fail("invalid")
        return int(data)


class Amount(Integer):
    """Minor units, as a request gives them."""

    def __init__(self, *, min_value: int = 1, **options: Any) -> None:
        super().__init__(min_value=min_value, max_value=MAX_AMOUNT, **options)


class Text(serializers.CharField):
    def run_validation(self, data: Any = serializers.empty) -> Any:
        if not (data is serializers.empty or data is None or isinstance(data, str)):
            self.fail("invalid")
        return super().run_validation(data)


class Time(serializers.DateTimeField):
    """ISO 8601 in UTC, whatever the site's time zone."""

    def __init__(self, **options: Any) -> None:
        super().__init__(default_timezone=UTC, **options)
