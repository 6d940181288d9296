"""`fairwheel serve`, its flags and its settings, from outside."""

import json
import os
import re
import signal
import socket
import stat
import subprocess
import sys
import zipfile

import pytest

from tests.support.processes import (
    FAIRWHEEL,
    ROOT,
    descendants,
    is_listening,
    site_environment,
    still_running,
    wait_for,
)
from tests.support.server import Server
from tests.support.sites import PASSWORD, complaint, sign_in, sign_up, submit, succeed, visitor

pytestmark = pytest.mark.once


def test_a_first_start_makes_keys_and_an_owner_and_runs_the_jobs(new_site):
    folder = new_site["FAIRWHEEL_DATA_DIR"]
    new_site["FAIRWHEEL_FROM_EMAIL"] = "House <house@example.com>"
    with Server(**new_site) as server, visitor(server.url) as http:
        link = re.search(r"/accounts/owner/\S+", server.output)[0]
        owner = {"email": "Own@example.com", "password1": PASSWORD, "password2": PASSWORD}
        assert submit(http, link, owner).status_code == 302
        assert http.get("/admin/").status_code == 200
        sign_up(visitor(server.url), "ann")

        wait_for(lambda: http.get("/healthz").json()["last_sweep_age"] is not None)
        wait_for(lambda: any("From: House <" in mail.read_text() for mail in folder.glob("mail/*")))
        assert stat.S_IMODE((folder / "keys.json").stat().st_mode) == 0o600
        assert list(server.log.parent.iterdir()) == [server.log]
        assert "Cannot listen" in complaint("serve", "--port", server.port, **new_site)

        for name in ("granian", "worker", "beat"):
            child = server.children(name)[0]
            os.kill(child, signal.SIGKILL)
            wait_for(lambda name=name, child=child: {*server.children(name)} - {child})
        wait_for(server.is_healthy)

        children = descendants(server.process.pid)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        wait_for(lambda: not still_running(children))
        assert not is_listening(server.port)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://user:hunter2@localhost/db"),
        ("REDIS_URL", "localhost:6379"),
        ("EMAIL_URL", "mail.example.com"),
        ("FAIRWHEEL_URL", "https://example.com/casino"),
        ("FAIRWHEEL_CURRENCY", "JPY"),
        ("FAIRWHEEL_TIME_ZONE", "Mars/Olympus"),
        ("FAIRWHEEL_JURISDICTION", "uk"),
        ("FAIRWHEEL_CASHIER", "cash"),
        ("FAIRWHEEL_RATE_LIMITS", "no"),
        ("FAIRWHEEL_PROXY_COUNT", "-1"),
        ("FAIRWHEEL_METRICS_TOKEN", "short"),
        ("FAIRWHEEL_DATA_DIR", "/dev/null/data"),
    ],
)
def test_a_wrong_setting_stops_the_start_with_one_line(tmp_path, name, value):
    line = complaint("serve", **{"FAIRWHEEL_DATA_DIR": tmp_path, name: value})

    assert line.startswith(f"{name}: ")
    assert "hunter2" not in line


def test_fixed_settings_and_keys_cannot_change(new_site):
    fixed = {
        "FAIRWHEEL_CURRENCY": "EUR",
        "FAIRWHEEL_TIME_ZONE": "Europe/Oslo",
        "FAIRWHEEL_CASHIER": "bank",
    }
    succeed("migrate", **new_site, **fixed)
    for name in fixed:
        assert complaint("serve", **new_site, **{**fixed, name: None}).startswith(f"{name}: ")

    keys = new_site["FAIRWHEEL_DATA_DIR"] / "keys.json"
    kept = keys.rename(keys.with_name("elsewhere.json"))
    assert "keys.json" in complaint("serve", **new_site, **fixed)
    assert not keys.exists()
    assert "No faults" in succeed("audit", **new_site, **fixed, FAIRWHEEL_KEY_FILE=kept)


def test_createsuperuser_makes_an_owner_who_can_sign_in(start_server):
    command = [sys.executable, ROOT / "manage.py", "createsuperuser", "--noinput"]
    environment = site_environment() | {"DJANGO_SUPERUSER_PASSWORD": PASSWORD}
    subprocess.run([*command, "--email", "Own@example.com"], env=environment, check=True)

    server = start_server("--no-jobs")
    assert "/accounts/owner/" not in server.output
    assert sign_in(visitor(server.url), "own@example.com").get("/admin/").status_code == 200


def test_under_nohup_it_outlives_its_terminal(start_server):
    server = start_server("--no-jobs", program=["nohup", *FAIRWHEEL])
    server.process.send_signal(signal.SIGHUP)

    with pytest.raises(subprocess.TimeoutExpired):
        server.process.wait(2)
    assert server.is_healthy()


def test_on_every_address_it_names_and_accepts_the_machines_own(start_server):
    more = {"FAIRWHEEL_ALLOWED_HOSTS": "web, web2"}
    server = start_server("--no-jobs", "--host", "0.0.0.0", **more)
    host = re.search(r"starting at http://(\S+?)/", server.output)[1]
    http = visitor(server.url)

    assert not host.startswith("0.0.0.0")
    assert http.get("/", headers={"Host": host}).status_code == 200
    assert http.get("/healthz", headers={"Host": "web2:8000"}).status_code == 200
    assert http.get("/", headers={"Host": "elsewhere.example"}).status_code == 400


def test_logs_are_json_with_request_ids_and_metrics_need_their_token(start_server):
    token = "a-token-of-sixteen-or-more"
    server = start_server("--workers", "2", FAIRWHEEL_METRICS_TOKEN=token)
    http = sign_up(visitor(server.url), "ann")
    bet = {"bets": [{"spot": "red", "stake": 100}]}
    spins = "/api/v1/tables/european/spins/"
    refused = http.post(spins, json=bet, headers={"Idempotency-Key": "0"})
    http.post("/api/v1/wallet/deposits/", json={"amount": 900}, headers={"Idempotency-Key": "d"})
    for key in "1231":
        http.post(spins, json=bet, headers={"Idempotency-Key": key, "Connection": "close"})
    http.get("/accounts/password/reset/key/1-secret-link/?q=private")
    wait_for(lambda: http.get("/healthz").json()["last_sweep_age"] is not None)

    assert http.get("/metrics").status_code == 403
    metrics = http.get("/metrics", headers={"Authorization": f"Bearer {token}"}).text

    assert 'fairwheel_spins_total{table="european"} 3.0' in metrics
    assert 'fairwheel_refusals_total{code="insufficient_funds"} 1.0' in metrics
    assert "fairwheel_request_seconds_bucket" in metrics
    assert "fairwheel_last_sweep_age_seconds" in metrics
    id = refused.headers["X-Request-ID"]
    (line,) = (each for each in server.log_lines if each.get("request_id") == id)
    assert (line["status"], line["refusal"]) == (422, "insufficient_funds")
    secrets = [token, PASSWORD, http.cookies["sessionid"], "secret-link", "private"]
    assert [each for each in secrets if each in json.dumps(server.log_lines)] == []


@pytest.mark.parametrize(
    "start",
    [
        b"Content-Length: 99999999\r\n\r\n{",
        b"Transfer-Encoding: chunked\r\n\r\n" + (b"10000\r\n" + b" " * 0x10000 + b"\r\n") * 5,
    ],
    ids=["declared", "chunked"],
)
def test_a_large_body_is_refused_before_it_has_all_been_sent(server, start):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.sendall(b"POST /api/v1/verify/ HTTP/1.1\r\nHost: localhost\r\n" + start)

        assert connection.recv(4096).startswith(b"HTTP/1.1 413")


def test_a_small_chunked_body_is_read(server):
    pieces = iter([b'{"bets": [{"spot": "17", ', b'"stake": 100}]}'])

    answer = visitor(server.url).post(
        "/api/v1/tables/european/quote/",
        content=pieces,
        headers={"Content-Type": "application/json"},
    )

    assert answer.json()["staked"] == 100


@pytest.mark.soak
def test_the_wheel_carries_its_pages_and_works_from_any_folder(new_site, tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    wheel = zipfile.ZipFile(next(tmp_path.glob("*.whl")))
    wheel.extractall(tmp_path / "installed")
    entry_points = next(name for name in wheel.namelist() if name.endswith("entry_points.txt"))
    assert b"fairwheel = casino.cli:main" in wheel.read(entry_points)
    assert not any(name.startswith("tests/") for name in wheel.namelist())
    program = [sys.executable, "-c", "import casino.cli as c; print(c.__file__); c.main()"]

    with Server(
        "--no-jobs", program=program, PYTHONPATH=tmp_path / "installed", **new_site
    ) as server:
        http = sign_up(visitor(server.url), "ann")
        page = http.get("/roulette/french/")

        assert server.output.startswith(str(tmp_path))
        files = re.findall(r'"(/static/[^"#]+)', page.text)
        assert {http.get(path).status_code for path in files} == {200}
