"""One JSON object to a line, with secrets taken out. granian loads this too, without Django."""

import json
import logging
import re
from contextvars import ContextVar
from datetime import UTC, datetime

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_SECRETS = re.compile(
    r"""
      (/(?:owner|join|screen|confirm-email|password/reset/key)/+) \S+  # a link that lets one in
    | (://[^\s:/@]*:) \S+ (?=@)                             # the password in an address
    | (DETAIL:\ +) .+                                       # the row that PostgreSQL refused
    """,
    re.VERBOSE | re.IGNORECASE,
)


class JsonLines(logging.Formatter):
    """A record's `extra={"fields": {...}}` become keys of its line."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "request_id": request_id.get(),
            "message": without_secrets(record.getMessage()),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["exception"] = without_secrets(self.formatException(record.exc_info))
        return json.dumps({key: value for key, value in line.items() if value is not None})


def is_news(record: logging.LogRecord) -> bool:
    """Django reports each failed request's status, which the request's own line already has."""
    return record.name != "django.request" or bool(record.exc_info)


def without_secrets(text: str) -> str:
    return _SECRETS.sub(lambda found: f"{found[found.lastindex or 0]}[hidden]", text)
