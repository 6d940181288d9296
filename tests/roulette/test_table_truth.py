"""What the table's page says of wins, voids, breaks and whose chips they are."""

import pytest

from backoffice.voids import void_round
from roulette.models import Options, Table
from tests.roulette.test_table_page import OPTIONS, PAGE
from tests.support.pages import text_of
from tests.support.players import make_player, rig, spin
from tests.support.protection import exclude, time_out

pytestmark = pytest.mark.once

STATUS = f"{PAGE}status/"


@pytest.mark.parametrize(
    ("bets", "won"),
    [
        ({"17": 100}, True),
        ({"red": 100, "black": 100}, False),
        ({"red": 200, "black": 100}, False),
        ({"5": 100}, False),
    ],
)
def test_a_win_is_a_return_above_the_stake(api, funded, bets, won):
    rig(funded, 17)
    round = spin(funded, bets)

    assert api.get(f"rounds/{round.id}/").json()["won"] is won
    assert ("You win" in api.client.get(PAGE, {"played": ""}).text) is won


def test_a_freed_prisoner_is_no_win(api, funded):
    rig(funded, 0, 17)
    spin(funded, {"odd": 500}, "french")
    round = api.get(f"rounds/{spin(funded, {'5': 100}, 'french').id}/").json()

    assert (round["net"], round["won"]) == (400, False)


def test_a_void_shows_wherever_its_round_does(api, funded):
    rig(funded, 5, 17)
    spin(funded, {"17": 200})
    round = spin(funded, {"17": 100})
    void_round(round)

    def read(path):
        return text_of(api.client.get(path))

    assert "Void $0.00" in read(PAGE)
    assert "Net −$2.00" in read(PAGE)
    assert "You win" not in read(f"{PAGE}?played")
    for history in ("/table/history/", "/fairness/history/"):
        assert "Void" in read(history)
        assert "$1.00 $36.00 $0.00" in read(history)
    assert "After the void Net $0.00 −$35.00" in read(f"/fairness/history/{round.id}/")
    assert api.get(f"rounds/{round.id}/").json()["won"] is False
    assert api.client.get(STATUS).json()["voided"] == [str(round.id)]
    assert api.client.get("/roulette/french/status/").json()["voided"] == []


@pytest.mark.parametrize(
    ("event", "call"),
    [
        (lambda player: None, "Place your bets"),
        (time_out, "You are on a break"),
        (exclude, "You are on a break"),
        (lambda player: Table.objects.update(status="paused"), "This table is closed"),
    ],
)
def test_the_croupier_invites_only_bets_that_can_be_taken(api, funded, event, call):
    event(funded)

    assert f"<b>{call}</b>" in api.client.get(PAGE).text
    assert api.client.get(STATUS).json()["call"] == call


def test_the_status_tells_only_of_the_players_own_spin(api, funded):
    round = spin(funded, {"red": 100}, key="mine")
    spin(make_player(funds=100), {"red": 100}, key="theirs")

    assert api.client.get(STATUS, {"key": "mine"}).json()["round"]["id"] == str(round.id)
    assert api.client.get(STATUS, {"key": "theirs"}).json()["round"] is None
    assert api.client.get(STATUS, {"key": "\0"}).status_code == 400


def test_chips_in_an_address_are_only_for_the_player_who_left_with_them(api, funded):
    def chips(**owner):
        return api.client.get(PAGE, {"slip": "17:100", **owner}).context["sitting"].slip.text

    assert chips() == chips(**{"for": funded.public_id}) == "17:100"
    assert chips(**{"for": make_player().public_id}) == ""


@pytest.mark.parametrize("is_visitors", [False, True], ids=["another player's", "a visitor's"])
def test_someone_elses_page_saves_nothing_to_this_account(api, funded, is_visitors):
    kept = funded.favourites.create(name="Mine", stakes={"17": 100})
    data = OPTIONS | {"name": "Theirs", "slip": "5:100"}
    headers = {"Page-Player": "" if is_visitors else str(make_player().public_id)}

    for path in ("options/", "favourites/", f"favourites/{kept.pk}/delete/"):
        assert api.client.post(f"/table/{path}", data, headers=headers).status_code == 409

    assert (list(funded.favourites.all()), Options.objects.count()) == ([kept], 0)
