"""Looks everywhere for a shared spin's seed while its slips can still change."""

import pytest

from fairness.shared import chains, spins
from tests.fairness.test_secrecy import (
    crawl,
    places_holding,
    stored,
    unpacked,
    urls_of_the_admin,
    urls_of_the_conf,
)
from tests.support.clients import HttpApi
from tests.support.players import dollars, make_player, make_staff
from tests.support.shared import hurry, put, secret_seed, slip_body

SLIP = "shared-tables/salon/slip/"


@pytest.mark.once
def test_no_seed_appears_before_its_close(server, settings):
    # Every test starts with the same chains, and the files keep what earlier tests revealed.
    spins.retire_chains(reveal=False)
    player = make_player(funds=dollars(100))
    own, owner = HttpApi(server, player), HttpApi(server, make_staff(is_superuser=True))
    put(player, {17: 100})
    revealed = secret_seed()
    hurry()
    round = own.get(SLIP).json()["round"]
    hurry()
    places = [
        (f"slip {version}", unpacked(own.put(SLIP, slip_body({17: stake}, hash, version))))
        for version, (stake, hash) in enumerate([(100, revealed), (10**9, revealed), (100, "0")])
    ]
    hurry(seconds=590)
    spin, following = spins.open_spin("salon"), chains.next_chain("salon").get()
    secrets = [chains.secret_of(spin.chain, nonce) for nonce in (1, 2, 9_999)]
    secrets += [chains.secret_of(following, nonce) for nonce in (0, 9_999)]

    urls = [url for url in urls_of_the_conf(["salon", round["id"]]) if "/admin/" not in url]
    places += crawl(own, [url for url in urls if "/accounts/" not in url])
    places += crawl(owner, [url for url in urls_of_the_admin() if _is_about_play(url)])
    places += [*stored(settings.DATA_DIR), ("log", server.output.encode())]

    assert (spins.open_spin("salon").nonce, spin.players) == (1, 1)
    assert [places_holding(secret, places) for secret in secrets] == [set()] * 5
    assert places_holding(revealed, places) >= {
        "slip 0",
        "/api/v1/shared-tables/salon/",
        "/api/v1/shared-tables/salon/spins/",
        "/api/v1/export/",
        f"/fairness/history/{round['id']}/",
        "table fairness_sharedspin",
    }
    assert any(name.startswith("/admin/") for name in places_holding(revealed, places))


def _is_about_play(url):
    return url.startswith(("/admin/fairness/", "/admin/roulette/"))
