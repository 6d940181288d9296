"""Keeps the catalogues in step with the source. It needs a checkout, and no GNU gettext.

    python -m casino.languages.extraction [LANGUAGE ...]

updates every catalogue, starts one for each language named, and lists what is left to translate.
"""

import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import write_po
from django.utils.translation.template import templatize

from casino.languages import catalogues

__all__ = ["faults_in", "source_messages", "updated", "written"]

ROOT = Path(__file__).resolve().parents[2]
_APPS = ["backoffice", "casino", "fairness", "responsible_gaming", "roulette", "wallet"]
_SOURCES = [*(f"{app}/**/*.py" for app in _APPS), "templates/**/*.*", "static/**/*.js"]
_KEYWORDS = {
    **DEFAULT_KEYWORDS,
    **{
        f"{name}_lazy": DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
    },
    "gettext_noop": None,
}
_PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%[sd%]|\{\w*\}|</?\w+[^>]*>")


def source_messages() -> Catalog:
    """Every marked string, with its files. Line numbers would go stale with each edit."""
    found = Catalog()
    for path in sorted(path for pattern in _SOURCES for path in ROOT.glob(pattern)):
        place = path.relative_to(ROOT).as_posix()
        for _, english, comments, context in _messages_in(path):
            found.add(english, locations=[(place, None)], auto_comments=comments, context=context)  # type: ignore[list-item]
    return found


def updated(language: str, source: Catalog) -> Catalog:
    """The language's catalogue, with the source's messages and no others."""
    is_new = not catalogues.path_of(language).exists()
    locale = catalogues.path_of(language).parents[1].name
    catalogue = Catalog(locale, fuzzy=False) if is_new else catalogues.read(language)
    catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def written(catalogue: Catalog) -> bytes:
    """The file, under a header that does not change from one run to the next."""
    messages = io.BytesIO()
    write_po(
        messages, catalogue, width=100, omit_header=True, ignore_obsolete=True, sort_by_file=True
    )
    header = [
        f"Language: {catalogue.locale_identifier}",
        f"Plural-Forms: {catalogue.plural_forms}",
        "MIME-Version: 1.0",
        "Content-Type: text/plain; charset=utf-8",
        "Content-Transfer-Encoding: 8bit",
    ]
    lines = ['msgid ""', 'msgstr ""', *(f'"{line}\\n"' for line in header), "", ""]
    return "\n".join(lines).encode() + messages.getvalue().rstrip() + b"\n"


def faults_in(catalogue: Catalog) -> Iterator[tuple[str, Message]]:
    """Each translation that is missing or fuzzy, or whose placeholders or tags differ."""
    for message in filter(lambda each: each.id, catalogue):
        english, forms = _forms(message.id), _forms(message.string or "")
        if not all(forms) or len(forms) != (catalogue.num_plurals if message.pluralizable else 1):
            yield "missing", message
        elif message.fuzzy:
            yield "fuzzy", message
        elif any(_placeholders(form) not in map(_placeholders, english) for form in forms):
            yield "placeholders differ", message


def _forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)


def _placeholders(text: str) -> set[str]:
    return {*_PLACEHOLDER.findall(text)} - {"%%"}


def _messages_in(path: Path) -> Iterator[tuple[int, str | tuple[str, ...], list[str], str | None]]:
    code = path.read_text(encoding="utf-8")
    if not re.search(r"gettext|_\(|{% *(block)?trans", code):
        return iter(())
    if path.suffix not in (".py", ".js"):
        # Django turns a template into calls of gettext among filler, whose indents mean nothing.
        code = re.sub(r"(?m)^[ \t]+", "", templatize(code, origin=str(path)))
    kind = "javascript" if path.suffix == ".js" else "python"
    return extract(kind, io.BytesIO(code.encode()), _KEYWORDS, ["Translators:"])


def main(new_languages: list[str]) -> None:
    source = source_messages()
    for language in sorted({*catalogues.available(), *new_languages} - {catalogues.ENGLISH}):
        catalogue, path = updated(language, source), catalogues.path_of(language)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(written(catalogue))
        for fault, message in faults_in(catalogue):
            sys.stdout.write(f"{language}: {fault}: {message.id!r}\n")


if __name__ == "__main__":
    main(sys.argv[1:])
