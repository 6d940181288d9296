"""Everything that a player reads, read in a pseudo-language.

Routes, refusals, stored sentences and e-mails are found in the code, so a new one is either walked
or reported. `stories.py` says how to add a page.
"""

import inspect
import json
import logging
import posixpath
import re
from datetime import date, datetime, timedelta
from functools import cache
from pathlib import Path
from typing import get_args, get_origin

import allauth
import pytest
from allauth.account.adapter import get_adapter
from allauth.core.context import request_context
from django.contrib.admindocs.utils import remove_non_capturing_groups, replace_named_groups
from django.template.loader import render_to_string
from django.test import Client, RequestFactory, override_settings
from django.urls import URLResolver, get_resolver
from django.utils import timezone, translation

from casino.languages import catalogues, sentences
from casino.languages.extraction import ROOT
from casino.languages.scripts import words_for
from casino.refusals import Refusal
from tests.languages import stories
from tests.languages.walker import IN_ENGLISH, Walker, undone
from tests.support.pages import client_for
from tests.support.pseudo import PSEUDO, Markup, is_english, offer_pseudo_language

pytestmark = [pytest.mark.django_db, pytest.mark.once]

IN_ADDRESSES = {"slug": "french", "kind": "deposit", "period": "day"}
"""For a route that no page links to. Any other part of an address gets an unknown id."""

TURNED_OFF = ("/accounts/reauthenticate/code/",)

WORDED_LATER = ("fairness/verifier/", "fairness/witness/")
"""The table loads these for its Fairness window, and not their words with the page."""

FACTS = {"kind": "deposit", "period": "day", "status": "completed", "source": "under_age"}
"""For the stored sentences' arguments, by name. Any other gets a value of its type."""

STAFF_REFUSALS = {"ChainRefused", "CannotSettle", "BreakSinceAnnounced"}
"""Beside those of `backoffice`: only the desk shows them."""

_BY_TYPE = {
    bool: [True, False],
    int: [12345, 0],
    str: ["κείμενο", ""],
    date: [date(2031, 3, 5)],
    datetime: [timezone.now()],
    timedelta: [timedelta(hours=25, minutes=5), timedelta(seconds=1)],
}


@pytest.fixture
def spoken_by_scripts():
    return {
        path.removeprefix("static/")
        for message in catalogues.read("sv")
        for path, _ in message.locations
        if path.endswith(".js") and not path.removeprefix("static/").startswith(WORDED_LATER)
    }


@pytest.fixture
def walk(spoken_by_scripts, settings, monkeypatch, tmp_path):
    offer_pseudo_language(settings, monkeypatch, tmp_path)
    logging.disable()  # hundreds of requests would bury the findings
    yield Walker()
    logging.disable(logging.NOTSET)


@pytest.mark.slow
def test_no_text_that_a_player_reads_has_missed_gettext(
    clock, walk, monkeypatch, spoken_by_scripts
):
    refused = _record_refusals(monkeypatch)

    _tell_the_stories(walk, clock)
    _call_the_other_routes(walk)
    with translation.override(PSEUDO):
        _read_standard_refusals(walk)
        _read_sentences(walk)
        _read_mail_templates(walk)
        _read_error_pages(walk)

    found = {
        "English": [f"{text[:150]!r} in {where}" for text, where in walk.english.items()],
        "A route that no story reaches": sorted(_routes() - walk.routes),
        "A refusal that no story meets": [each.__name__ for each in _refusals() - refused],
        "A script without its words": sorted({*_scripts_without_words(walk, spoken_by_scripts)}),
    }
    problems = [f"{kind}: {each}" for kind, several in found.items() for each in several]
    assert not problems, "\n".join(["See tests/languages/stories.py.", *problems])


def test_english_is_found_wherever_it_is_shown_or_read_aloud():
    page = Markup(
        '<p title="One">Δύο <b>three</b> Δ</p><img alt="Four"><input placeholder="Five">'
        '<p class="mono">seed <b>seed</b></p><p>Fairwheel zoe@example.com</p>six'
    )

    assert list(filter(is_english, page.texts)) == ["One", "three", "Four", "Five", "six"]


def _tell_the_stories(walk, clock):
    for name, story in vars(stories).items():
        if name.startswith("story_"):
            with override_settings(), undone(Client()):
                story(walk, clock)
                walk.read_messages()


def _routes(patterns=None, prefix=""):
    found = set()
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = URLResolver._join_route(prefix, str(pattern.pattern))
        if isinstance(pattern, URLResolver):
            found |= _routes(pattern.url_patterns, route)
        elif not f"/{route}".startswith((*IN_ENGLISH, *TURNED_OFF)):
            found.add(route)
    return found


def _call_the_other_routes(walk):
    client = client_for(stories.make_player())
    unknown = "00000000-0000-0000-0000-000000000000"
    for route in sorted(_routes() - walk.routes):
        plain = replace_named_groups(remove_non_capturing_groups(route)).strip("^$")
        path = re.sub(r"<(?:\w+:)?(\w+)>", lambda m: IN_ADDRESSES.get(m[1], unknown), f"/{plain}")
        with undone(client) as twin:
            walk.open(twin, path)
            walk.open(twin, path, {})
            if path.startswith("/api/"):
                for send in (twin.post, twin.put):
                    walk.read_response(send(path, {}, "application/json"))


def _record_refusals(monkeypatch):
    """A set that fills with the class of each refusal that is worded for a player."""
    refused, initialise = set(), Refusal.__init__

    def record(refusal, *arguments, **details):
        initialise(refusal, *arguments, **details)
        if translation.get_language() == PSEUDO:
            refused.add(type(refusal))

    monkeypatch.setattr(Refusal, "__init__", record)
    return refused


def _refusals(base=Refusal):
    """Those that a player can get. A class without a code is only a base for others."""
    found = set()
    for each in base.__subclasses__():
        is_for_staff = each.__module__.startswith(("backoffice.", "tests."))
        if not is_for_staff and each.__name__ not in STAFF_REFUSALS:
            found |= _refusals(each)
            if hasattr(each, "code") or not each.__subclasses__():
                found.add(each)
    return found


def _read_standard_refusals(walk):
    for refusal in _refusals():
        if hasattr(refusal, "message") and refusal.__init__.__code__.co_kwonlyargcount == 0:
            walk.read(refusal().message, refusal.__name__)


def _read_sentences(walk):
    for name, say in sentences._wordings.items():
        if name.startswith("tests."):
            continue
        parameters = inspect.signature(say, eval_str=True).parameters.values()
        for which in (0, -1):
            values = {
                each.name: FACTS.get(each.name) or _samples(each.annotation)[which]
                for each in parameters
            }
            try:
                walk.read(sentences.from_facts(say(**values).facts), f"the sentence {name}")
            except KeyError as unknown:
                walk.english[f"{name} does not know {unknown}"] = "FACTS"


def _samples(kind):
    if get_origin(kind) in (list, tuple):
        return [_samples(get_args(kind)[0])[:1]]
    if get_args(kind):
        return [sample for each in get_args(kind) for sample in _samples(each)]
    return [None] if kind is type(None) else _BY_TYPE[kind]


def _read_mail_templates(walk):
    folders = (ROOT / "templates", Path(allauth.__file__).parent / "templates")
    player = stories.make_player()
    context = {"current_site": {"name": "Fairwheel"}, "account": player, "user": player}
    with request_context(RequestFactory().get("/")):
        for folder in folders:
            for subject in folder.glob("**/*_subject.txt"):
                name = subject.relative_to(folder).as_posix().removesuffix("_subject.txt")
                if folder == folders[0] or name.startswith(("account/", "mfa/")):
                    mail = get_adapter().render_mail(name, "zoe@example.com", context)
                    for line in (mail.subject, *mail.body.splitlines()):
                        walk.read(line, name)


def _read_error_pages(walk):
    for page in (ROOT / "templates").glob("[45]*.html"):
        for text in Markup(render_to_string(page.name)).texts:
            walk.read(text, page.name)


def _scripts_without_words(walk, spoken_by_scripts):
    """The scripts that say something, on a page that does not carry their translations."""
    for path, elements, markup in walk.pages:
        if "<html" not in markup:
            continue
        carried = {
            english
            for words in re.findall(r"<script data-words[^>]*>(.*?)</script>", markup)
            for english in json.loads(words)["words"]
        }
        loaded = {each["src"] for tag, each in elements if tag == "script" and "src" in each}
        for script in spoken_by_scripts & _with_imports(frozenset(loaded)):
            if not carried.issuperset(words_for(PSEUDO, script)["words"]):
                yield f"{script} on {path.partition('?')[0]}"


@cache
def _with_imports(addresses):
    found, waiting = set(), [each.removeprefix("/static/") for each in addresses]
    while waiting:
        script = waiting.pop()
        if script not in found and (file := ROOT / "static" / script).exists():
            found.add(script)
            code = re.sub(r"(?s)/\*.*?\*/", "", file.read_text())
            imports = re.findall(r'(?:from |import\(?) ?"(\.[^"]+\.js)"', code)
            waiting += [posixpath.normpath(f"{script}/../{each}") for each in imports]
    return found
