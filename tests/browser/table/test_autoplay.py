import pytest
from playwright.sync_api import expect

from roulette.models import Table
from roulette.rules.wheel import RED
from tests.support.players import dollars, make_player, rig

LOSES = set(range(37)) - RED


def start(table, spins=10, first_win=False, **amounts):
    table.press("a")
    form = table.window("autoplay")
    for name, value in {"spins": spins, **amounts}.items():
        form.locator(f"[name={name}]").fill(str(value))
    form.locator("[name=first_win]").set_checked(first_win)
    form.get_by_role("button", name="Start").click()


def test_autoplay_needs_a_bet_and_at_most_a_hundred_spins(sit, funded):
    table = sit()
    table.press("a")
    expect(table.button("autoplay")).to_be_disabled()
    expect(table.window("autoplay")).to_be_hidden()

    table.place("red")
    start(table, spins=101)

    expect(table.window("autoplay")).to_be_visible()
    assert funded.rounds.count() == 0


@pytest.mark.parametrize(
    ("rules", "numbers", "reason"),
    [
        ({"spins": 3}, [RED, LOSES, RED], "all its spins"),
        ({"first_win": True}, [LOSES, LOSES, RED], "was a win"),
        ({"win": 38}, [RED - {1}, LOSES, 1], "returned the amount"),
        ({"risen": 1}, [LOSES, RED - {1}, 1], "has risen"),
        ({"fallen": 6, "risen": 500}, [LOSES, RED - {1}, LOSES], "has fallen"),
    ],
    ids=["spins", "first win", "win", "risen", "fallen"],
)
def test_the_first_rule_met_stops_autoplay(sit, funded, rules, numbers, reason):
    """The bets are $1 on 1 and $2 on red, which net +$37 on 1, +$1 on other reds, or −$3."""
    rig(funded, *numbers)
    table = sit()
    table.place("1", "red", "red")

    start(table, **rules)

    expect(table.notice).to_contain_text(reason)
    table.wait_for_a_clear_layout()
    assert [round.staked for round in funded.rounds.all()] == [300] * 3


def test_no_spin_starts_that_could_pass_the_fall_and_a_net_loss_is_no_win(sit, funded):
    rig(funded, LOSES, RED, RED)
    table = sit()
    table.place("red", chip=10000)

    start(table, fallen=99)
    expect(table.notice).to_contain_text("Autoplay did not start")
    start(table, fallen=101)
    expect(table.notice).to_contain_text("another spin could pass")
    assert [round.net for round in funded.rounds.all()] == [-dollars(100)]

    table.place("red", "black", "0", chip=100)
    start(table, spins=2, win=1)
    expect(table.notice).to_contain_text("all its spins")


@pytest.mark.parametrize("interruption", ["Stop", "reality check", "hidden tab"])
def test_an_interruption_lets_the_spin_finish_and_starts_no_other(sit, funded, interruption):
    table = sit(speed="fast")
    table.hold_the_wheel()
    table.place("red")
    start(table)
    table.wait_for_the_wheel()

    if interruption == "Stop":
        table.page.get_by_role("button", name="Stop (10)").click()
    elif interruption == "reality check":
        table.page.evaluate("() => document.dispatchEvent(new CustomEvent('fairwheel:interrupt'))")
    else:
        # Headless Chromium never hides a tab by itself.
        table.page.evaluate(
            """() => { Object.defineProperty(document, "hidden", {value: true});
                       document.dispatchEvent(new Event("visibilitychange")) }"""
        )
    table.let_the_ball_land()

    table.wait_for_a_clear_layout()
    assert (table.stakes(), funded.rounds.count()) == ({}, 1)


def test_a_refusal_stops_autoplay(sit, funded):
    table = sit(speed="fast")
    table.hold_the_wheel()
    table.place("red")
    start(table)
    table.wait_for_the_wheel()
    Table.objects.update(status="paused")
    table.let_the_ball_land()

    expect(table.notice).to_contain_text("This table is closed.")
    expect(table.button("autoplay")).to_have_text("Autoplay")
    assert funded.rounds.count() == 1


def test_autoplay_stops_when_the_money_runs_out(sit):
    player = make_player(funds=dollars(2))
    rig(player, LOSES, LOSES)
    table = sit(player=player)
    table.place("red")

    start(table)

    expect(table.notice).to_contain_text("Autoplay stopped: there is not enough money")
    expect(table.notice.get_by_role("link", name="Go to the cashier")).to_be_visible()
    assert player.rounds.count() == 2
