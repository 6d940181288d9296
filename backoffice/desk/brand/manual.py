"""The operator's manual on the desk, so that the set-up list can link to its lines anywhere."""

from pathlib import Path

from django.http import HttpResponse
from django.urls import reverse

from backoffice.desk.pages import StaffRequest, reading, show
from backoffice.models import Right
from casino.rendering.markdown import as_html

_APP = Path(__file__).resolve().parents[2]
_IN_A_WHEEL, _IN_A_CHECKOUT = _APP / "operating.md", _APP.parent / "docs" / "operating.md"


def manual_url(heading: str) -> str:
    return f"{reverse('admin:manual')}#on-{heading}"


@reading(Right.READ_SETUP)
def manual_page(request: StaffRequest) -> HttpResponse:
    file = _IN_A_WHEEL if _IN_A_WHEEL.exists() else _IN_A_CHECKOUT
    title, _, text = file.read_text(encoding="utf-8").partition("\n")
    # The manual's other pages are not served.
    body = as_html(text, is_followed=lambda address: address.startswith(("#", "https://")))
    return show(request, "brand/manual", title.removeprefix("# "), body=body)
