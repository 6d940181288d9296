"""The list of what is due: its head on the front page, and the rest on a page of its own."""

from typing import Any

from django.http import HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from backoffice.desk.pages import StaffRequest, show
from backoffice.due import due_for

ON_THE_FRONT_PAGE = 6
ON_ITS_OWN_PAGE = 500


def due_list(request: StaffRequest, first: int) -> dict[str, Any]:
    """What `parts/due.html` reads."""
    mine = "mine" in request.GET
    return {"due": due_for(request.user, timezone.now(), mine=mine, first=first), "mine": mine}


@require_safe
def due_page(request: StaffRequest) -> HttpResponse:
    """It takes no right of its own: each source is shown to those who hold the source's."""
    return show(request, "due", "What is due", **due_list(request, ON_ITS_OWN_PAGE))
