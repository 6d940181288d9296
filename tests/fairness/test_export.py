import json

import pytest
from django.core.management import call_command

from casino.keys import decrypt
from fairness import seeds
from fairness.verifier.reading import read_history
from roulette.verifier.history import check_history
from tests.fairness.histories import exported, play_honestly
from tests.support.clients import Api, refusal
from tests.support.players import make_player, make_staff, rotate, spin


def test_the_export_is_a_streamed_download_that_verifies(db, client, monkeypatch):
    monkeypatch.setattr("fairness.export._RECEIPTS_PER_PIECE", 4)
    player, _ = play_honestly()

    answer = Api(player).get("export/")

    assert answer["Content-Disposition"] == 'attachment; filename="fairwheel-history.json"'
    history = read_history(b"".join(answer.streaming_content))
    report = check_history(history)
    assert (report.faults, report.verified, report.secret) == ([], 10, 1)
    assert {"keys": history.keys} == client.get("/.well-known/fairwheel-keys.json").json()


def test_a_spin_during_the_download_leaves_the_file_sound(api, funded):
    pieces = iter(api.get("export/").streaming_content)
    opening = next(pieces)
    spin(funded, {17: 100})

    report = check_history(read_history(opening + b"".join(pieces)))

    assert (report.faults, report.receipts, report.rounds) == ([], 1, 0)


def test_an_excerpt_starts_where_its_seed_became_active(api, funded):
    spin(funded, {17: 100})
    seed = rotate(funded).active.server_seed_hash
    spin(funded, {17: 100})

    excerpt = json.loads(api.get(f"export/{seed}/").getvalue())

    assert (excerpt["skipped"], excerpt["receipts"]) == (2, exported(funded)["receipts"][2:])
    assert refusal(Api(make_player()).get(f"export/{seed}/")) == (404, "not_found")
    assert refusal(Api().get("export/")) == (403, "not_signed_in")


@pytest.mark.django_db(transaction=True)
def test_retiring_replaces_both_seeds_of_every_player(funded, capsys):
    players = [funded, make_player()]
    make_staff()
    spin(funded, {17: 100})
    before = [seeds.active_pair(player) for player in players]

    call_command("retire-seeds")

    assert capsys.readouterr().out == "Retired the seeds of 2 players.\n"
    for player, old in zip(players, before, strict=True):
        new = seeds.active_pair(player)
        known = {seeds.secret_of(old), decrypt(old.sealed_next_server_seed, purpose="seeds")}
        assert seeds.secret_of(new) not in known
        assert new.next_server_seed_hash not in (old.server_seed_hash, old.next_server_seed_hash)
        assert (new.client_seed_by, seeds.next_nonce(new)) == ("site", 0)
    report = check_history(read_history(json.dumps(exported(funded)).encode()))
    assert (report.faults, report.verified, len(report.interventions)) == ([], 1, 1)
