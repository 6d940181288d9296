"""The `.po` files, one for each language but English. Babel compiles them, in place of `msgfmt`.

The settings import this module, so it must not read them.
"""

import hashlib
import io
import json
import tempfile
from collections.abc import Iterable
from pathlib import Path

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from casino import environment

__all__ = [
    "ENGLISH",
    "FOLDER",
    "available",
    "compile_into",
    "offered_by",
    "own_name",
    "path_of",
    "read",
]

ENGLISH = "en"
FOLDER = Path(__file__).resolve().parents[1] / "locale"


def available() -> list[str]:
    """The code of each language that has a catalogue, as HTML writes it: `sv`, `pt-br`."""
    folders = (path.parents[1].name for path in FOLDER.glob("*/LC_MESSAGES/django.po"))
    return sorted({ENGLISH, *(name.lower().replace("_", "-") for name in folders)})


def offered_by(setting: str, *, all_by_default: bool = False) -> list[tuple[str, str]]:
    """The codes that the variable lists, each with the language's own name for itself."""
    listed = environment.text(setting).lower().replace("_", "-").replace(",", " ").split()
    known = available()
    for code in listed:
        if code not in known:
            raise environment.WrongSetting(f"{setting}: {code!r} is not one of {', '.join(known)}.")
    default = [ENGLISH, *known] if all_by_default else [ENGLISH]
    return [(code, own_name(code)) for code in dict.fromkeys(listed or default)]


def path_of(language: str, folder: Path | None = None) -> Path:
    return (folder or FOLDER) / str(Locale.parse(language, sep="-")) / "LC_MESSAGES" / "django.po"


def read(language: str) -> Catalog:
    with path_of(language).open("rb") as file:
        return read_po(file)


def compile_into(folder: Path, languages: Iterable[str]) -> None:
    """Write each language's `django.mo` and `django.json`, unless they are of its present `.po`.

    The JSON holds what scripts say, by script. See `casino.languages.scripts`.
    """
    for language in {*languages} - {ENGLISH}:
        target = path_of(language, folder)
        digest = hashlib.sha256(path_of(language).read_bytes()).digest()
        stamp = target.with_suffix(".sha256")
        if not (stamp.exists() and stamp.read_bytes() == digest):
            catalogue, compiled = read(language), io.BytesIO()
            write_mo(compiled, catalogue)
            target.parent.mkdir(parents=True, exist_ok=True)
            _replace(target.with_suffix(".mo"), compiled.getvalue())
            _replace(target.with_suffix(".json"), json.dumps(_for_scripts(catalogue)).encode())
            _replace(stamp, digest)


def own_name(code: str) -> str:
    name = Locale.parse(code, sep="-").display_name or code
    return name[0].upper() + name[1:]


def _for_scripts(catalogue: Catalog) -> dict[str, object]:
    by_script: dict[str, dict[str, object]] = {}
    for message in catalogue:
        english = message.id if isinstance(message.id, str) else message.id[0]
        key = f"{message.context}\x04{english}" if message.context else english
        for path, _ in message.locations:
            if path.endswith(".js") and message.string and not message.fuzzy:
                by_script.setdefault(path.removeprefix("static/"), {})[key] = message.string
    return {"plural": catalogue.plural_expr, "scripts": by_script}


def _replace(path: Path, content: bytes) -> None:
    """Processes that start together each see a whole file."""
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(content)
    Path(draft.name).replace(path)
