"""A pseudo-language without Latin letters, so that any Latin word in a page has missed gettext.

It is added as any language is, by a catalogue. Its code is Amharic's, because Babel writes those
dates without Latin letters and no library has a catalogue for it. It has only the messages that
every real language has, so a gap in a library's catalogue shows too.
"""

import re
from html.parser import HTMLParser
from string import ascii_letters

from babel.messages.catalog import Catalog
from django.utils.translation import trans_real

from casino.languages import catalogues, extraction
from tests.support.languages import offer

PSEUDO = "am"

_GREEK = str.maketrans(ascii_letters, "αβψδεφγηιξκλμνοπϙρστθωςχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΘΩϚΧΥΖ")
_NOT_WORDS = re.compile(r"(%\(\w+\)\w|%\w|\{[^}]*\}|<[^>]*>|&\w+;)")
_IN_NO_LANGUAGE = re.compile(
    r"""
      \S+@\S+ | https?://\S+ | \b[0-9a-f-]{8,}\b | \bFW\w{12}\b
    | Fairwheel | \bAPI\b | \bUTC\b | \bUSD?\b | \b[KM]iB\b | \bIBAN\b | \bBIC\b
    | \b(Rouge|Noir|Impair|Pair|Manque|Passe)\b  # printed on a French table's cloth
    | Gambling\ Therapy | Gamblers\ Anonymous | GamCare | Stödlinjen | Gam-Anon | BetBlocker
    | National\ Council\ on\ Problem\ Gambling | GAMSTOP | Spelpaus | Joueurs\ Info\ Service
    """,
    re.VERBOSE,
)
_READ_ATTRIBUTES = {
    *("alt", "aria-description", "aria-label", "aria-roledescription", "aria-valuetext"),
    *("hx-confirm", "label", "placeholder", "title"),
}
_EMPTY_ELEMENTS = {"br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}


def offer_pseudo_language(settings, monkeypatch, folder):
    real = sorted({*catalogues.available()} - {catalogues.ENGLISH})
    offer(settings, *real)
    catalogue = Catalog(PSEUDO, fuzzy=False)
    first, *others = (dict(trans_real.DjangoTranslation(each)._catalog.items()) for each in real)
    for key, text in first.items():
        english, is_plural = (key[0], True) if isinstance(key, tuple) else (key, False)
        if english and all(key in other for other in others):
            context, _, english = english.rpartition("\x04")
            forms = (disguised(text),) * 2 if is_plural else disguised(text)
            catalogue.add((english,) * 2 if is_plural else english, forms, context=context or None)
    for message in catalogues.read(real[0]):
        if message.id and (known := catalogue.get(message.id, message.context)):
            known.locations = message.locations

    monkeypatch.setattr(catalogues, "FOLDER", folder)
    catalogues.path_of(PSEUDO).parent.mkdir(parents=True)
    catalogues.path_of(PSEUDO).write_bytes(extraction.written(catalogue))
    offer(settings, PSEUDO, catalogues.ENGLISH)


def disguised(text):
    parts = _NOT_WORDS.split(text)
    return "".join(part if at % 2 else part.translate(_GREEK) for at, part in enumerate(parts))


def is_english(text):
    return bool(re.search("[A-Za-z]{2}", _IN_NO_LANGUAGE.sub("", text)))


class Markup(HTMLParser):
    """`texts` is all that is shown or read aloud, and `elements` each tag with its attributes.

    Code, seeds and the like (`.mono`), `translate="no"` and a name in its own `lang` are left out.
    """

    def __init__(self, markup):
        super().__init__()
        self.texts, self.elements, self._open = [], [], []
        self.feed(markup)
        self.close()

    def handle_starttag(self, tag, attrs):
        attributes = {name: value or "" for name, value in attrs}
        self.elements.append((tag, attributes))
        self.texts += [attributes[name] for name in _READ_ATTRIBUTES & {*attributes}]
        if tag not in _EMPTY_ELEMENTS:
            self._open.append((tag, _is_verbatim(tag, attributes)))

    def handle_endtag(self, tag):
        self.elements.append((f"/{tag}", {}))
        while any(tag == name for name, _ in self._open) and self._open.pop()[0] != tag:
            pass

    def handle_data(self, data):
        if data.strip() and not any(is_verbatim for _, is_verbatim in self._open):
            self.texts.append(" ".join(data.split()))


def _is_verbatim(tag, attributes):
    return (
        tag in ("code", "pre", "script", "style")
        or "mono" in attributes.get("class", "").split()
        or attributes.get("translate") == "no"
        or ("lang" in attributes and tag != "html")
    )
