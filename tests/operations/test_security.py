import re
import subprocess
import sys
from pathlib import Path

import pytest
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.test import Client

from casino import throttles
from tests.support.clients import cookies_for
from tests.support.pages import client_for
from tests.support.players import PASSWORD, dollars, make_player, make_staff, spin
from tests.support.sites import sign_up_form, succeed, visitor

QUESTION = {"server_seed": "a", "client_seed": "b", "nonce": 0}


@pytest.fixture
def throttled(clock, db, settings):
    settings.RATE_LIMITS, settings.ACCOUNT_RATE_LIMITS = True, {}


def test_the_deployment_check_is_clean_with_an_https_address(tmp_path):
    site = {"FAIRWHEEL_DATA_DIR": tmp_path, "FAIRWHEEL_URL": "https://casino.example"}

    assert "no issues" in succeed("check", "--deploy", "--fail-level", "WARNING", **site)


@pytest.mark.once
def test_an_https_address_turns_on_secure_cookies_hsts_and_staff_mfa(start_server):
    server = start_server("--no-jobs", FAIRWHEEL_URL="https://casino.example")
    http = visitor(server.url, headers={"Host": "casino.example"})
    secure = {"X-Forwarded-Proto": "https"}
    session = f"sessionid={cookies_for(make_staff('Support'))['sessionid']}"

    page = http.get("/accounts/login/", headers=secure)
    desk = http.get("/admin/", headers={**secure, "Cookie": session})

    assert http.get("/").headers["Location"] == "https://casino.example/"
    assert "Secure" in page.headers["Set-Cookie"]
    assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
    assert desk.headers["Location"] == "/accounts/2fa/totp/activate/"


def test_staff_reach_the_desk_only_in_a_sign_in_that_showed_a_second_factor(
    clock, transactional_db, settings
):
    settings.STAFF_MFA_REQUIRED = True
    member, client = make_staff("Support"), Client()
    older = client_for(member)
    client.post("/accounts/login/", {"login": member.email, "password": PASSWORD})
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = client.get("/admin/", follow=True).context["form"].secret

    code = format_hotp_value(hotp_value(secret, int(clock.now.timestamp()) // 30))
    client.post("/accounts/2fa/totp/activate/", {"code": code})

    assert client.get("/admin/").status_code == 200
    assert older.get("/admin/casino/player/").url.startswith("/accounts/login/")


@pytest.mark.parametrize(
    ("allowed", "ask"),
    [
        (30, lambda n: Client().post("/accounts/login/", {"login": f"{n}"})),
        (
            20,
            lambda n: Client().post("/accounts/signup/", sign_up_form(f"p{n}", born="2020-01-01")),
        ),
        (20, lambda n: Client().post("/accounts/password/reset/", {"email": f"{n}@example.com"})),
        (300, lambda n: Client().post("/api/v1/verify/", QUESTION, "application/json")),
        (300, lambda n: Client().get("/fairness/verify/", QUESTION)),
    ],
    ids=["sign-in", "sign-up", "reset", "verifier", "its page"],
)
@pytest.mark.once
def test_public_doors_are_throttled(throttled, allowed, ask):
    statuses = [ask(n).status_code for n in range(allowed + 1)]

    assert statuses.index(429) == allowed


@pytest.mark.once
def test_an_accounts_failed_sign_ins_add_up_under_every_name_of_the_site(throttled):
    email = make_player().email

    def sign_in(login, password, host):
        details = {"login": login, "password": password}
        return Client().post("/accounts/login/", details, headers={"Host": host})

    for port in range(8001, 8006):
        sign_in(email.upper(), "a guess", f"localhost:{port}")

    assert "Too many failed" in sign_in(email, PASSWORD, "127.0.0.1").text


@pytest.mark.parametrize("path", ["/api/v1/export/", "/wallet/statement.csv", "/protection/data/"])
def test_exports_are_throttled_for_each_player(throttled, path):
    client = client_for(make_player())

    answers = [client.get(path) for _ in range(11)]

    assert [answer.status_code for answer in answers] == [200] * 10 + [429]
    assert 0 < int(answers[-1]["Retry-After"]) <= 60
    assert client_for(make_player()).get(path).status_code == 200


@pytest.mark.parametrize(
    ("proxies", "header", "is_another"),
    [(0, "203.0.113.{}", False), (1, "203.0.113.{}", True), (1, "10.0.0.{}, 203.0.113.9", False)],
)
@pytest.mark.once
def test_a_clients_address_comes_only_from_a_configured_proxy(
    throttled, settings, proxies, header, is_another
):
    settings.PROXY_COUNT = proxies

    def last_of(count, path, *body):
        for n in range(count + 1):
            headers = {"X-Forwarded-For": header.format(n % 250)}
            answer = Client().post(path, *body, headers=headers)
        return answer.status_code

    verifier = last_of(throttles.VERIFY.per_minute, "/api/v1/verify/", QUESTION, "application/json")
    sign_in = last_of(30, "/accounts/login/", {"login": "x"})

    assert verifier == sign_in == (200 if is_another else 429)


def test_schemathesis_finds_no_server_error(server, tmp_path):
    player = make_player(funds=dollars(1000))
    spin(player, {"red": 100})
    cookies = cookies_for(player)
    (tmp_path / "schemathesis.toml").write_text('[parameters]\nslug = "french"\n')
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{server.url}/api/v1/schema/",
    ]
    command += ["--checks", "not_a_server_error", "--seed", "1", "--max-examples", "15"]
    command += ["--phases", "coverage,fuzzing", "--generation-database", "none"]
    command += ["-H", f"Cookie: {'; '.join(map('='.join, cookies.items()))}"]
    command += ["-H", f"X-CSRFToken: {cookies['csrftoken']}"]

    # A break would turn the other calls away at the door, so it goes last.
    for choice in ("--exclude-path", "--include-path"):
        done = subprocess.run(
            [*command, choice, "/api/v1/breaks/"], cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout[-4000:]
        assert int(re.search(r"(\d+) generated", done.stdout)[1]) > 15

    assert player.payments.count() > 1
