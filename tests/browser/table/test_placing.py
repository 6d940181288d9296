"""Putting chips on the layout with a mouse or a finger."""

import pytest
from playwright.sync_api import expect

from roulette.rules.spots import SPOTS
from tests.support.players import PASSWORD, dollars, make_player, rig, spin
from tests.support.table import DESKTOP, SIDEWAYS, UPRIGHT, TablePage

# Where a player would put each chip, worked out from the printed boxes alone.
_POINTS = """(spots) => {
  const box = (id) => document.querySelector(`[data-spot="${id}"]`).getBoundingClientRect();
  const middle = (id) => { const b = box(id); return [b.x + b.width / 2, b.y + b.height / 2]; };
  const mean = (ids) => [0, 1].map((i) =>
    ids.reduce((sum, id) => sum + middle(id)[i], 0) / ids.length);
  const upright = middle(4)[1] > middle(1)[1] + 1;
  const [along, across] = upright ? [1, 0] : [0, 1];
  return spots.map(([id, kind]) => {
    const [name, ...parts] = id.split("-");
    if (kind.startsWith("split_")) return mean(parts.map((n) => `${name.slice(0, -1)}-${n}`));
    if (!/^\\d+-/.test(id)) return middle(id);
    const point = mean(id.split("-").filter((n) => n !== "0"));
    if (name === "0") point[along] = upright ? box(1).top : box(1).left;
    if (["street", "six_line", "first_four"].includes(kind))
      point[across] = upright ? box(3).right : box(3).top;
    return point;
  });
}"""


@pytest.mark.parametrize(
    ("viewport", "touch"),
    [
        (DESKTOP, False),
        *(pytest.param(each, True, marks=pytest.mark.soak) for each in (UPRIGHT, SIDEWAYS)),
    ],
    ids=["desktop", "upright", "sideways"],
)
def test_the_coordinates_of_each_spot_place_that_spot(sit, viewport, touch):
    table = sit("french", viewport=viewport, has_touch=touch, is_mobile=touch)
    points = table.page.evaluate(_POINTS, [[spot.id, spot.kind] for spot in SPOTS.values()])
    aim = table.page.touchscreen.tap if touch else table.page.mouse.click
    aims = list(zip(SPOTS, points, strict=True))
    assert len(aims) == 161

    # The table takes 160 spots at most.
    for half in (aims[:80], aims[80:]):
        for _, point in half:
            aim(*point)
        table.settle()
        placed = table.page.input_value("[name=history]").split()[-len(half) :]
        assert placed == [f"{spot}:100" for spot, _ in half]
        assert table.stakes() == {spot: 100 for spot, _ in half}
        table.button("cancel-all").click()
    assert table.page.evaluate("() => visualViewport.scale") == 1


def test_fifty_fast_clicks_on_a_slow_line_stake_fifty_chips(sit, funded):
    table = sit()
    line = table.page.context.new_cdp_session(table.page)
    line.send("Network.enable")
    line.send(
        "Network.emulateNetworkConditions",
        {"offline": False, "latency": 200, "downloadThroughput": -1, "uploadThroughput": -1},
    )
    requests = []
    table.page.on("request", lambda request: "/slip/" in request.url and requests.append(request))
    point = table.centre("17")

    def click_and_spin_without_waiting():
        for _ in range(50):
            table.page.mouse.click(*point)
        table.press("Space")

    round = table.spin(click_and_spin_without_waiting)

    assert [(bet["spot"], bet["stake"]) for bet in round["bets"]] == [("17", dollars(50))]
    assert len(requests) < 50


def test_a_chip_and_the_total_show_before_the_server_answers(sit):
    table, held = sit(), []
    table.page.route("**/slip/", lambda route: held.append(route))

    table.spot("17").dblclick()

    expect(table.page.locator('[data-bet="17"]')).to_have_text("2")
    expect(table.info("bet")).to_have_text("$2.00")
    assert len(held) <= 1


def test_a_lost_answer_to_a_click_places_the_chip_once(sit):
    table = sit()
    table.page.route("**/slip/", lambda route: (route.fetch(), route.abort()), times=1)

    table.place("17")

    assert table.stakes() == {"17": 100}


def test_chips_that_never_reach_the_server_come_off_again(sit):
    table = sit()
    table.place("red")
    table.page.route("**/slip/", lambda route: route.abort())

    table.place("17")

    assert table.stakes() == {"red": 100}
    expect(table.notice).to_contain_text("not placed")


def test_on_touch_holding_shows_sliding_aims_and_lifting_places(sit):
    table = sit(viewport=UPRIGHT, has_touch=True, is_mobile=True)
    screen = table.page.context.new_cdp_session(table.page)

    def finger(action, spot=None):
        points = [dict(zip("xy", table.centre(spot), strict=True))] if spot else []
        screen.send("Input.dispatchTouchEvent", {"type": action, "touchPoints": points})

    finger("touchStart", "5")
    expect(table.page.locator("#tip")).to_contain_text("$1 pays $35")
    finger("touchMove", "16-17-19-20")
    expect(table.page.locator("#tip")).to_contain_text("$1 pays $8")
    assert (table.lit(), table.stakes()) == ({16, 17, 19, 20}, {})
    finger("touchEnd")
    expect(table.info("bet")).to_have_text("$1.00")
    assert (table.lit(), table.stakes()) == (set(), {"16-17-19-20": 100})

    finger("touchStart", "16-17-19-20")
    finger("touchMove", "red")
    finger("touchEnd")
    expect(table.page.locator("[data-bet=red]")).to_be_visible()
    assert table.stakes() == {"red": 100}


def test_hover_and_focus_light_the_numbers_and_give_the_terms(sit):
    table = sit()
    table.place("13-14-15", chip=500)

    assert table.lit() == {13, 14, 15}
    expect(table.page.locator("#tip")).to_have_text(
        "Street 13-14-15 Your bet of $5 pays $55 (11:1) · Maximum $100"
    )
    table.press("Tab")
    table.spot("dozen-1").focus()
    assert table.lit() == set(range(1, 13))


def test_a_stack_can_be_dragged_to_another_spot(sit):
    table = sit()
    table.place("17", "17", "8-11", chip=500)

    table.spot("17").drag_to(table.spot("8-11"))
    assert table.stakes() == {"8-11": 1500}
    table.spot("8-11").drag_to(table.page.locator(".wheel"))
    assert table.stakes() == {"8-11": 1500}
    table.button("undo").click()
    assert table.stakes() == {"17": 1000, "8-11": 500}


def test_the_total_bet_follows_every_button(sit):
    table = sit()
    table.place("17", "red", chip=500)

    for action, total, stakes in [
        ("double", "$20.00", {"17": 1000, "red": 1000}),
        ("undo", "$10.00", {"17": 500, "red": 500}),
        ("halve", "$5.00", {"17": 250, "red": 250}),
        ("cancel-all", "$0.00", {}),
        ("undo", "$5.00", {"17": 250, "red": 250}),
    ]:
        table.button(action).click()
        assert table.stakes() == stakes
        assert table.info("bet").text_content() == total

    table.spin()
    table.wait_for_a_clear_layout()
    assert (table.stakes(), table.info("bet").text_content()) == ({}, "$0.00")
    expect(table.page.locator('[data-chip="500"] input')).to_be_checked()


def test_cancel_bet_removes_bets_until_an_empty_place_is_clicked(sit):
    table = sit()
    table.place("17", "1-2", "red")

    table.button("cancel-bet").click()
    table.place("17", "1-2", "30")
    assert table.stakes() == {"red": 100}
    expect(table.button("cancel-bet")).to_have_attribute("aria-pressed", "false")
    table.place("30")
    assert table.stakes() == {"red": 100, "30": 100}


def test_last_bet_survives_a_reload_and_rebet_adds_to_the_table(sit, funded):
    rig(funded, 17)
    table = sit()
    table.place("17", "red")
    table.spin()
    table.page.reload()
    assert table.stakes() == {}

    expect(table.page.locator(".straight.won")).to_have_text("17")
    table.button("new-game").click()
    expect(table.page.locator(".won")).to_have_count(0)

    table.button("last-bet").click()
    assert table.stakes() == {"17": 100, "red": 100}
    table.place("0")
    round = table.spin(table.button("rebet-spin").click)
    assert {bet["spot"]: bet["stake"] for bet in round["bets"]} == {"0": 100, "17": 200, "red": 200}


def test_rebet_and_spin_does_not_spin_part_of_what_was_asked(sit, funded):
    table = sit()
    table.place("17", chip=10000)
    table.spin()
    table.place("17", chip=100)

    table.button("rebet-spin").click()

    expect(table.notice).to_contain_text("Maximum reached")
    table.wait_for_a_clear_layout()
    assert (table.stakes(), funded.rounds.count()) == ({"17": 100}, 1)


def test_rebet_and_spin_shows_what_it_will_stake(sit, funded):
    spin(funded, {"red": dollars(100)})
    table = sit()
    table.place("17")

    expect(table.button("rebet-spin")).to_have_accessible_name("Rebet & Spin $101")
    expect(table.info("rebet-total")).to_be_visible()
    assert table.spin(lambda: table.press("Enter"))["staked"] == dollars(101)


def test_a_spot_that_the_table_lacks_is_refused_and_play_goes_on(sit, funded):
    funded.favourites.create(name="Wide", stakes={"17": 100, "dozens-1-2": 200})
    table = sit()

    table.button("favourites").click()
    table.button("favourite").click()
    expect(table.notice).to_contain_text("This table does not offer")
    table.place("5")
    assert table.stakes() == {"5": 100}


def test_a_chip_that_cannot_be_placed_flashes_and_says_why(sit):
    table = sit("low-stakes", player=make_player(funds=dollars(12.05)))
    table.page.evaluate(
        """() => new MutationObserver(changes => changes.forEach(({target}) => {
             if (target.matches(".refused")) window.flashed = target.dataset.spot
           })).observe(document.body, {subtree: true, attributeFilter: ["class"]})"""
    )

    def says(words):
        expect(table.notice).to_contain_text(words)

    table.place("17", chip=2500)
    says("Bet adjusted: $10 went on straight 17.")
    table.place("17", chip=10)
    says("Maximum reached: $10 on straight 17.")
    assert table.page.evaluate("() => window.flashed") == "17"
    table.place("red", "black")
    says("Conflicting bet")
    table.button("halve").click()
    says("Minimum not reached: $0.10 on red.")
    table.press("g")
    table.page.click('[data-chip="100"]')
    table.page.click('[data-call="tiers"]')
    says("Not enough money")
    table.place("odd")
    table.place("odd", chip=50)
    table.place(*["odd"] * 4, "1", chip=10)
    says("Not enough for the minimum")
    table.place("odd", "odd")
    says("No money")
    expect(table.notice.get_by_role("link", name="Go to the cashier")).to_be_visible()
    assert table.stakes() == {"17": 1000, "red": 10, "odd": 195}


def test_the_slip_shows_its_odds(sit):
    table = sit()
    table.place("17", "17-20", "16-17-19-20", "dozen-2", chip=1000)
    table.place("black", chip=2500)

    # Ahead of $65 on 16, 17, 19 and 20, and on the four other blacks of the second dozen.
    expect(table.page.locator("[data-chance]")).to_have_text(
        ["8 of 37 (21.6%)", "+$645.00", "$1.76"]
    )


def test_two_tabs_keep_their_own_slips(sit):
    first = sit()
    first.place("17")
    second = TablePage(first.page.context.new_page())
    second.place("red")

    assert [bet["spot"] for bet in second.spin()["bets"]] == ["red"]
    assert [bet["spot"] for bet in first.spin()["bets"]] == ["17"]


def test_a_visitors_slip_survives_signing_in_and_the_cashier(sit):
    player, table = make_player(), sit(player=None)
    page = table.page
    table.place("17", "red", chip=500)

    table.button("spin").click()
    table.window("sign-in").get_by_role("link", name="Sign in").click()
    page.fill("[name=login]", player.email)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    assert table.stakes() == {"17": 500, "red": 500}

    table.notice.get_by_role("link", name="Go to the cashier").click()
    page.locator("form", has=page.get_by_role("button", name="Deposit")).locator(
        "input[inputmode=decimal]"
    ).fill("50")
    page.get_by_role("button", name="Deposit", exact=True).click()
    expect(table.info("balance")).to_have_text("$50.00")
    assert table.stakes() == {"17": 500, "red": 500}
