"""Goes through the site as its readers do, and notes all English and all that it has met."""

import copy
import re
from contextlib import contextmanager
from urllib.parse import urljoin, urlsplit

from django.contrib.auth import SESSION_KEY
from django.db import transaction
from django.test import Client
from django.urls import Resolver404, resolve
from django.utils import translation

from casino import outbox
from casino.idempotency import new_key
from casino.models import Notice, OutboundEmail
from tests.support.pseudo import PSEUDO, Markup, is_english

IN_ENGLISH = (
    "/admin/",
    "/api/v1/docs/",
    "/api/v1/schema/",
    "/healthz",
    "/metrics",
    "/fairness/verifier",
)
"""The beginnings of the addresses that are for staff or programs, and the offline verifier's."""

_NOT_TYPED = ("checkbox", "hidden", "radio")
_FROM_THE_REQUEST = re.compile(
    r"^[\w.\[\]-]+(?=\W*:)|\b(GET|POST|PUT|DELETE|int|list)\b|multipart/\S+ \S+", re.ASCII
)
"""What an API message quotes: a field's name, a method, or a type."""


class Walker:
    def __init__(self):
        self.english = {}
        """Each text that missed gettext, and where it was first met."""
        self.routes = set()
        self.pages = []
        self._tried = set()

    def read(self, text, where):
        if is_english(text):
            self.english.setdefault(text, where)

    def open(self, client, path, data=None, **options):
        """Get the page or, with `data`, post to it. Then try each link and form that is new."""
        send = client.get if data is None else client.post
        response = send(path, data, **options)
        self.read_response(response)
        if data is not None:
            self.read_messages()
        if response.status_code == 302:
            if not response.url.startswith(IN_ENGLISH):
                self.open(client, response.url)
        elif response.get("Content-Type", "").startswith("text/html"):
            page = Markup(response.text)
            self.pages.append((path, page.elements, response.text))
            for text in page.texts:
                self.read(text, path)
            self._explore(client, path, page.elements)
        return response

    def read_response(self, response):
        request = response.wsgi_request
        is_api = request.path.startswith("/api/")
        is_turned_away = "/login/?next=" in response.get("Location", "")
        if request.resolver_match and (
            is_api or (response.status_code not in (403, 404, 405) and not is_turned_away)
        ):
            self.routes.add(request.resolver_match.route)
        if response.get("Content-Type") == "application/json" and not response.streaming:
            for message in _messages_in(response.json()):
                self.read(_FROM_THE_REQUEST.sub("", message), request.path)

    def read_messages(self):
        """Every notice, and the mail to players that has been written since the last look."""
        with translation.override(PSEUDO):
            for notice in Notice.objects.all():
                self.read(notice.message, f"the notice {notice.kind}")
                if not notice.facts:
                    self.english[notice.message] = f"the notice {notice.kind}, stored as text"
        # allauth says "Unspecified" of a client that names no browser.
        for email in OutboundEmail.objects.all():
            for line in (email.subject, *outbox.body_of(email).splitlines()):
                self.read(line.replace("Unspecified", ""), f"the e-mail {email.subject}")
        OutboundEmail.objects.all().delete()

    def _explore(self, client, path, elements):
        is_signed_in = SESSION_KEY in client.session
        for link in _links_in(elements):
            if self._is_new(target := urljoin(path, link), is_signed_in):
                self.open(client, target)
        for method, action, fields, typed in _forms_in(elements):
            target = urljoin(path, action)
            if self._is_new(target, is_signed_in, method, *fields):
                for data in [fields, fields | dict.fromkeys(typed, "?")][: 2 if typed else 1]:
                    with undone(client) as twin:
                        if method == "post":
                            self.open(twin, target, data)
                        else:
                            self.open(twin, urlsplit(target).path, query_params=data)

    def _is_new(self, url, *more):
        parts = urlsplit(url)
        try:
            key = (resolve(parts.path).route, *more)
        except Resolver404:
            return False
        if parts.netloc or parts.path.startswith((*IN_ENGLISH, "/language/")) or key in self._tried:
            return False
        self._tried.add(key)
        return True


@contextmanager
def undone(client):
    """A copy of the client, whose doings are rolled back."""
    twin = Client(headers={"Idempotency-Key": new_key()})
    twin.cookies = copy.deepcopy(client.cookies)
    with transaction.atomic():
        yield twin
        transaction.set_rollback(True)


def _messages_in(value):
    if isinstance(value, dict):
        if isinstance(value.get("message"), str):
            yield value["message"]
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _messages_in(each)


def _links_in(elements):
    for tag, attributes in elements:
        if link := attributes.get("hx-get") or (tag == "a" and attributes.get("href")):
            yield link


def _forms_in(elements):
    """For each button of each form: its method, address, fields, and the names of those typed."""
    form = None
    for tag, attributes in elements:
        name, kind = attributes.get("name"), attributes.get("type")
        if tag == "form":
            form, fields, typed, buttons = attributes, {}, [], []
        elif form is None:
            if "hx-post" in attributes:
                yield "post", attributes["hx-post"], {}, []
        elif tag in ("input", "textarea") and name:
            fields.setdefault(name, attributes.get("value", "on" if kind == "checkbox" else ""))
            typed += [name] * (kind not in _NOT_TYPED)
        elif tag == "button" and kind != "button":
            buttons.append(attributes)
        elif tag == "/form":
            for button in buttons or [{}]:
                posted = button.get("hx-post") or form.get("hx-post")
                action = posted or button.get("formaction") or form.get("action", "")
                pressed = {button["name"]: button.get("value", "")} if "name" in button else {}
                yield "post" if posted else form.get("method"), action, fields | pressed, typed
            form = None
