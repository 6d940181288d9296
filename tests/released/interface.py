"""Describes what programs may rely on. It runs on a released version and on today's code alike."""

import csv
import importlib
import inspect
import io
import pkgutil
import re
import sys
import zipfile
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import get_commands, load_command_class
from django.test import Client
from django.urls import URLResolver, get_resolver
from drf_spectacular.generators import SchemaGenerator

APPS = ["backoffice", "casino", "fairness", "responsible_gaming", "roulette", "wallet"]
AFTERWARDS = datetime(2025, 3, 5, 12, 20, tzinfo=UTC)
"""Just after the last operation in the released data."""
CALLS = [
    "tables/",
    "tables/french/",
    "rounds/",
    "wallet/",
    "wallet/payments/",
    "wallet/transfers/",
    "seeds/revealed/",
    "limits/",
    "play-session/",
    "notices/",
]
DOWNLOADS = ["/wallet/statement.csv", "/protection/data/"]


def describe():
    return {"names": names(), "python": dict(python_names())}


def names():
    """Each kind of name, as a sorted list."""
    found = {
        "routes": routes(get_resolver().url_patterns),
        "schema": keys_in_schema(),
        "flags": flags(),
        "variables": variables(),
        "settings": (name for name in vars(sys.modules["casino.settings"]) if name.isupper()),
    }
    return {kind: sorted(set(each)) for kind, each in found.items()}


def routes(patterns, prefix="/"):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, f"{prefix}{each.pattern}")
        else:
            yield f"{prefix}{each.pattern} {each.name or ''}".strip()


def keys_in_schema():
    schema = SchemaGenerator().get_schema(public=True)
    for path, methods in schema["paths"].items():
        for method, call in methods.items():
            yield from (f"{method} {path} -> {status}" for status in call["responses"])
            yield from (f"{method} {path} ?{each['name']}" for each in call.get("parameters", []))
    for name, shape in schema["components"]["schemas"].items():
        yield from (f"{name}.{key}" for key in shape.get("properties", []))


def flags():
    for name, app in get_commands().items():
        if app in APPS:
            parser = load_command_class(app, name).create_parser("fairwheel", name)
            for action in parser._actions:
                yield from (f"{name} {flag}" for flag in action.option_strings or [action.dest])


def variables():
    source = Path(sys.modules["casino.settings"].__file__).read_text()
    return re.findall(r'"(FAIRWHEEL_[A-Z_]+|[A-Z]+_URL)"', source)


def python_names():
    """Every public module, function, class, member and constant, with its parameters if any."""
    for app in APPS:
        for found in pkgutil.walk_packages(importlib.import_module(app).__path__, f"{app}."):
            if ".migrations" not in found.name and found.name != "casino.wsgi":
                module = importlib.import_module(found.name)
                yield found.name, None
                yield from _defined_in(module)


def _defined_in(module):
    source = inspect.getsource(module) if Path(module.__file__).stat().st_size else ""
    for name in re.findall(r"^(?:def |class |(?=\w+(?::.*)? = ))([A-Za-z]\w*)", source, re.M):
        if (value := getattr(module, name, None)) is None:
            continue
        yield f"{module.__name__}:{name}", parameters(value)
        if inspect.isclass(value) and value.__module__ == module.__name__:
            body = inspect.getsource(value) if f"class {name}" in source else ""
            for member in re.findall(r"^    def ([a-z]\w*)", body, re.M):
                yield f"{module.__name__}:{name}.{member}", parameters(getattr(value, member))


def parameters(value):
    """As "player hours= * actor=": "=" marks an optional one, and "*" the keyword-only ones."""
    ours = getattr(value, "__module__", "").partition(".")[0] in APPS
    if not ours or not (inspect.isroutine(value) or _has_own_init(value)):
        return None
    words = []
    for each in inspect.signature(value).parameters.values():
        if each.kind is each.KEYWORD_ONLY and "*" not in words:
            words.append("*")
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            words.append(each.name + ("" if each.default is each.empty else "="))
    return " ".join(words)


def _has_own_init(value):
    return inspect.isclass(value) and "__init__" in vars(value)


def answers():
    """What each player of the released site gets from the API, and their CSV files' columns."""
    from casino.models import Player

    found = {}
    for player in Player.objects.filter(is_staff=False):
        client = Client(headers={"host": settings.ALLOWED_HOSTS[0]})
        client.force_login(player)
        found[player.email] = {call: client.get(f"/api/v1/{call}").json() for call in CALLS}
    found["columns"] = {
        name: next(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
        for path in DOWNLOADS
        for name, content in _files_in(path, b"".join(client.get(path).streaming_content))
        if name.endswith(".csv")
    }
    return found


def _files_in(path, content):
    if path.endswith(".csv"):
        return [(path, content)]
    archive = zipfile.ZipFile(io.BytesIO(content))
    return [(name, archive.read(name)) for name in archive.namelist()]
