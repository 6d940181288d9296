"""`EMAIL_URL`, as Django's settings for a mail server."""

import re
from typing import Any
from urllib.parse import urlsplit

from environ import Env

from casino.environment.options import Options, yes_or_no
from casino.environment.values import WrongSetting, url, warn

_STARTTLS, _TLS_AT_ONCE = "EMAIL_USE_TLS", "EMAIL_USE_SSL"
_STARTTLS_PORTS = (25, 587, 2525)
_TLS_PORT = 465


def smtp(name: str) -> dict[str, Any]:
    if not (value := url(name, "smtp", "smtps", "smtp+tls", "smtp+ssl")):
        return {}
    parts, options = urlsplit(value), Options(name, value)
    if not parts.hostname:
        raise WrongSetting(f"{name}: the address names no mail server.")
    config = dict(Env.email_url_config(options.bare_address))
    if parts.scheme == "smtps" and parts.port is None:
        warn(f"{name}: with no port, smtps:// is STARTTLS on port 25. For TLS at once, add :465.")
    elif parts.scheme == "smtps" and parts.port not in _STARTTLS_PORTS:
        config[_TLS_AT_ONCE] = config.pop(_STARTTLS)
    elif parts.scheme == "smtp+tls" and parts.port == _TLS_PORT:
        warn(f"{name}: smtp+tls:// is STARTTLS, which port 465 seldom speaks. Use smtps://.")
    for option, given in options.given.items():
        if kind := re.fullmatch(r"(?:email_)?(?:use_?)?(tls|starttls|ssl)", option.lower()):
            is_at_once = kind[1] == "ssl" or (kind[1] == "tls" and parts.port == _TLS_PORT)
            _encrypt(config, _TLS_AT_ONCE if is_at_once else _STARTTLS, options, option)
        elif option.lower() != "timeout":
            options.ignore(option, "the site knows only tls, ssl and timeout")
        elif re.fullmatch(r"[0-9]{1,4}(\.[0-9]+)?", given) and 0 < float(given) <= 60:
            config["EMAIL_TIMEOUT"] = float(given)
        else:
            options.ignore(option, "give a number of seconds, up to 60")
    return config


def _encrypt(config: dict[str, Any], how: str, options: Options, option: str) -> None:
    """An option can turn encryption on, and never off."""
    wanted = yes_or_no(options.given[option])
    chosen = next((each for each in (_STARTTLS, _TLS_AT_ONCE) if config.get(each)), None)
    if wanted is None:
        options.warn(option, "is neither true nor false, and is taken as true")
    if wanted is False:
        if chosen == how:
            options.ignore(option, "the rest of the address asks for TLS")
    elif chosen is None:
        config[how] = True
    elif chosen != how and not (chosen == _TLS_AT_ONCE and "start" not in option.lower()):
        options.ignore(option, "the rest of the address asks for another kind of TLS")
