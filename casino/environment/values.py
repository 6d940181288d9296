"""Settings that are one plain value."""

import os
import re
from email.utils import parseaddr
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from casino.money.currencies import CURRENCIES


class WrongSetting(Exception):
    """The site cannot start. The message begins with the variable to put right."""


warnings: list[str] = []
"""A line for each part of a setting that is not honoured. The `fairwheel` command prints them."""


def warn(line: str) -> None:
    if line not in warnings:
        warnings.append(line)


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def choice(name: str, *options: str) -> str:
    """One of `options`; the first is the default."""
    value = text(name, options[0]).lower()
    if value not in options:
        raise WrongSetting(f"{name}: {value!r} is not one of {', '.join(options)}.")
    return value


def count(name: str, default: int) -> int:
    value = text(name, str(default))
    if not (value.isascii() and value.isdigit()):
        raise WrongSetting(f"{name}: {value!r} is not a whole number.")
    return int(value)


def days(name: str, default: int) -> int:
    if not 1 <= (value := count(name, default)) <= 365:
        raise WrongSetting(f"{name}: give 1 to 365 days.")
    return value


def retention(name: str, *, is_play_money: bool) -> int:
    """Whole years. Records of real money may not be erased at once."""
    least, years = 0 if is_play_money else 1, count(name, 5)
    if not least <= years <= 100:
        raise WrongSetting(f"{name}: give 1 to 100 years or, with the play cashier, 0.")
    return years


def token(name: str) -> str:
    value = text(name)
    if value and not re.fullmatch(r"[!-~]{16,}", value):
        raise WrongSetting(f"{name}: give 16 or more ASCII characters, without spaces.")
    return value


def sender(name: str, default: str) -> str:
    value = text(name)
    if value and not (value.isprintable() and re.fullmatch(r"\S+@\S+", parseaddr(value)[1])):
        raise WrongSetting(f"{name}: {value!r} is not an e-mail address.")
    return value or default


def path(name: str, default: Path) -> Path:
    try:
        return Path(text(name, str(default))).expanduser().absolute()
    except RuntimeError:
        raise WrongSetting(f"{name}: there is no such home folder.") from None


def currency(name: str) -> str:
    code = text(name, "USD").upper()
    if code not in CURRENCIES:
        raise WrongSetting(f"{name}: {code!r} is not a currency with two decimals, such as EUR.")
    return code


def time_zone(name: str) -> str:
    zone = text(name, "UTC")
    try:
        ZoneInfo(zone)
    except (KeyError, ValueError, OSError):
        raise WrongSetting(f"{name}: {zone!r} is not a time zone, such as Europe/London.") from None
    return zone


def url(name: str, *schemes: str, several_hosts: bool = False) -> str:
    """An address, or "" if there is none. No message repeats it: it may hold a password."""
    value = text(name)
    try:
        parts = urlsplit(value)
        hosts = parts.netloc.rpartition("@")[2]
        for host in hosts.split(",") if several_hosts else [hosts]:
            _ = urlsplit(f"//{host}").port
    except ValueError:
        raise WrongSetting(f"{name}: this is not a well-formed address.") from None
    if value and parts.scheme not in schemes:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise WrongSetting(f"{name}: the address must begin with {starts}.")
    return value


def site_url(name: str, default: str) -> str:
    value = url(name, "http", "https").rstrip("/") or default
    parts = urlsplit(value)
    host = re.fullmatch(r"[a-z0-9.:-]+", parts.hostname or "")
    if not host or parts.path or parts.query or parts.fragment or parts.username:
        raise WrongSetting(f"{name}: give only a scheme and a host, as in https://example.com.")
    # Browsers leave the usual port out of the origin that the CSRF check compares with this.
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual_port)}"
