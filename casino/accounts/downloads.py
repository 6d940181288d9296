"""Downloads that were asked for after a sign-in had ended.

A browser that is sent from the sign-in form straight to a file stays on that form, whose token the
sign-in has just spent. So it is sent to a page, which starts the download.
"""

from typing import TypeVar
from urllib.parse import urlencode, urlsplit

from django.urls import Resolver404, resolve, reverse

View = TypeVar("View")


def download(view: View) -> View:
    """Mark a view that answers with a file."""
    view.is_download = True  # type: ignore[attr-defined]
    return view


def is_download(url: str) -> bool:
    try:
        return getattr(resolve(urlsplit(url).path).func, "is_download", False)
    except Resolver404:
        return False


def by_way_of_a_page(url: str) -> str:
    """The address to go on to after signing in: `url` itself, unless it is a file's."""
    return f"{reverse('download')}?{urlencode({'next': url})}" if is_download(url) else url
