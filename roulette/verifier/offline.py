"""The offline verifier: the browser's own modules and styles, put together in one HTML file."""

import hashlib
import posixpath
import re
from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from casino.models.profile import PRODUCT_NAME

_ENTRY = "roulette/verifier/offline.js"
_STYLES = ("tokens", "site", "controls", "components")
_IMPORT = re.compile(r'^import \{[^}]*\} from "([^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def offline_verifier(site_name: str = PRODUCT_NAME) -> tuple[str, str]:
    """The page, and the content security policy that lets only its own script and styles run."""
    parts = _parts()
    return render_to_string("roulette/verifier.html", parts | {"name": site_name}), parts["policy"]


@cache
def _parts() -> dict[str, str]:
    """They are the same on every site, so the policy's hashes can be compared with another's."""
    script = "\n".join(_modules(_ENTRY, set()))
    sheets = [*(f"casino/{name}.css" for name in _STYLES), "fairness/fairness.css"]
    style = "\n".join(map(_source, sheets))
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    return {"script": script, "style": style, "policy": policy}


def _modules(name: str, done: set[str]) -> Iterator[str]:
    """Each module after those it imports. They share one scope, so their names must not clash."""
    if name in done:
        return
    done.add(name)
    source = _source(name)
    for imported in _IMPORT.findall(source):
        yield from _modules(posixpath.normpath(f"{posixpath.dirname(name)}/{imported}"), done)
    yield f"// {name}\n{_EXPORT.sub('', _IMPORT.sub('', source))}"


def _source(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
