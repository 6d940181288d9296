"""What the OpenAPI schema says of every call."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework import serializers

from casino.brand import profile_for
from casino.idempotency import KEY_PATTERN

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    required=True,
    pattern=KEY_PATTERN,
    description="Names this write. Sending it again gives the first record, and moves nothing.",
)

REFUSALS = {
    400: "`invalid`",
    403: "`not_signed_in` or `forbidden`",
    404: "`not_found`",
    405: "`invalid`: another method",
    406: "`invalid`: the answer is JSON only",
    413: "`too_large`",
    415: "`invalid`: the request is JSON only",
    422: "A rule of the table, the wallet, the seeds or the player's protection",
    429: "`throttled`, with `Retry-After`",
    503: "`busy`, with `Retry-After`. Retry with the same key",
}


class RefusalSerializer(serializers.Serializer[Any]):
    """More keys follow where they help, such as `spot`, `field`, `remaining` and `resets_at`."""

    code = serializers.CharField()
    message = serializers.CharField()


class SchemaWithRefusals(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            for status, description in REFUSALS.items():
                response = OpenApiResponse(RefusalSerializer, description)
                described = self._get_response_for_code(  # type: ignore[no-untyped-call]
                    response, str(status), ["application/json"]
                )
                operation["responses"].setdefault(str(status), described)
        return operation


def with_the_sites_name(result: dict[str, Any], request: Any, **_: Any) -> dict[str, Any]:
    """The schema's title is the heading of the API's page."""
    result["info"]["title"] = f"{profile_for(request).shown_name} API"
    return result
