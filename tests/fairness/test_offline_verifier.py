"""The single file, opened from disk with the network off, held against the Python verifier."""

import json
import random

import pytest
from django.test import Client
from playwright.sync_api import expect

from fairness.verifier.reading import read_history
from roulette.rules.bets import Bet
from roulette.rules.settlement import ZeroRule, settle_bet
from roulette.rules.spots import SPOTS
from roulette.verifier.history import check_history
from tests.fairness.histories import (
    CHEATS,
    MARKUP,
    RESAVINGS,
    TAMPERINGS,
    UNREADABLE,
    Forgery,
    exported,
)
from tests.shared.histories import LIES, play_shared, restate
from tests.support.browser import axe_violations, watch_console

pytestmark = [pytest.mark.django_db, pytest.mark.once]


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory, django_db_setup, django_db_blocker):
    file = tmp_path_factory.mktemp("saved") / "verifier.html"
    with django_db_blocker.unblock():
        file.write_bytes(Client().get("/fairness/verifier.html").content)
    context = browser.new_context(offline=True)
    problems, requests = watch_console(context), []
    context.on("request", lambda request: requests.append(request.url))
    page = context.new_page()
    page.goto(file.as_uri())
    yield page
    context.close()
    assert (problems, requests) == ([], [file.as_uri()])


def check(page, content, key=""):
    """The verdict's text."""
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    page.fill("#key", key)
    page.set_input_files("#history", {"name": "h.json", "mimeType": "text/plain", "buffer": data})
    verdict = page.locator("[data-report] > .alert")
    verdict.wait_for()
    return verdict.inner_text()


def assert_both_find_the_same(page, history):
    report = check_history(read_history(json.dumps(history).encode()))
    check(page, history)
    found = page.locator(".alert.error :is(p, li)").all_text_contents()
    figures = page.locator(".stats dd").all_text_contents()

    assert [each.removeprefix("Faulty. ") for each in found][:21] == list(map(str, report.faults))[
        :21
    ]
    assert figures == [
        str(each) for each in (report.receipts, report.rounds, report.verified, report.secret)
    ]
    return found


def test_an_honest_history_passes(page, history, ids):
    assert check(page, history).startswith("Sound. No fault found, and 10 rounds verified.")

    python = check_history(read_history(json.dumps(history).encode()))
    expect(page.locator(".card li")).to_have_text(list(map(str, python.interventions)))
    expect(page.locator(".seed-facts dd")).to_have_text(python.fingerprints)
    assert axe_violations(page) == []


@pytest.mark.parametrize("cheat", CHEATS, ids=str)
def test_a_cheating_site_is_caught(page, cheat, site):
    cheat.change(site)
    assert cheat.words in assert_both_find_the_same(page, site.signed())[0]


@pytest.mark.parametrize("name", TAMPERINGS)
def test_a_file_that_was_tampered_with_is_caught(page, name, history):
    change, _, words = TAMPERINGS[name]
    change(history)
    assert words in assert_both_find_the_same(page, history)[0]


def test_both_verifiers_pay_every_spot_alike_on_every_number(page, history):
    site = Forgery(history)
    template, chance = site.payloads.pop(), random.Random(3)
    for nonce, (rule, number) in enumerate((rule, n) for rule in ZeroRule for n in range(37)):
        bets = [Bet(spot, 2 * chance.randrange(1, 10**6)) for spot in SPOTS.values()]
        lines = [
            {
                "spot": each.spot.id,
                "stake": each.stake,
                "returned": each.returned,
                "outcome": each.outcome,
            }
            for each in (settle_bet(bet, number, rule) for bet in bets)
        ]
        sums = {
            "staked": sum(bet.stake for bet in bets),
            "returned": sum(line["returned"] for line in lines),
        }
        where = {"id": str(nonce), "table": str(nonce), "zero_rule": rule, "nonce": nonce}
        site.payloads.append(template | where | sums | {"number": number, "bets": lines})

    assert assert_both_find_the_same(page, site.signed()) == []


def test_a_resaved_export_verifies_alike(page, history):
    verdicts = {name: check(page, resave(history)) for name, resave in RESAVINGS.items()}
    assert verdicts == dict.fromkeys(RESAVINGS, check(page, history))


def test_an_unreadable_file_gets_one_line(page):
    for content, words in UNREADABLE.values():
        verdict = check(page, content)
        assert words in verdict
        assert "\n" not in verdict


def test_a_pinned_key_is_the_only_one_that_counts(page, history):
    assert check(page, history, f" {history['keys'][0]['public_key']} ").startswith("Sound.")
    assert "signature does not match" in check(page, history, "B" * 43 + "=")
    assert "not a public key" in check(page, history, "nonsense")


def test_markup_in_a_file_stays_text(page, site):
    site.round("first").update(id=MARKUP, nonce=9)

    assert MARKUP in check(page, site.signed())
    expect(page.locator("img")).to_have_count(0)


def test_it_also_runs_as_served_under_a_policy_of_its_own(open_page, history):
    served = open_page()

    policy = served.goto("/fairness/verifier.html").headers["content-security-policy"]

    assert policy.startswith("default-src 'none'; script-src 'sha256-")
    assert "unsafe" not in policy
    assert check(served, history).startswith("Sound.")


def test_both_find_the_same_in_a_history_with_shared_rounds(page, clock):
    history = exported(play_shared(clock))
    assert assert_both_find_the_same(page, history) == []
    python = check_history(read_history(json.dumps(history).encode()))
    expect(page.locator(".card li")).to_have_text(list(map(str, python.dropped)))

    for type, change, _kind in LIES.values():
        site = Forgery(history)
        payload = site.of_type(type)[0]
        payload.update(change) if isinstance(change, dict) else change(payload)
        assert assert_both_find_the_same(page, site.signed())

    assert assert_both_find_the_same(page, history | {"version": 1})
    assert "list of chains is missing" in check(page, history | {"chains": [{}]})
    restate(history["chains"][0], anchor="0" * 64)
    assert assert_both_find_the_same(page, history)
