"""`DATABASE_URL`, as Django's settings for a connection."""

from typing import Any

from environ import Env

from casino.environment.options import Options, yes_or_no
from casino.environment.values import WrongSetting, url

_WHOLE_NUMBERS = {"connect_timeout", "prepare_threshold", "isolation_level"}
_IN_THE_ADDRESS = {"host": "HOST", "port": "PORT", "user": "USER", "password": "PASSWORD"}
# Django's own, on which the lock and the pool depend.
_FIXED = {
    "atomic_requests": False,
    "autocommit": True,
    "conn_max_age": False,
    "disable_server_side_cursors": True,
    "server_side_binding": False,
    "pool": True,
}


def postgres(name: str) -> dict[str, Any] | None:
    if not (value := url(name, "postgres", "postgresql", several_hosts=True)):
        return None
    options = Options(name, value)
    config: dict[str, Any] = Env.db_url_config(options.bare_address)
    if not config.get("NAME"):
        raise WrongSetting(f"{name}: the address names no database.")
    for option, given in options.given.items():
        if option.lower() in _FIXED:
            _keep_fixed(options, option)
        elif option.lower() == "conn_health_checks" and yes_or_no(given) is not None:
            config["CONN_HEALTH_CHECKS"] = yes_or_no(given)
        elif option.lower() == "conn_health_checks":
            options.ignore(option, "give true or false")
        elif config.get(_IN_THE_ADDRESS.get(option, "")):
            options.ignore(option, "the address itself gives one")
        elif option == "client_encoding" and given.upper().replace("-", "") != "UTF8":
            options.ignore(option, "the site always uses UTF8")
        else:
            config.setdefault("OPTIONS", {})[option] = _for_the_driver(options, option)
    return config


def _keep_fixed(options: Options, option: str) -> None:
    wanted = yes_or_no(options.given[option])
    if option.lower() in ("conn_max_age", "pool") and wanted is not False:
        options.refuse(option, "cannot be set: the site keeps a pool of its own")
    if wanted != _FIXED[option.lower()]:
        options.ignore(option, "the site manages its own connections and transactions")


def _for_the_driver(options: Options, option: str) -> str | int:
    from psycopg.pq import Conninfo  # slow to import, and an SQLite site never needs it

    given = options.given[option]
    if option in _WHOLE_NUMBERS:
        try:
            number = int(float(given))
        except (ValueError, OverflowError):
            options.refuse(option, "must be a number")
        if option == "isolation_level" and not 1 <= number <= 4:
            options.refuse(option, "must be from 1 to 4")
        return number
    if option not in {"assume_role", *(each.keyword.decode() for each in Conninfo.get_defaults())}:
        options.refuse(option, "is not one that PostgreSQL knows")
    return given
