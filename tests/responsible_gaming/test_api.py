from datetime import datetime, timedelta

import pytest

from casino import throttles
from tests.support.clients import Api, refusal
from tests.support.players import dollars, make_staff
from tests.support.protection import lose, set_limit

pytestmark = pytest.mark.usefixtures("clock")


def about(text, moment):
    return text.endswith("Z") and abs(datetime.fromisoformat(text) - moment) < timedelta(seconds=1)


def test_a_limit_from_its_setting_to_its_removal(api, clock):
    first = api.put("limits/deposit/week/", {"amount": dollars(1500)}).json()
    assert first == {
        "kind": "deposit",
        "period": "week",
        "amount": dollars(1500),
        "cap": None,
        "used": dollars(1000),
        "remaining": dollars(500),
        "resets_at": "2027-01-18T00:00:00Z",
        "pending": None,
    }
    assert api.get("limits/").json() == {"results": [first], "next": None}

    pending = api.put("limits/deposit/week/", {"amount": None}).json()["pending"]
    assert pending["amount"] is None
    assert about(pending["confirm_from"], clock.now + timedelta(days=1))
    assert about(pending["confirm_until"], clock.now + timedelta(days=8))
    assert refusal(api.post("limits/deposit/week/confirm/")) == (422, "cooling_off")


def test_a_removed_limit_leaves_the_list(funded, clock):
    set_limit(funded, "time", "day", 60)
    set_limit(funded, "time", "day", None)
    clock.wait(hours=25)
    api = Api(funded)

    removed = api.post("limits/time/day/confirm/").json()

    assert (removed["amount"], removed["remaining"], removed["pending"]) == (None, None, None)
    assert api.get("limits/").json()["results"] == []


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        *[("PUT", "limits/loss/day/", {"amount": bad}) for bad in (-1, "5", 5.0, True, 10**12 + 1)],
        ("PUT", "limits/loss/day/", {}),
        *[("PUT", "reality-check/", {"minutes": bad}) for bad in (0, 121, "5", None)],
        *[("POST", "breaks/", {"kind": "time_out", "hours": bad}) for bad in (0, 23, 10**30, None)],
        *[("POST", "breaks/", {"kind": "self_exclusion", "months": bad}) for bad in (0, 7, "6")],
        ("POST", "breaks/", {"kind": "time_out", "months": 6}),
        ("POST", "breaks/", {"kind": "self_exclusion"}),
        ("POST", "breaks/", {"kind": "suspension"}),
        ("POST", "breaks/", {"kind": ["time_out"], "hours": 24}),
    ],
)
def test_bad_requests_are_invalid(api, funded, method, path, body):
    assert refusal(api.write(method, path, body)) == (400, "invalid")
    assert not funded.limits.exists()
    assert not funded.breaks.exists()


def test_unknown_limits_are_not_found_and_only_players_have_any(api):
    assert refusal(api.put("limits/fun/day/", {"amount": 1})) == (404, "not_found")
    assert refusal(api.put("limits/loss/year/", {"amount": 1})) == (404, "not_found")
    assert refusal(Api().get("limits/")) == (403, "not_signed_in")
    assert refusal(Api(make_staff()).get("play-session/")) == (403, "forbidden")


def test_a_break_answers_with_the_end_that_counts(api, clock):
    long = api.post("breaks/", {"kind": "time_out", "hours": 48})
    short = api.post("breaks/", {"kind": "time_out", "hours": 24}).json()
    endless = api.post("breaks/", {"kind": "self_exclusion", "months": None}).json()

    assert long.status_code == 201
    assert about(long.json()["until"], clock.now + timedelta(hours=48))
    assert short["until"] == long.json()["until"]
    assert (endless["kind"], endless["until"]) == ("self_exclusion", None)
    assert refusal(api.spin({"red": 100})) == (422, "self_excluded")


def test_the_play_session(api, funded, clock):
    assert api.get("play-session/").json() == {
        "active": False,
        "started_at": None,
        "staked": 0,
        "returned": 0,
        "net": 0,
        "reality_check": {"minutes": 30, "next_minutes": 30, "due": False, "due_at": None},
    }
    lose(funded, 500)

    session = api.put("reality-check/", {"minutes": 5}).json()

    assert (session["active"], session["staked"], session["net"]) == (True, 500, -500)
    assert about(session["reality_check"]["due_at"], clock.now + timedelta(minutes=5))
    clock.wait(minutes=6)
    assert api.get("play-session/").json()["reality_check"]["due"]


def test_polling_does_not_keep_a_sign_in_alive(api, clock):
    for _ in range(2):
        clock.wait(minutes=14)
        assert api.get("play-session/").status_code == 200
        assert api.client.get("/protection/reminders/").status_code == 200

    clock.wait(minutes=3)
    assert refusal(api.get("wallet/")) == (403, "not_signed_in")


def test_tightening_is_never_throttled(api, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(throttles, "REQUESTS", throttles.Rate("requests", 0, cache="process"))

    assert api.put("limits/loss/day/", {"amount": 500}).status_code == 200
    assert refusal(api.put("limits/loss/day/", {"amount": 600})) == (429, "throttled")
    assert api.put("limits/loss/day/", {"amount": 400}).status_code == 200
    assert api.post("breaks/", {"kind": "time_out", "hours": 24}).status_code == 201


def test_refusals_come_in_the_documented_order(api, funded, clock, settings):
    api.put("reality-check/", {"minutes": 1})
    lose(funded, 500)
    settings.JURISDICTION = "gb"
    too_much = {"red": dollars(500), "even": dollars(500)}
    codes = [api.spin(too_much).json()["code"]]
    clock.wait(minutes=2)
    codes.append(api.spin(too_much).json()["code"])
    for kind in ("time", "wager", "loss"):
        set_limit(funded, kind, "day", 0)
        codes.append(api.spin(too_much).json()["code"])

    assert codes == ["too_fast", "reality_check_due", "time_limit", "wager_limit", "loss_limit"]
    assert refusal(api.spin({"red": 1})) == (422, "below_minimum")
