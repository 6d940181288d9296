import pytest

from backoffice import interventions
from tests.support.clients import Api, refusal
from tests.support.players import dollars, make_player, make_staff
from tests.support.protection import exclude, lose, set_limit, time_out

pytestmark = pytest.mark.usefixtures("clock", "db")


def codes(player):
    return [each["code"] for each in Api(player).get("me/").json()["obstacles"]]


def test_me_says_who_is_signed_in():
    player = make_player(first_name="Åsa", last_name="Berg")

    assert Api(player).get("me/").json() == {
        "id": str(player.public_id),
        "email": player.email,
        "name": "Åsa Berg",
        "language": "en",
        "obstacles": [],
    }


@pytest.mark.parametrize("path", ["me/", "breaks/"])
def test_it_is_for_players(path):
    assert refusal(Api(None).get(path)) == (403, "not_signed_in")
    assert refusal(Api(make_staff("Support")).get(path)) == (403, "forbidden")


def test_every_obstacle_is_listed_and_asking_is_no_attempt(funded, settings):
    set_limit(funded, "loss", "day", dollars(10))
    lose(funded, dollars(9))
    assert codes(funded) == []
    lose(funded, dollars(1))
    time_out(funded)
    settings.IDENTITY_CHECK_REQUIRED = True

    assert codes(funded) == ["timed_out", "identity_unverified", "loss_limit"]
    assert not funded.attempts.exists()


def test_a_match_gives_nothing_of_the_other_account():
    gone = make_player(first_name="Ann")
    exclude(gone)
    twin = Api(make_player(first_name="Ann", last_name=gone.last_name))

    assert twin.get("me/").json()["obstacles"] == [
        {
            "code": "under_review",
            "message": "Your account is under review. You can still withdraw your balance.",
        }
    ]
    assert twin.get("breaks/").json() == {"results": [], "next": None}


def test_breaks_are_listed_without_staffs_reasons(api, funded, clock):
    taken = api.post("breaks/", {"kind": "time_out", "hours": 24}).json()
    clock.wait(days=2)
    interventions.suspend(actor=make_staff("Compliance"), player=funded, reason="A tip-off")
    api = Api(funded)

    suspension, over = api.get("breaks/").json()["results"]

    assert over == {**taken, "ends_at": taken["until"], "active": False}
    del suspension["started_at"]
    assert suspension == {"kind": "suspension", "until": None, "ends_at": None, "active": True}
    assert codes(funded) == ["suspended"]
    assert "tip-off" not in api.get("me/").text
