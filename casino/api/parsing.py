import json
from typing import IO, Any, NoReturn

from django.utils.translation import gettext as _
from rest_framework import parsers

from casino.refusals import Invalid


class JSONParser(parsers.JSONParser):
    """Reads JSON in its own encodings, whatever charset is claimed, and survives deep nesting."""

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> Any:
        try:
            return json.loads(stream.read(), parse_constant=_refuse)
        except (ValueError, RecursionError):
            raise Invalid(_("The request's body is not valid JSON.")) from None


def _refuse(constant: str) -> NoReturn:
    raise ValueError(constant)
