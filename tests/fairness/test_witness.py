"""The browser's own check, at a real table. A cheating site is the real one, with the test
changing what passes between the two, and signing with the site's key."""

import json
import re

import pytest
from playwright.sync_api import expect

from casino.keys import encrypt
from fairness import seeds
from fairness.draw import commitment
from fairness.models import SeedPair
from roulette.models import Prisoner
from roulette.rules.wheel import RED
from tests.fairness.histories import MARKUP, Forgery
from tests.support.browser import axe_violations
from tests.support.languages import offer
from tests.support.pages import client_for
from tests.support.players import rig, rotate, spin
from tests.support.table import TablePage, choose_options

pytestmark = pytest.mark.once

SPINS, ROTATION, EXCERPT = "**/spins/", "**/seeds/rotate/", "**/api/v1/export/*/"


class Witnessed(TablePage):
    def play(self, spot="red"):
        self.wait_for_a_clear_layout()
        self.place(spot)
        return self.spin()

    def rotate_and_check(self):
        """The verdict. The window is closed again."""
        self.button("fairness").click()
        self.button("rotate").click()
        expect(self.button("rotate")).to_have_attribute("aria-disabled", "false")
        verdict = self.page.locator("[data-verdicts-list] > :first-child").text_content()
        self.press("Escape")
        return verdict

    def change_requests(self, url, **fields):
        def change(route):
            route.continue_(post_data=json.dumps(route.request.post_data_json | fields))

        self.page.route(url, change, times=1)

    def forge_history(self, change):
        def answer(route):
            site = Forgery(route.fetch().json())
            change(site)
            route.fulfill(json=site.signed())

        self.page.route(EXCERPT, answer)


@pytest.fixture
def page(open_page, funded):
    choose_options(funded, speed="instant")
    return open_page(funded)


def sit(page, slug="european"):
    """Open the table, and wait until the witness has no check under way."""
    table = Witnessed(page, slug)
    expect(page.locator("[data-seed=client_seed]")).not_to_be_empty()
    expect(page.locator("[data-site-chosen]")).to_have_js_property("hidden", True)
    page.evaluate("navigator.locks?.request('fairwheel-recheck', () => {})")
    return table


@pytest.fixture
def table(page):
    return sit(page)


def test_an_honest_site_passes_and_rounds_from_elsewhere_are_listed_apart(table, page, funded):
    first = table.play()
    pair = seeds.active_pair(funded)
    assert (pair.client_seed_by, first["client_seed"]) == ("player", pair.client_seed)
    assert re.fullmatch("[0-9a-f]{24}", pair.client_seed)
    elsewhere = spin(funded, {5: 100})
    table = sit(page)
    table.play("17")
    table.button("fairness").click()
    expect(page.locator("[data-seed]")).to_have_text([pair.server_seed_hash, pair.client_seed, "3"])
    table.press("Escape")

    verdict = table.rotate_and_check()

    assert verdict.startswith("2 of 2 spins verified.")
    assert "1 round not sent by this browser" in verdict
    assert str(elsewhere.id) in verdict
    assert seeds.active_pair(funded).client_seed != pair.client_seed

    table.button("fairness").click()
    assert axe_violations(page) == []
    with page.expect_download() as download:
        page.get_by_role("button", name="evidence").click()
    evidence = json.loads(download.value.path().read_text())
    assert evidence["spins"][0]["receipt"] == first["receipt"]
    assert evidence["spins"][0]["bets"] == [{"spot": "red", "stake": 100}]
    assert pair.receipt.as_json() in [each["receipt"] for each in evidence["seeds"]]


def test_a_rotation_made_elsewhere_is_caught_up_with_and_prisoners_outlast_it(page, funded):
    rig(funded, 0)
    table = sit(page, "french")
    table.play()
    rig(funded, RED)

    freed = table.play()

    assert freed["prisoners"][0]["outcome"] == "freed"
    expect(page.locator("[data-verdicts-list]")).to_contain_text("1 of 1 spin verified.")
    verdict = table.rotate_and_check()
    assert verdict.startswith("1 of 1 spin verified.")
    assert "was not chosen in this browser" in verdict
    expect(page.locator("[data-verdicts-list] > :first-child")).to_contain_class("warning")


def test_a_zero_rule_other_than_the_one_shown_is_caught(page):
    table = sit(page, "partage")
    cheated = table.play("17")["id"]
    table.forge_history(lambda site: site.round(cheated).update(zero_rule="none"))

    assert "Its zero rule is none, but the table showed la_partage" in table.rotate_and_check()


def test_a_prisoner_that_vanishes_after_a_rotation_is_caught(page, funded):
    rig(funded, 0)
    table = sit(page, "french")
    jailed = table.play()["id"]
    assert table.rotate_and_check().startswith("1 of 1 spin verified.")
    Prisoner.objects.update(status=Prisoner.Status.LOST, depth=0)
    cheated = table.play("17")["id"]

    verdict = table.rotate_and_check()

    assert "0 of 1 spin verified" in verdict
    assert f"(round {cheated}): A prisoner vanished" in verdict
    assert f"the prisoner on red from round {jailed}" in verdict


def test_a_bet_other_than_the_one_sent_is_caught(table):
    table.play()
    table.change_requests(SPINS, bets=[{"spot": "black", "stake": 100}])
    cheated = table.play()

    verdict = table.rotate_and_check()

    assert verdict.startswith("The check failed: 1 fault, and 1 of 2 spins verified.")
    assert (
        f"Round {cheated['id']}: Its bets are 1.00 on black, but this browser sent 1.00 on red"
        in verdict
    )


def test_a_finding_has_the_players_words_for_a_receipts_codes(page, funded, settings):
    rig(funded, 5)
    table = sit(page)
    cheated = table.play("dozen-1")["id"]
    table.forge_history(lambda site: site.round(cheated)["bets"][0].update(outcome="constructor"))
    offer(settings, "sv")
    swedish = client_for(funded).get("/fairness/").text
    words = re.search('id="receipt-words".*?>(.*?)<', swedish)[1]
    page.locator("#receipt-words").evaluate("(each, words) => each.textContent = words", words)

    verdict = table.rotate_and_check()

    assert "1.00 on dussin 1 returned 3.00 (constructor), but is due 3.00 (vann)" in verdict


def test_a_client_seed_other_than_the_one_sent_is_caught(page):
    def substitute(route):
        route.continue_(
            post_data=json.dumps(route.request.post_data_json | {"client_seed": MARKUP})
        )

    page.route(ROTATION, substitute, times=1)
    table = sit(page)
    expect(page.get_by_role("alert").filter(has_text="failed their check")).to_be_visible()
    cheated = table.play()

    verdict = table.rotate_and_check()

    assert "0 of 1 spin verified" in verdict
    assert f'Round {cheated["id"]}: Its client seed is "{MARKUP}", not this browser' in verdict
    expect(page.locator("[data-verdicts] img")).to_have_count(0)


def test_a_next_seed_swapped_at_rotation_is_caught_though_the_history_hides_it(table, funded):
    promised, swapped = seeds.active_pair(funded).next_server_seed_hash, commitment("f" * 64)

    def swap(route):
        SeedPair.objects.filter(next_server_seed_hash=promised).update(
            next_server_seed_hash=swapped,
            sealed_next_server_seed=encrypt("f" * 64, purpose="seeds"),
        )
        route.continue_(post_data=route.request.post_data.replace(promised, swapped))

    table.page.route(ROTATION, swap, times=1)
    table.forge_history(lambda site: site.payloads[0].update(next_server_seed_hash=swapped))

    verdict = table.rotate_and_check()

    assert f"swapped: the site had committed to {promised}, and made {swapped} active" in verdict


def test_the_last_round_left_out_is_caught_though_no_nonce_is_missing(table):
    table.play()
    dropped = table.play()["id"]
    table.forge_history(lambda site: site.payloads.remove(site.round(dropped)))

    verdict = table.rotate_and_check()

    assert "1 of 2 spins verified" in verdict
    assert f"Round {dropped}: The site's history leaves it out" in verdict


def test_a_win_shown_as_a_loss_is_caught_whatever_the_history_says_later(page, funded):
    def lose(round):
        round.update(number=2, returned=0)
        round["bets"][0].update(returned=0, outcome="lost")

    def show_a_loss(route):
        round = route.fetch().json()
        lose(round)
        route.fulfill(status=201, json=round)

    rig(funded, 17, 17)
    table = sit(page)
    page.route(SPINS, show_a_loss)
    signed_as_shown, signed_truly = (table.play("17")["id"] for _ in range(2))
    table.forge_history(lambda site: lose(site.round(signed_as_shown)))

    verdict = table.rotate_and_check()

    assert "0 of 2 spins verified" in verdict
    assert f"(round {signed_as_shown}): Its number is 2, but its seeds give 17." in verdict
    assert f"Round {signed_truly}: Its number is 17, but this browser was shown 2." in verdict


def test_a_check_that_the_site_evades_is_made_on_the_next_visit(table, page):
    table.play()
    page.route(EXCERPT, lambda route: route.abort(), times=1)
    table.button("fairness").click()
    table.button("rotate").click()
    expect(page.locator("[data-verdicts-trouble]")).to_contain_text("not checked yet")

    page.goto("/fairness/")

    expect(page.locator("[data-verdicts-list]")).to_contain_text("1 of 1 spin verified.")


def test_without_webcrypto_play_goes_on_and_the_page_says_that_it_cannot_check(page, funded):
    page.add_init_script("delete Crypto.prototype.subtle; delete Navigator.prototype.locks")
    table = sit(page)

    assert table.play()["nonce"] == 0
    assert seeds.active_pair(funded).client_seed_by == "player"
    table.button("fairness").click()
    expect(page.get_by_text("cannot check your spins here")).to_be_visible()


def test_a_refused_rotation_is_tried_again_with_a_fresh_client_seed(page, funded):
    page.goto("/fairness/")
    field, button = page.get_by_label("New client seed"), page.get_by_role("button", name="Rotate")
    expect(field).not_to_be_empty()
    refused = field.input_value()
    page.wait_for_load_state("networkidle")
    shown = rotate(funded).active.next_server_seed_hash

    button.click()
    expect(page.locator("[data-rotation-refused]")).to_contain_text("Your seeds have changed")
    expect(page.locator("[data-seed=next_server_seed_hash]")).to_have_text(shown)
    fresh = field.input_value()
    button.click()

    expect(page.locator("[data-revealed=server_seed]")).to_have_count(2)
    assert seeds.active_pair(funded).client_seed == fresh != refused
    assert axe_violations(page) == []

    page.wait_for_load_state("networkidle")
    field.fill("my own")
    rotate(funded)
    button.click()
    expect(page.locator("[data-rotation-refused]")).to_contain_text("that the site has not seen")
    expect(field).to_have_value("my own")
