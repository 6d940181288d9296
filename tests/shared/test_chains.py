import json
from io import StringIO

import pytest
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import transaction

from backoffice.backup.take import back_up
from casino import append_only
from casino.models import AuditEvent, Player
from fairness.draw import commitment
from fairness.models import Round, SeedChain, SharedSpin, Slip
from fairness.shared import chains, client_seeds, spins
from roulette.shared.due import play_due_slips
from tests.support.players import balance, dollars, make_player, make_staff
from tests.support.protection import refused, time_out
from tests.support.shared import add_shared_table, close, hurry, next_spin, put, secret_seed
from tests.support.sites import query, succeed

BLOCK = "The hash of Bitcoin block 1,000,000"


def state(visitor):
    return visitor.get("shared-tables/salon/").json()


def announce(**more):
    return client_seeds.announce(actor=make_staff(), table="salon", announcement=BLOCK, **more)


def enter(chain, value="00000abc"):
    client_seeds.enter(actor=make_staff(), chain=chain, client_seed=value)


def play(player, clock, table="salon"):
    next_spin(clock, table)
    put(player, {17: 100}, table)
    return close(clock, table)


def test_a_chain_has_ten_thousand_seeds_of_64_hex_digits(db):
    chain = spins.open_spin("salon").chain
    last = chains.secret_of(chain, 9_999)

    assert len(bytes.fromhex(last)) == 32
    assert commitment(last) == chains.secret_of(chain, 9_998)
    assert commitment(last, times=10_000) == chain.anchor


def test_the_chain_that_was_public_as_the_next_follows(funded, clock, monkeypatch, visitor, faults):
    monkeypatch.setattr(chains, "CHAIN_LENGTH", 2)
    spins.retire_chains(reveal=True)
    before = state(visitor)
    play(funded, clock)
    last = play(funded, clock)
    after = state(visitor)

    assert commitment(last.server_seed, times=2) == before["chain"]["anchor"]
    assert after["chain"] == before["next_chain"] != after["next_chain"]
    assert (after["spin"]["nonce"], after["last"]["nonce"]) == (0, 1)
    assert after["spin"]["server_seed_hash"] == after["chain"]["anchor"]
    play(funded, clock)
    assert (faults(), funded.rounds.count()) == ([], 3)


def test_an_announced_chain_takes_no_slip_until_staff_enter_its_value(funded, visitor, clock):
    chain = announce(at_once=True)
    shown = state(visitor)["chain"]

    assert (shown["anchor"], shown["client_seed"]) == (chain.anchor, None)
    assert json.loads(shown["statement"]["payload"])["announcement"] == BLOCK
    assert refused(put, funded, {17: 100}, client_seed="a" * 16) == "table_closed"
    assert refused(announce, at_once=True) == "not_possible"
    enter(chain)
    assert refused(enter, chain, "another") == "not_possible"
    put(funded, {17: 100}, client_seed="a" * 16)
    assert (close(clock).client_seed, chain.client_seed_by) == ("00000abc", "staff")
    logged = AuditEvent.objects.filter(target="salon").order_by("pk")
    assert [each.action for each in logged] == ["chain_announced", "client_seed_entered"]


def test_an_announcement_waits_for_its_turn_and_is_never_replaced(funded, visitor):
    put(funded, {17: 100})
    assert refused(announce, at_once=True) == "not_possible"
    assert refused(enter, chains.next_chain("salon").get()) == "not_possible"

    announce()
    shown = state(visitor)
    assert (shown["chain"]["announcement"], shown["next_chain"]["announcement"]) == (None, BLOCK)
    assert refused(announce) == "not_possible"


def test_retiring_plays_closed_slips_and_drops_the_open_spins(funded, clock, visitor, faults):
    play(funded, clock)
    next_spin(clock)
    late = make_player(funds=dollars(5))
    put(late, {"red": 200})
    announce()
    seed, old = secret_seed(), list(SeedChain.objects.values_list("anchor", flat=True))
    call_command("retire-seeds", stdout=StringIO())

    assert funded.rounds.count() == 1
    said = json.loads(late.slips.get().receipt.payload)
    assert (said["reason"], said["server_seed"], balance(late)) == ("seeds_retired", seed, 500)
    now = state(visitor)
    assert {now["chain"]["anchor"], now["next_chain"]["anchor"]}.isdisjoint(old)
    assert now["last"]["nonce"] == 0  # no ball lands for the cancelled spin
    assert {each.sealed_last_seed for each in SeedChain.objects.filter(anchor__in=old)} == {""}
    play(late, clock)
    assert faults() == []


@pytest.mark.once
@pytest.mark.soak
def test_a_restore_ends_the_chains_and_reveals_nothing(transactional_db, new_site, tmp_path):
    early, late = make_player(funds=100), make_player(funds=100)
    put(early, {17: 100})
    hurry()
    spins.close_if_due(spins.open_spin("salon"))
    hurry()
    put(late, {17: 100})
    hurry()  # it is due, and the live site may still be taking slips for it
    back_up(tmp_path / "site.backup")

    succeed("restore", tmp_path / "site.backup", **new_site)

    assert "No faults." in succeed("audit", **new_site)
    ends = query(new_site, "SELECT status, reason FROM fairness_slip ORDER BY id")
    assert ends == [("played", ""), ("dropped", "seeds_retired")]
    stored = query(new_site, "SELECT server_seed FROM fairness_sharedspin")
    assert secret_seed() not in repr(stored + query(new_site, "SELECT * FROM fairness_receipt"))
    live = query(new_site, "SELECT anchor FROM fairness_seedchain WHERE ended_at IS NULL")
    assert len(live) == 2
    assert not SeedChain.objects.filter(anchor__in=[anchor for (anchor,) in live])


def test_a_table_is_shared_for_good_and_has_no_zero_rule(db):
    for wrong in ({"zero_rule": "en_prison"}, {"betting_seconds": 4}):
        with pytest.raises(ValidationError, match=next(iter(wrong))):
            add_shared_table("annexe", **wrong)
    table = add_shared_table("annexe", betting_seconds=5)
    table.betting_seconds = None
    with pytest.raises(ValidationError, match="for good"):
        table.full_clean()


def other_number(rows):
    return rows.update(number=(rows.first().number + 1) % 37)


def closed():
    return SharedSpin.objects.filter(nonce=0)


TAMPERING = {
    "Its seeds and nonce give another number": lambda: other_number(closed()),
    "Its number is not that of its spin": lambda: other_number(Round.objects.all()),
    "is not the one that was committed to": lambda: closed().update(server_seed="0" * 64),
    "does not follow the spin before": lambda: spins.open_spins().update(server_seed_hash="0"),
    "differs from its signed statement": lambda: SeedChain.objects.update(announcement="A block"),
    "do not lead to its anchor": lambda: SeedChain.objects.update(
        sealed_last_seed=SeedChain.objects.last().sealed_last_seed
    ),
    "differs from its round or its receipt": lambda: Slip.objects.filter(status="played").update(
        version=2
    ),
    "differs from its round or": lambda: Slip.objects.filter(status="dropped").update(reason="x"),
    "No slip was put down": lambda: Slip.objects.filter(status="played").delete(),
    "not the sum of its slips": lambda: closed().update(stakes={"17": 100}),
    "mark for a waiting slip": lambda: Player.objects.update(has_slip=True),
    "has no open spin": lambda: spins.open_spins().delete(),
}


@pytest.mark.slow
@pytest.mark.parametrize("longest", [1000, 0], ids=["short histories", "long ones"])
def test_the_audit_names_each_kind_of_tampering(
    transactional_db, clock, faults, monkeypatch, longest
):
    monkeypatch.setattr("backoffice.audit.snapshot.SHORT_HISTORY", longest)
    player, resting = make_player(funds=100), make_player(funds=100)
    put(resting, {17: 100})
    time_out(resting)
    play(player, clock)
    play_due_slips()
    assert faults() == []

    with append_only.lifted():
        for problem, tamper in TAMPERING.items():
            with transaction.atomic():
                tamper()
                assert any(problem in fault for fault in faults()), problem
                transaction.set_rollback(True)
