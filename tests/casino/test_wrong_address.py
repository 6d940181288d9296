"""Behind a proxy, with `FAIRWHEEL_URL` unset or wrong."""

import pytest
from django.test import Client

from tests.support.pages import text_of

pytestmark = [pytest.mark.django_db, pytest.mark.once]

PUBLIC = "https://casino.example"


@pytest.mark.parametrize(
    ("headers", "status", "named"),
    [
        ({"Origin": PUBLIC}, 403, PUBLIC),
        ({"Referer": f"{PUBLIC}/accounts/login/?next=/"}, 403, PUBLIC),
        ({"Host": "casino.example", "Origin": PUBLIC}, 400, "casino.example"),
    ],
)
def test_the_page_and_the_log_name_the_origin_and_the_setting(headers, status, named, caplog):
    page = Client(enforce_csrf_checks=True).post("/accounts/login/", headers=headers, secure=True)

    assert page.status_code == status
    for said in (text_of(page), caplog.text):
        assert f"by way of {named}" in said
        assert "set FAIRWHEEL_URL" in said


def test_a_form_that_only_lacks_its_token_blames_no_setting():
    own = {"Origin": "http://testserver"}
    page = Client(enforce_csrf_checks=True).post("/accounts/login/", headers=own)
    assert (page.status_code, "FAIRWHEEL_URL" in page.text) == (403, False)
