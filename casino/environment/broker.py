"""`REDIS_URL`. The throttles' client reads options from the address, and Celery cannot."""

import re
import ssl
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

from casino.environment.options import Options
from casino.environment.values import WrongSetting, url

_TRANSPORT = {
    "client_name",
    "health_check_interval",
    "max_connections",
    "retry_on_timeout",
    "socket_connect_timeout",
    "socket_keepalive",
    "socket_timeout",
}
_TLS_FILES = {"ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile"}
_TLS = _TLS_FILES | {
    "ssl_ca_data",
    "ssl_cert_reqs",
    "ssl_check_hostname",
    "ssl_ciphers",
    "ssl_exclude_verify_flags",
    "ssl_include_verify_flags",
    "ssl_min_version",
    "ssl_password",
}
_IN_THE_ADDRESS = {"db", "username", "password"}
# One of the two clients takes each of these, so a site may well have been started with it.
_ONE_SIDED = {
    *("connect_timeout", "heartbeat", "insist", "login_method", "ssl", "userid", "virtual_host"),
    *("decode_responses", "encoding", "encoding_errors", "host", "legacy_responses", "lib_name"),
    *("lib_version", "port", "protocol", "retry_on_error", "socket_read_size"),
}
_CERTIFICATES = {
    "none": ssl.CERT_NONE,
    "optional": ssl.CERT_OPTIONAL,
    "required": ssl.CERT_REQUIRED,
}


@dataclass(frozen=True)
class Broker:
    url: str
    transport_options: dict[str, Any]
    tls: dict[str, Any] | bool


def redis(name: str) -> str:
    """The address, with the options that are honoured."""
    value = url(name, "redis", "rediss")
    parts = urlsplit(value)
    if value and not (parts.hostname and re.fullmatch(r"/?[0-9]*", parts.path)):
        raise WrongSetting(f"{name}: give a host and a database number, as in redis://host:6379/0.")
    options, kept = Options(name, value), {}
    for option in options.given:
        if option in _ONE_SIDED:
            options.ignore(option, "the site's queue and throttles cannot both use it")
        elif option in ("username", "password") and getattr(parts, option):
            options.ignore(option, "the address itself gives one")
        else:
            kept[option] = _checked(options, option)
    return f"{options.bare_address}?{urlencode(kept)}" if kept else options.bare_address


def _checked(options: Options, option: str) -> str:
    given = options.given[option]
    if option not in _TRANSPORT | _TLS | _IN_THE_ADDRESS:
        options.refuse(option, "is not one that the site's Redis clients know")
    if option in _TLS and urlsplit(options.bare_address).scheme != "rediss":
        options.refuse(option, "needs an address that begins with rediss://")
    if option in _TLS_FILES and not Path(given).exists():
        options.warn(option, "names a file that does not exist")
    if option == "ssl_cert_reqs":
        given = given.lower().removeprefix("cert_")  # Celery's spelling
        if given not in _CERTIFICATES:
            options.refuse(option, f"must be one of {', '.join(_CERTIFICATES)}")
    try:
        value = _parsed(f"redis://?{urlencode({option: given})}")[option]
    except ValueError:
        options.refuse(option, "has a value that is not of its kind")
    if option.startswith("socket_") and option.endswith("_timeout") and not 0 < value < 86400:
        options.refuse(option, "must be a number of seconds above 0")
    if isinstance(value, int) and value < 0:
        options.refuse(option, "cannot be negative")
    return given


def redis_broker(address: str) -> Broker:
    """What `redis` returned, in Celery's terms."""
    parts = urlsplit(address)
    given = _parsed(address) if parts.query else {}
    if given:
        user, password = (quote(given.get(each, ""), safe="") for each in ("username", "password"))
        who = f"{user}:{password}@" if user or password else ""
        address = f"{parts.scheme}://{who}{parts.netloc.rpartition('@')[2]}/{given.get('db', 0)}"
    usual = {"socket_timeout": 10, "socket_connect_timeout": 5, "socket_keepalive": True}
    tls = {option: given[option] for option in _TLS & given.keys()}
    # Left to itself, Celery would accept any certificate.
    tls["ssl_cert_reqs"] = _CERTIFICATES[given.get("ssl_cert_reqs", "required")]
    return Broker(
        url=address,
        transport_options=usual | {option: given[option] for option in _TRANSPORT & given.keys()},
        tls=parts.scheme == "rediss" and tls,
    )


def _parsed(address: str) -> dict[str, Any]:
    from redis.connection import parse_url  # slow to import, and few addresses have options

    return dict(parse_url(address))  # type: ignore[no-untyped-call]
