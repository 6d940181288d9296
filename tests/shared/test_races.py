"""Slips that race the close, over HTTP, at two servers whose clocks differ."""

import itertools
import threading
from datetime import timedelta
from functools import partial

from django.db import connection
from django.utils import timezone

from fairness.models import Round, SharedSpin, Slip
from fairness.shared import spins
from roulette.shared.due import play_due_slips
from roulette.shared.placing import slip_offered
from tests.support.clients import HttpApi, at_once, refusal
from tests.support.players import dollars, make_player
from tests.support.protection import refused
from tests.support.shared import hurry, put, slip_body

SALON, SLIP = "shared-tables/salon/", "shared-tables/salon/slip/"
LAG = timedelta(minutes=2)
SLOW_CLOCK = f"""
import datetime
from django.utils import timezone
timezone.now = lambda now=timezone.now: now() - {LAG!r}
"""


def change_chips(api, hash, shown, *, first_version=2):
    """Raise the slip until it is refused, and give the last version that was acknowledged."""
    for version in itertools.count(first_version):
        was_shown = shown.is_set()
        answer = api.put(SLIP, slip_body({version % 37: 100, "red": 100 + version}, hash, version))
        if answer.status_code != 200:
            assert refusal(answer) == (422, "no_more_bets")
            return version - 1
        assert not was_shown
    return None


def watch(api, hash, shown):
    while (state := api.get(SALON).json())["spin"]["server_seed_hash"] == hash:
        assert state["last"] is None or state["last"]["server_seed_hash"] != hash
    shown.set()
    return state["last"]["number"]


def test_each_slip_is_played_as_last_acknowledged(server, start_server, tmp_path, faults):
    (tmp_path / "sitecustomize.py").write_text(SLOW_CLOCK)
    slow = start_server("--no-jobs", "--workers", "1", PYTHONPATH=tmp_path)
    players = [make_player(funds=dollars(1000)) for _ in range(6)]
    apis = [HttpApi(at, each) for at, each in zip([slow, slow, server] * 2, players, strict=True)]
    assert HttpApi(slow).get(SALON).json()["now"] < (timezone.now() - LAG / 2).isoformat()

    for nonce in range(3):
        spins.open_spins().update(opens_at=timezone.now() - 2 * LAG)
        for player in players:
            hash = put(player, {1: 100, "red": 101}).spin.server_seed_hash
        spins.open_spins().update(closes_at=timezone.now() + timedelta(seconds=0.7))
        shown = threading.Event()
        *versions, number, same_number = at_once(
            [partial(change_chips, api, hash, shown) for api in apis]
            + [partial(watch, HttpApi(server), hash, shown) for _ in range(2)]
        )

        at_once(partial(api.get, SLIP) for api in apis * 2)
        for player, version in zip(players, versions, strict=True):
            round = player.rounds.get(nonce=nonce)
            assert (round.slip_version, round.staked) == (version, 200 + version)
            assert round.number == number == same_number
    assert Round.objects.filter(slip_version__gt=1).exists()
    assert faults() == []


def test_a_loser_who_races_to_withdraw_pays_first(server, faults):
    players = [make_player(funds=3700) for _ in range(4)]
    for player in players:
        put(player, dict.fromkeys(range(37), 100))  # whatever comes up, 3600 is left
    hurry()
    assert HttpApi(server).get(SALON).json()["last"]

    apis = [HttpApi(server, player) for player in players]
    answers = at_once(
        [partial(api.post, "wallet/withdrawals/", {"amount": 3700}) for api in apis * 2]
        + [play_due_slips]
    )

    assert {refusal(each) for each in answers[:-1]} == {(422, "insufficient_funds")}
    assert [player.rounds.get().balance for player in players] == [3600] * 4
    assert faults() == []


def test_a_close_between_a_slips_checks_and_its_last_step_wins(transactional_db):
    player = make_player(funds=1000)
    put(player, {"red": 100})

    def close(**_):
        spin = spins.open_spin("salon")
        if connection.vendor == "postgresql":
            at_once([partial(spins.close, spin)])  # while the player is locked: it waits for none
        else:
            spins.close(spin)  # SQLite has one writer, so this is as near as it can come

    slip_offered.connect(close)
    try:
        assert refused(put, player, {"black": 200}) == "no_more_bets"
    finally:
        slip_offered.disconnect(close)
    assert Slip.objects.get().stakes == SharedSpin.objects.get(nonce=0).stakes == {"red": 100}


def test_first_slips_that_race_agree_on_the_client_seed_and_the_deadline(transactional_db):
    players = [make_player(funds=100) for _ in range(6)]
    slips = at_once(
        partial(put, each, {17: 100}, client_seed=f"{each.pk:016x}") for each in players
    )

    spin = spins.open_spin("salon")
    assert {(each.spin.client_seed, each.spin.closes_at) for each in slips} == {
        (spin.client_seed, spin.closes_at)
    }
    assert (spin.players, spin.stakes) == (6, {"17": 600})
