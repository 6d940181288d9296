"""Who may bet what at a night, and the standings that follow."""

import pytest

from backoffice import nights, voids
from backoffice.audit.nights import check_nights
from backoffice.audit.run import run_audit
from backoffice.refusals import CannotDo
from casino.lock import locked
from casino.refusals import Forbidden, Invalid
from responsible_gaming.refusals import LossLimitReached
from roulette.models import Guest, Night
from roulette.nights import refusals
from roulette.nights.progress import progress_of
from roulette.refusals import TableClosed
from tests.support.clients import Api
from tests.support.nights import finish_spin, guest_of, set_up, table_of
from tests.support.pages import client_for
from tests.support.players import balance, deposit, dollars, make_player, make_staff, spin
from tests.support.protection import set_limit
from tests.support.shared import put, rig_table
from wallet.refusals import AmountOutOfRange


def bet(guest, bets):
    stakes = {spot: dollars(amount) for spot, amount in bets.items()}
    return put(guest.player, stakes, guest.night.table.slug)


def void(guest):
    with locked(guest.player):
        voids.void_round(guest.player.rounds.get())


def test_standings_are_the_stack_plus_the_net_and_equals_share_a_rank(night, clock):
    ann, bob, cy, _di = (guest_of(night, name) for name in ("Ann", "Bob", "Cy", "Di"))
    rig_table(17, night.table.slug)
    bet(ann, {"red": 30})
    bet(bob, {17: 2})
    bet(cy, {"black": 5, "red": 5})
    finish_spin(clock, night)

    assert table_of(night) == [
        (1, "Bob", dollars(170)),
        (2, "Cy", dollars(100)),
        (2, "Di", dollars(100)),
        (4, "Ann", dollars(70)),
    ]
    assert run_audit().faults == []


def test_neither_a_deposit_nor_joining_again_nor_another_table_adds_chips(night, clock):
    ann = guest_of(night, "Ann")
    rig_table(17, night.table.slug)
    bet(ann, {"red": 60})
    finish_spin(clock, night)

    assert guest_of(night, "Another", ann.player) == ann
    assert balance(ann.player) == dollars(40)
    deposit(ann.player, dollars(500))
    spin(ann.player, {"red": dollars(50)})
    with pytest.raises(refusals.NotEnoughChips) as refused:
        bet(ann, {"red": 41})
    assert refused.value.details == {"chips": dollars(40)}
    assert bet(ann, {"red": 40}).staked == dollars(40)
    assert table_of(night) == [(1, "Ann", dollars(40))]


def test_only_guests_bet_and_no_public_list_has_the_table(night):
    with pytest.raises(refusals.NotAGuest):
        put(make_player(funds=dollars(100)), {"red": 100}, night.table.slug)

    for response in (Api().get("tables/"), Api().get("shared-tables/"), client_for().get("/")):
        assert "salon" in response.text or "european" in response.text
        assert night.table.slug not in response.text


def test_a_guests_own_limit_holds(night):
    ann = guest_of(night, "Ann")
    set_limit(ann.player, "loss", "day", dollars(10))

    with pytest.raises(LossLimitReached):
        bet(ann, {"red": 11})


def test_nobody_bets_before_the_start(db, clock):
    with pytest.raises(refusals.NightNotStarted):
        bet(guest_of(set_up(started=False), "Ann"), {"red": 1})


@pytest.mark.parametrize(
    ("step", "refusal"), [(nights.pause, refusals.NightPaused), (nights.end, refusals.NightOver)]
)
def test_a_running_spin_finishes_after_a_pause_or_the_end(night, host, clock, step, refusal):
    ann, bob = guest_of(night, "Ann"), guest_of(night, "Bob")
    rig_table(17, night.table.slug)
    bet(ann, {"black": 10})
    step(actor=host, night=night)
    night.refresh_from_db()

    with pytest.raises(refusal):
        bet(bob, {"red": 1})
    assert progress_of(night).final_since is None
    finish_spin(clock, night)
    assert table_of(night) == [(1, "Ann", dollars(110)), (2, "Bob", dollars(100))]
    assert bool(progress_of(night).final_since) == (step is nights.end)


def test_a_paused_night_goes_on_and_ends_by_itself_after_its_spins(night, host, clock):
    ann = guest_of(night, "Ann")
    nights.pause(actor=host, night=night)
    nights.start(actor=host, night=night)
    for _ in range(3):
        bet(ann, {"red": 1})
        finish_spin(clock, night)

    assert progress_of(night).stage == "finished"
    with pytest.raises(refusals.NightOver):
        bet(ann, {"red": 1})
    with pytest.raises(refusals.NightOver):
        guest_of(night, "Late")
    with pytest.raises(CannotDo, match="over"):
        nights.pause(actor=host, night=night)


def test_a_removed_guests_chips_are_played_and_then_they_are_out(night, host, clock):
    ann = guest_of(night, "Ann")
    rig_table(17, night.table.slug)
    bet(ann, {"red": 10})
    nights.remove_guest(actor=host, guest=ann)
    finish_spin(clock, night)

    assert (balance(ann.player), table_of(night)) == (dollars(90), [])
    with pytest.raises(refusals.Removed):
        bet(ann, {"red": 1})
    with pytest.raises(refusals.Removed):
        guest_of(night, "Back", ann.player)


def test_a_void_counts_until_the_standings_are_final_and_then_they_stay(night, host, clock):
    ann, bob = guest_of(night, "Ann"), guest_of(night, "Bob")
    rig_table(17, night.table.slug)
    bet(ann, {"red": 10})
    bet(bob, {"red": 20})
    finish_spin(clock, night)
    void(ann)
    clock.wait(minutes=1)
    nights.end(actor=host, night=night)
    night.refresh_from_db()
    clock.wait(minutes=1)
    void(bob)

    with pytest.raises(CannotDo, match="final"):
        nights.remove_guest(actor=host, guest=bob)
    nights.remove_nickname(actor=host, guest=bob)
    assert table_of(night) == [(1, "Ann", dollars(100)), (2, "Guest 2", dollars(80))]


def test_setting_up_takes_an_operator_a_new_name_and_at_most_one_deposit(night, host):
    terms = {"name": "Other", "stack": dollars(10_000), "spins": 1}
    with pytest.raises(Forbidden):
        nights.set_up(actor=make_staff("Finance"), **terms)
    with pytest.raises(AmountOutOfRange):
        nights.set_up(actor=host, **terms | {"stack": dollars(10_000) + 1})
    with pytest.raises(Invalid, match="has this name"):
        nights.set_up(actor=host, **terms | {"name": "quiz  NIGHT"})

    assert balance(guest_of(nights.set_up(actor=host, **terms), "Ann").player) == dollars(10_000)


def test_a_real_money_site_has_no_nights(night, host, settings):
    ann = guest_of(night, "Ann")
    settings.CASHIER = "bank"

    with pytest.raises(CannotDo, match="play-money"):
        nights.set_up(actor=host, name="Other", stack=dollars(10), spins=1)
    with pytest.raises(TableClosed):
        bet(ann, {"red": 1})
    for path in (night.join_link, night.screen_link, f"/roulette/{night.table.slug}/standings/"):
        assert client_for(ann.player).get(path).status_code == 404
    for path in ("", "add/", f"{night.pk}/", f"{night.pk}/standings/"):
        assert client_for(host).get(f"/admin/roulette/night/{path}").status_code == 404
    assert "Club nights" not in client_for(host).get("/admin/").text


def test_the_audit_finds_a_stranger_and_a_spin_too_many(night, clock):
    bet(guest_of(night, "Ann"), {"red": 1})
    finish_spin(clock, night)
    Guest.objects.all().delete()
    Night.objects.update(spins=0)

    assert [fault.problem for fault in check_nights()] == [
        "It has had 1 of 0 spins.",
        f"Its player is no guest of club night {night.pk}.",
    ]
