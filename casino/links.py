"""Links that arrive in a request."""

from django.http import HttpRequest
from django.utils.encoding import iri_to_uri
from django.utils.http import url_has_allowed_host_and_scheme

_LONGEST = 8000


def way_back(request: HttpRequest) -> str:
    """Where the player came from, as `?next=` says, if that is a path on this site."""
    path = iri_to_uri(request.GET.get("next", ""))
    local = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if local and len(path) <= _LONGEST else ""
