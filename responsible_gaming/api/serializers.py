from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from casino.api.fields import Amount, Integer, Time
from responsible_gaming.bars import Stretch
from responsible_gaming.models import Break, Limit
from responsible_gaming.periods import Period
from responsible_gaming.reality_checks import Play
from responsible_gaming.usage import Use

_OWN_BREAKS = {Break.Kind.TIME_OUT: "hours", Break.Kind.SELF_EXCLUSION: "months"}


class LimitRequestSerializer(serializers.Serializer[Any]):
    amount = Amount(min_value=0, allow_null=True, help_text="Minutes for `time`. Null removes.")


class PendingSerializer(serializers.Serializer[Any]):
    amount = serializers.IntegerField(source="wanted", allow_null=True)
    confirm_from = Time()
    confirm_until = Time()


class LimitSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(Limit.Kind.values, source="limit.kind")
    period = serializers.ChoiceField(Period.values, source="limit.period")
    amount = serializers.IntegerField(source="limit.amount", allow_null=True)
    cap = serializers.IntegerField(source="limit.lowest_cap", allow_null=True)
    used = serializers.IntegerField()
    remaining = serializers.IntegerField(allow_null=True)
    resets_at = Time()
    pending = serializers.SerializerMethodField()

    @extend_schema_field(PendingSerializer(allow_null=True))
    def get_pending(self, use: Use) -> Any:
        return PendingSerializer(use.limit).data if use.is_pending else None


class LimitListSerializer(serializers.Serializer[Any]):
    results = LimitSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class BreakRequestSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField([kind.value for kind in _OWN_BREAKS])
    hours = Integer(required=False, help_text="For a time-out: 24 to 1,008.")
    months = Integer(
        required=False, allow_null=True, help_text="For an exclusion: 6, 12, 24, 60 or null."
    )

    def validate(self, body: dict[str, Any]) -> dict[str, Any]:
        if (length := _OWN_BREAKS[body["kind"]]) not in body:
            raise serializers.ValidationError({length: _("This field is required.")})
        return body


class BreakSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(Break.Kind.values)
    started_at = Time()
    until = Time(allow_null=True, help_text="The latest end among the breaks of this kind.")


class BreakRecordSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(Break.Kind.values, source="taken.kind")
    started_at = Time(source="taken.started_at")
    until = Time(source="taken.until", allow_null=True, help_text="The end of its term, if any.")
    ends_at = Time(allow_null=True, help_text="When it stops barring play, if that is known.")
    active = serializers.SerializerMethodField()

    def get_active(self, stretch: Stretch) -> bool:
        return stretch.covers(self.context["now"])


class IntervalSerializer(serializers.Serializer[Any]):
    minutes = Integer(help_text="1 to 120.")


class RealityCheckSerializer(serializers.Serializer[Any]):
    minutes = serializers.IntegerField(help_text="The interval in force.")
    next_minutes = serializers.IntegerField(
        source="chosen_minutes", help_text="The interval after the next check."
    )
    due = serializers.SerializerMethodField()
    due_at = Time(allow_null=True)

    def get_due(self, play: Play) -> bool:
        return play.unanswered is not None


class PlaySessionSerializer(serializers.Serializer[Any]):
    active = serializers.SerializerMethodField()
    started_at = Time(source="session.started_at", allow_null=True)
    staked = serializers.IntegerField(source="session.staked", default=0)
    returned = serializers.IntegerField(source="session.returned", default=0)
    net = serializers.IntegerField(source="session.net", default=0)
    reality_check = RealityCheckSerializer(source="*")

    def get_active(self, play: Play) -> bool:
        return play.session is not None
