"""The browser's draw and its explanations, held against Python's and against published draws."""

import json
import random
import string
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from fairness import workings
from fairness.draw import commitment, draw, draw_bytes
from tests.fairness.histories import MARKUP
from tests.fairness.test_draw import VECTORS
from tests.support.browser import axe_violations

pytestmark = pytest.mark.once

SEED = "0123456789abcdef" * 4
HASH = commitment(SEED)
# With the client seed "roulette", nonce 2 gives 0.
RIGHT = {
    "server_seed": SEED,
    "server_seed_hash": HASH,
    "client_seed": "roulette",
    "nonce": 2,
    "number": 0,
}
WRONG_SEED = ["hash_differs", "number_differs"]
MISTAKES = [
    ({}, ["hash_matches", "number_matches"]),
    (
        {"server_seed": f"  {SEED} ", "server_seed_hash": f" {HASH.upper()}"},
        ["hash_matches", "number_matches"],
    ),
    ({"server_seed": HASH}, [*WRONG_SEED, "hash_as_seed"]),
    ({"server_seed": HASH, "server_seed_hash": SEED}, [*WRONG_SEED, "hash_and_seed_swapped"]),
    ({"server_seed": "roulette", "client_seed": SEED}, [*WRONG_SEED, "seeds_swapped"]),
    ({"server_seed": SEED.upper()}, [*WRONG_SEED, "capitals"]),
    ({"server_seed": SEED[:-1]}, ["hash_differs"]),  # which gives 0 by chance
    (
        {"server_seed": SEED.upper(), "server_seed_hash": ""},
        ["no_hash", "capitals", "number_differs"],
    ),
    (
        {"server_seed": "roulette", "client_seed": SEED, "server_seed_hash": ""},
        ["no_hash", "seeds_swapped", "number_differs"],
    ),
    ({"nonce": 3}, ["hash_matches", "number_differs", "nonce_one_less"]),
    ({"nonce": 1}, ["hash_matches", "number_differs", "nonce_one_more"]),
]
DRAW_ALL = """async (cases) => {
  const { drawer, sha256 } = await import("/static/fairness/draw.js");
  const results = [];
  for (const [serverSeed, clientSeed, nonce] of JSON.parse(cases)) {
    const { digest, number } = await (await drawer(serverSeed))(clientSeed, nonce);
    results.push([await sha256(serverSeed), digest, number]);
  }
  return JSON.stringify(results);
}"""


@pytest.fixture
def page(open_page):
    page = open_page()
    page.goto("/fairness/verify/")
    return page


def ask(page, question):
    page.evaluate("document.querySelector('#workings').hidden = true")
    for name, value in question.items():
        page.fill(f"[name={name}]", str(value))
    page.get_by_role("button", name="Verify").click()
    expect(page.locator("#workings")).to_be_visible()


def findings(page):
    shown = page.locator("[data-finding]:visible")
    return sorted(shown.evaluate_all("all => all.map((each) => each.dataset.finding)"))


def test_python_and_javascript_agree_on_10000_seeded_cases(page):
    chance = random.Random(37)
    awkward = [MARKUP, ":", "a:1", '"', "'", "\\", "</script>", "&amp;", "a  b", "é☃𝄞"]
    nonces = [range(1000), range(2**31 - 3, 2**31 + 3), range(2**32 - 3, 2**32 + 3), range(2**53)]
    cases = [
        (
            chance.randbytes(chance.choice([32, 32, 32, 16, 128])).hex(),
            chance.choice(
                [
                    *awkward,
                    *["".join(chance.choices(string.printable[:95], k=chance.randint(1, 64)))] * 10,
                ]
            ),
            chance.choice(chance.choice(nonces)),
        )
        for _ in range(10_000)
    ]

    in_browser = json.loads(page.evaluate(DRAW_ALL, json.dumps(cases)))

    assert in_browser == [
        [commitment(case[0]), draw_bytes(*case).hex(), draw(*case)] for case in cases
    ]


@pytest.mark.skipif(not VECTORS.exists(), reason="needs the published draws in ../shared/data")
def test_the_page_gives_the_published_draws_without_asking_the_site(page):
    page.context.set_offline(True)
    for each in json.loads(VECTORS.read_text()):
        seeds = {name: each[name] for name in ("server_seed", "client_seed")}
        ask(page, seeds | {"nonce": each["first_nonce"], "count": len(each["numbers"])})

        expect(page.locator("[data-range] .pocket")).to_have_text(list(map(str, each["numbers"])))
    expect(page.locator("[data-computed-by]")).to_have_text("Computed in this browser")


def test_ordinary_mistakes_are_explained_alike_in_the_browser_and_by_the_site(page, open_page):
    plain = open_page(java_script_enabled=False)
    for change, expected in MISTAKES:
        ask(page, RIGHT | change)
        plain.goto(f"/fairness/verify/?{urlencode(RIGHT | change)}")

        assert findings(page) == findings(plain) == sorted(expected), change
        assert page.inner_text(".steps") == plain.inner_text(".steps")
    expect(plain.locator("[data-computed-by]")).to_have_text("Computed by the site")
    assert axe_violations(page) == []


def test_markup_stays_text_and_a_range_may_pass_the_largest_nonce(page):
    question = {"server_seed": SEED, "client_seed": MARKUP, "nonce": 2**53 - 1, "count": 3}
    ask(page, question)

    expect(page.locator("[data-figure=message]")).to_have_text(f"{MARKUP}:{2**53 - 1}:0")
    expect(page.locator("main img")).to_have_count(0)
    numbers = [str(step["number"]) for step in workings.steps(workings.Question(**question))]
    expect(page.locator("[data-range] .pocket")).to_have_text(numbers)
