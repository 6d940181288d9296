"""Reads settings from the environment, and says in one line what is wrong with one.

`values` reads plain ones. `database`, `broker` and `mail` each read an address, whose `options`
are all honoured or named.
"""

from casino.environment.broker import Broker, redis, redis_broker
from casino.environment.database import postgres
from casino.environment.mail import smtp
from casino.environment.values import (
    WrongSetting,
    choice,
    count,
    currency,
    days,
    path,
    retention,
    sender,
    site_url,
    text,
    time_zone,
    token,
    url,
    warnings,
)

__all__ = [
    "Broker",
    "WrongSetting",
    "choice",
    "count",
    "currency",
    "days",
    "path",
    "postgres",
    "redis",
    "redis_broker",
    "retention",
    "sender",
    "site_url",
    "smtp",
    "text",
    "time_zone",
    "token",
    "url",
    "warnings",
]
