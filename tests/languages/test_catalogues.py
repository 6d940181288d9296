"""Every marked string is translated, in every language."""

import pytest
from babel.messages.catalog import Catalog

from casino.languages import catalogues, extraction

TRANSLATED = sorted({*catalogues.available()} - {"en"})


@pytest.fixture(scope="module")
def source():
    return extraction.source_messages()


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_catalogue_is_as_make_messages_leaves_it(language, source):
    fresh = extraction.written(extraction.updated(language, source))

    assert fresh == catalogues.path_of(language).read_bytes(), "Run `make messages`."


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_translation_is_missing_fuzzy_or_has_other_placeholders(language):
    faults = extraction.faults_in(catalogues.read(language))

    assert [(fault, message.id) for fault, message in faults] == []


@pytest.mark.parametrize(
    ("english", "swedish", "flags", "fault"),
    [
        ("Spin", "", [], "missing"),
        (("A spin", "%(count)s spins"), ("Ett snurr", ""), [], "missing"),
        ("Spin", "Snurra", ["fuzzy"], "fuzzy"),
        ("%(amount)s left", "%(belopp)s kvar", [], "placeholders differ"),
        ("%(amount)s left", "kvar", [], "placeholders differ"),
        ('<a href="/">Help</a>', '<a href="/x">Hjälp</a>', [], "placeholders differ"),
    ],
)
def test_each_kind_of_fault_is_found(english, swedish, flags, fault):
    catalogue = Catalog("sv")
    catalogue.add(english, swedish, flags=flags)

    assert [found for found, _ in extraction.faults_in(catalogue)] == [fault]
