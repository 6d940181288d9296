"""A shared table's pages, as the server draws them."""

from django.test import Client

from fairness.shared import spins
from roulette.shared.due import play_due_slips
from tests.support.pages import client_for
from tests.support.players import dollars, withdraw
from tests.support.shared import add_shared_table, close, put, rig_table

SALON = "/roulette/salon/"


def test_the_lobby_shows_only_the_shared_tables_that_are_listed(db):
    add_shared_table("back-room", is_listed=False)

    lobby = Client().get("/").text

    assert "One ball for everyone, 20 seconds after the first chip." in lobby
    assert SALON in lobby
    assert "back-room" not in lobby


def test_without_scripts_a_player_bets_and_reads_the_result_once_the_ball_is_down(funded, clock):
    rig_table(17)
    client, hash = client_for(funded), spins.open_spin("salon").server_seed_hash

    page = client.post(
        SALON, {"slip": "17:100", "press": "spin", "server_seed_hash": hash}, follow=True
    )
    assert 'data-slip="on"' in page.text
    assert 'data-bet="17"' in page.text

    close(clock)
    assert client.get(SALON).context["recent"] == []
    clock.wait(seconds=6)
    page = client.get(SALON)
    assert [each.number for each in page.context["recent"]] == [17]
    assert "You win $36.00" in page.text
    assert "data-bet=" not in page.text


def test_a_form_from_an_earlier_spin_bets_nothing(funded, clock):
    put(funded, {"red": 100})
    stale = {"slip": "17:100", "press": "spin", "server_seed_hash": close(clock).server_seed_hash}
    clock.wait(seconds=8)

    page = client_for(funded).post(SALON, stale)

    assert "No more bets" in page.context["sitting"].warning
    assert funded.slips.count() == 1


def test_a_private_table_names_no_script_of_the_shared_one(db):
    assert "/shared/" not in Client().get("/roulette/european/").text
    assert "roulette/shared/table" in Client().get(SALON).text


def test_the_history_leads_to_a_dropped_slip_and_what_it_would_have_returned(funded, player, clock):
    rig_table(17)
    put(funded, {17: 500, "red": 100})
    withdraw(funded, dollars(999))
    close(clock)
    play_due_slips()
    client, dropped = client_for(funded), "/fairness/history/dropped/"

    assert dropped in client.get("/fairness/history/").text
    page = client.get(dropped).text
    assert "your balance no longer covered them" in page
    assert "they would have returned $180.00" in page
    assert "None of your bets" in client_for(player).get(dropped).text


def test_a_shared_rounds_page_has_its_anchor_and_needs_no_rotation(funded, clock):
    put(funded, {17: 100})
    spin = close(clock)
    play_due_slips()

    page = client_for(funded).get(f"/fairness/history/{funded.rounds.get().id}/").text

    assert f'<dd class="mono">{spin.chain.anchor}</dd>' in page
    assert "hashed 1 time, gives the anchor" in page
    assert "Rotate and verify" not in page
