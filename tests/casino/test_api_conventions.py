import base64

import pytest
from django.utils import timezone

from casino.notices import notify
from tests.support.clients import Api, refusal
from tests.support.players import deposit, make_player


@pytest.mark.parametrize(
    "path", ["nothing/", "tables/nowhere/", "rounds/17/", "wallet", "tables/%00/"]
)
def test_an_unknown_route_is_a_json_404(api, path):
    assert refusal(api.get(path)) == refusal(api.post(f"{path}spins/x")) == (404, "not_found")


def test_other_methods_and_media_types_are_invalid(api):
    client = api.client
    assert refusal(client.delete("/api/v1/wallet/")) == (405, "invalid")
    assert refusal(client.get("/api/v1/wallet/", headers={"Accept": "text/xml"})) == (
        406,
        "invalid",
    )
    assert refusal(client.post("/api/v1/wallet/deposits/", {"amount": 100})) == (415, "invalid")


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("POST", "tables/european/spins/"),
        ("PUT", "shared-tables/salon/slip/"),
        ("POST", "wallet/withdrawals/"),
        ("POST", "reality-check/acknowledge/"),
        ("POST", "seeds/rotate/"),
        ("GET", "seeds/"),
        ("GET", "wallet/"),
    ],
)
def test_a_call_for_another_account_than_the_one_signed_in_is_forbidden(api, funded, method, path):
    def answer_for(player):
        return api.send(method, path, b"{}", {"Page-Player": str(player.public_id)})

    assert refusal(answer_for(make_player())) == (403, "forbidden")
    assert answer_for(funded).status_code != 403


def test_a_list_pages_newest_first_and_a_new_row_shifts_nothing(api, funded):
    for _ in range(59):
        deposit(funded, 100)

    first = api.get("wallet/transfers/").json()
    deposit(funded, 100)
    second = api.client.get(first["next"]).json()

    assert [each["number"] for each in first["results"] + second["results"]] == [*range(60, 0, -1)]
    assert second["next"] is None


@pytest.mark.parametrize("path", ["wallet/transfers/", "rounds/"])
@pytest.mark.parametrize(
    "cursor", [b"p=x", b"p=%00", b"o=-1", b"\xff", b"p=0001-01-01T00:00%2B23:00"]
)
def test_a_broken_cursor_is_invalid(api, path, cursor):
    response = api.client.get(f"/api/v1/{path}", {"cursor": base64.b64encode(cursor).decode()})
    assert refusal(response) == (400, "invalid") or response.json()["results"] == []


def test_a_notice_is_said_once_and_only_its_player_can_dismiss_it(api, funded):
    for _ in range(2):
        notify(player=funded, kind="hello", key=1, message="Hello.", now=timezone.now())

    [notice] = api.get("notices/").json()["results"]

    assert (notice["kind"], notice["message"], notice["dismissed_at"]) == ("hello", "Hello.", None)
    dismiss = f"notices/{notice['id']}/dismiss/"
    assert refusal(Api(make_player()).post(dismiss)) == (404, "not_found")
    assert api.post(dismiss).json()["dismissed_at"]


@pytest.mark.parametrize("path", ["/", "/wallet/", "/api/v1/wallet/", "/nowhere/", "/admin/"])
def test_every_answer_has_a_strict_policy_and_is_not_cached(api, path):
    headers = api.client.get(path).headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert "no-store" in headers["Cache-Control"]
