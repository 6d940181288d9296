"""Where the ball comes to rest, judged from the drawing and not from what the page says."""

import itertools

import pytest

from fairness import seeds
from fairness.draw import draw
from tests.support.players import dollars, make_player, rig, spin

_DRAWN = """() => {
  const centre = (selector) => {
    const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
    return new DOMPoint(x + width / 2, y + height / 2);
  };
  const [ball, marker, hub] = ["[data-ball]", "[data-marker]", ".wheel"].map(centre);
  const pocket = [...document.querySelectorAll(".wheel [data-pocket]")].find((path) =>
    path.isPointInFill(ball.matrixTransform(path.getScreenCTM().inverse())));
  const turn = new DOMMatrix(getComputedStyle(document.querySelector(".wheel-rotor")).transform);
  const size = document.querySelector(".wheel").getBoundingClientRect().width;
  return {
    number: pocket ? Number(pocket.parentNode.querySelector("text").textContent) : null,
    underMarker: Math.abs(ball.x - marker.x) < 1 && marker.y < ball.y && ball.y < hub.y,
    ballAngle: Math.atan2(ball.x - hub.x, hub.y - ball.y) * 180 / Math.PI,
    ballRadius: Math.hypot(ball.x - hub.x, ball.y - hub.y) / size * 400,
    rotorAngle: Math.atan2(turn.b, turn.a) * 180 / Math.PI,
  };
}"""
_DRAWN_AT = f"""(shares) => shares.map((share) => {{
  for (const motion of document.querySelector(".wheel").getAnimations({{subtree: true}})) {{
    motion.currentTime = share * motion.effect.getTiming().duration;
  }}
  return ({_DRAWN})();
}})"""


def each_number_in_turn(player):
    """Yield the 37 numbers as each is about to come, and play the repeats away from the page."""
    pair, wanted = seeds.active_pair(player), set(range(37))
    for nonce in itertools.count(seeds.next_nonce(pair)):
        if (number := draw(seeds.secret_of(pair), pair.client_seed, nonce)) in wanted:
            wanted.remove(number)
            yield number
        elif wanted:
            spin(player, {"red": 100}, "low-stakes")
        else:
            return


def resting(drawn):
    return drawn["number"], drawn["underMarker"]


@pytest.mark.parametrize(
    "way",
    [
        "normal",
        *(pytest.param(way, marks=pytest.mark.soak) for way in ("fast", "instant", "skipped")),
    ],
)
def test_the_ball_rests_in_the_paid_pocket_under_the_marker(sit, way):
    player = make_player(funds=dollars(2000))
    rig(player, 0)
    spin(player, {"black": 100})
    table = sit(player=player, speed=way.replace("skipped", "normal"))
    table.hold_the_wheel()

    def start():
        table.press("Enter")
        if way != "instant":
            table.wait_for_the_wheel()
        if way == "skipped":
            table.press("Space")
        elif way != "instant":
            # The last frames of the animation, and not only the pose that replaces it.
            (last_frame,) = table.page.evaluate(_DRAWN_AT, [0.9995])
            assert resting(last_frame) == (number, True)
            table.let_the_ball_land()

    for number in each_number_in_turn(player):
        assert table.spin(start)["number"] == number
        assert resting(table.page.evaluate(_DRAWN)) == (number, True)


def test_the_ball_runs_against_the_wheel_slows_and_drops_at_a_deflector(sit, funded):
    rig(funded, 17)
    table = sit(speed="normal")
    table.hold_the_wheel()
    table.place("red")
    table.press("Space")
    table.wait_for_the_wheel()

    frames = table.page.evaluate(_DRAWN_AT, [step / 200 for step in range(200)])

    def steps(angle):
        return [(b[angle] - a[angle] + 180) % 360 - 180 for a, b in itertools.pairwise(frames)]

    on_the_track = steps("ballAngle")[:120]
    assert all(step > 0 for step in steps("rotorAngle"))
    assert all(step < 0 for step in on_the_track)
    assert abs(on_the_track[-1]) < abs(on_the_track[15]) / 2
    # The deflectors stand 159 units out, every 45 degrees from 22.5.
    strike = next(frame for frame in frames[20:] if frame["ballRadius"] < 161)
    assert strike["ballAngle"] % 45 == pytest.approx(22.5, abs=3)
    assert {frame["number"] for frame in frames[175:]} == {17}


def test_the_wheel_shows_the_last_number_after_a_reload(sit, funded):
    rig(funded, 26)
    spin(funded, {"red": 100})

    assert resting(sit().page.evaluate(_DRAWN)) == (26, True)


def test_a_rounds_page_shows_its_bets_and_replays_it(open_page, funded):
    rig(funded, 20)
    round = spin(funded, {"17-20": 1000, "red": 500})
    page = open_page(funded)
    page.goto(f"/fairness/history/{round.id}/")
    assert page.locator(".layout-picture [data-bet]").all_text_contents() == ["10", "5"]

    page.get_by_role("button", name="Replay").click()
    page.wait_for_selector(".wheel.turning")

    assert resting(page.evaluate(_DRAWN_AT, [0.9995])[0]) == (20, True)
