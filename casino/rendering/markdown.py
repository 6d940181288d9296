"""Markdown as HTML that is safe to show: raw HTML stays text, and nothing is loaded from afar."""

from collections.abc import Callable

from django.utils.safestring import SafeString
from django.utils.text import slugify
from markdown_it import MarkdownIt

_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


def as_html(text: str, *, is_followed: Callable[[str], bool] = bool) -> SafeString:
    """For a page that has its own `h1`. A link whose address `is_followed` refuses is only text."""
    tokens = _PARSER.parse(text)
    top = min((int(each.tag[1]) for each in tokens if each.type == "heading_open"), default=2)
    for place, token in enumerate(tokens):
        token.attrs.pop("style", None)  # a column's alignment, which the site's policy would block
        if token.type.startswith("heading_"):
            token.tag = f"h{min(int(token.tag[1]) - top + 2, 6)}"
        if token.type == "heading_open" and (anchor := slugify(tokens[place + 1].content)):
            token.attrs["id"] = f"on-{anchor}"  # the prefix keeps it from the page's own ids
        if token.type == "fence":
            token.attrs["tabindex"] = 0
        for link in (each for each in token.children or () if each.type == "link_open"):
            address = str(link.attrs.pop("href"))
            if is_followed(address):
                link.attrs["href"] = f"#on-{address[1:]}" if address.startswith("#") else address
    return SafeString(_PARSER.renderer.render(tokens, _PARSER.options, {}))
