"""Reading a page from Django's test client as a person would."""

import html
import re
from html.parser import HTMLParser

from django.test import Client
from django.utils.html import strip_tags


class Form(HTMLParser):
    """What a browser would send of a page's fields, if nobody touched them."""

    def __init__(self, response):
        super().__init__()
        self.values, self.name, self.in_text = {}, None, False
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.in_text = tag == "textarea"
        if tag in ("select", "textarea"):
            self.name = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self.name not in self.values):
            self.values[self.name] = attrs["value"]
        elif tag == "input" and "name" in attrs and attrs.get("type") != "submit":
            if attrs.get("type") not in ("checkbox", "radio"):
                self.values[attrs["name"]] = attrs.get("value", "")
            elif "checked" in attrs:
                self.values.setdefault(attrs["name"], []).append(attrs.get("value", "on"))

    def handle_data(self, data):
        if self.in_text:
            self.values[self.name], self.in_text = data.strip(), False


def client_for(user=None, **options):
    client = Client(**options)
    if user:
        client.force_login(user)
    return client


def words(markup):
    return " ".join(html.unescape(strip_tags(markup.replace("<", " <"))).split())


def text_of(response):
    """Every word on the page, with one space between them."""
    return words(response.text)


def rows_of(response, label):
    """The cells of each row but the headings, in the table whose region has that label."""
    table = re.search(rf'aria-label="{label}">.*?</thead>(.*?)</table>', response.text, re.S)[1]
    return [
        [words(cell) for cell in re.findall(r"<t[hd].*?</t[hd]>", row, re.S)]
        for row in re.findall(r"<tr.*?</tr>", table, re.S)
    ]
