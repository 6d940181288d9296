"""A disk that is really full, and a real standby. `test_unwritable_database` has the quick kin."""

import errno
import subprocess
import tempfile
import time
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.conftest import require
from tests.support.clients import refusal
from tests.support.processes import wait_for
from tests.support.server import Server
from tests.support.services import Postgres
from tests.support.sites import query, sign_up, succeed, visitor

pytestmark = pytest.mark.soak

TOKEN = "t" * 16
PAGES = ["/", "/roulette/european/", "/wallet/", "/api/v1/wallet/"]


@pytest.fixture
def small_disk():
    with tempfile.TemporaryDirectory(prefix="fairwheel-disk-") as folder:
        mount = ["mount", "-t", "tmpfs", "-o", "size=150m,mode=1777", "tmpfs", folder]
        if subprocess.run(mount, capture_output=True).returncode:
            pytest.skip("needs the right to mount a small file system")
        yield Path(folder)
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def full(disk):
    def fill():
        with (disk / "filler").open("wb", buffering=0) as filler:
            while True:
                filler.write(bytes(2**20))

    with pytest.raises(OSError, match=f"Errno {errno.ENOSPC}"):
        fill()
    yield
    (disk / "filler").unlink()


def post(http, path, **body):
    return http.post(f"/api/v1/{path}", json=body, headers={"Idempotency-Key": uuid.uuid4().hex})


def spin(http):
    return post(http, "tables/european/spins/", bets=[{"spot": "red", "stake": 100}])


def funded_visitor(server):
    http = sign_up(visitor(server.url), "ann")
    assert post(http, "wallet/deposits/", amount=500_000).status_code == 201
    return http


def assert_only_reads(http):
    assert refusal(http.get("/healthz")) == (503, "busy")
    # A few spins may still fit in what the database had already taken of the disk.
    first_refused = next(each for each in (spin(http) for _ in range(1000)) if each.is_error)
    assert refusal(first_refused) == (503, "busy")
    assert [http.get(page).status_code for page in PAGES] == [200] * len(PAGES)


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_full_disk_kills_no_process_and_the_site_recovers(small_disk, monkeypatch, database):
    site = {"FAIRWHEEL_DATA_DIR": small_disk / "site", "DATABASE_URL": None, "REDIS_URL": None}
    with ExitStack() as stack:
        if database == "postgres":
            require("PostgreSQL")
            with monkeypatch.context() as patch:
                patch.setattr(tempfile, "tempdir", str(small_disk))
                site["DATABASE_URL"] = stack.enter_context(Postgres()).new_database()
        server = stack.enter_context(Server(FAIRWHEEL_METRICS_TOKEN=TOKEN, **site))
        http = funded_visitor(server)
        wait_for(lambda: http.get("/healthz").json()["last_sweep_age"] is not None)
        processes = server.children()

        with full(small_disk):
            assert_only_reads(http)
            time.sleep(11)  # beat tries to queue every sweep
            assert http.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).is_success

        wait_for(server.is_healthy)
        assert spin(http).status_code == 201
        before = query(site, "SELECT last_sweep_at FROM casino_site")
        wait_for(lambda: query(site, "SELECT last_sweep_at FROM casino_site") != before)
        assert server.children() == processes
        succeed("audit", **site)


def test_a_standby_serves_pages_until_it_is_promoted(tmp_path):
    require("PostgreSQL")
    with Postgres(durable=False) as postgres:
        site = {"FAIRWHEEL_DATA_DIR": tmp_path, "DATABASE_URL": postgres.new_database()}
        with Server("--no-jobs", **site) as server:
            http = funded_visitor(server)
            postgres.stop("fast")
            (postgres.folder / "data/standby.signal").touch()
            postgres.start()
            wait_for(lambda: http.get("/wallet/").is_success)

            assert_only_reads(http)

            postgres.control("promote")
            wait_for(server.is_healthy)
            assert spin(http).status_code == 201
