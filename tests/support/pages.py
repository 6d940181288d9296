"""Reading a page from Django's test client as a person would."""

import html
import re

from django.test import Client
from django.utils.html import strip_tags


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
