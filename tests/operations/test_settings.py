"""Every option in an address is honoured, or named in one line."""

import re
import sqlite3
import ssl
import zoneinfo
from importlib.metadata import requires

import psycopg
import pytest
import yaml
from kombu import Connection

from casino import environment as env
from casino import startup
from casino.postgres.base import DatabaseWrapper
from responsible_gaming.first_start import fill_new_site
from responsible_gaming.models import HelpLink
from tests.support.processes import ROOT, fairwheel

READERS = {"DATABASE_URL": env.postgres, "REDIS_URL": env.redis, "EMAIL_URL": env.smtp}


@pytest.fixture
def read(monkeypatch):
    def read(name, value):
        monkeypatch.setenv(name, value)
        return READERS[name](name)

    yield read
    env.warnings.clear()


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("smtp://mail:25", []),
        ("smtps://mail:465", ["SSL"]),
        ("smtps://mail:2465", ["SSL"]),
        ("smtps://mail:25", ["TLS"]),
        ("smtps://mail:587", ["TLS"]),
        ("smtps://mail:2525", ["TLS"]),
        ("smtp+tls://mail:1587", ["TLS"]),
        ("smtp+ssl://mail:587", ["SSL"]),
        ("smtp://mail:587?tls=true", ["TLS"]),
        ("smtp://mail:465?tls=True", ["SSL"]),
        ("smtps://mail:465?tls=1", ["SSL"]),
        ("smtp://mail:1465?ssl=yes", ["SSL"]),
        ("smtp://mail:587?EMAIL_USE_TLS=1", ["TLS"]),
        ("smtp://mail:25?email_use_tls=False", []),
    ],
)
def test_mail_is_encrypted_as_its_address_says(read, address, expected):
    config = read("EMAIL_URL", address)

    assert [kind for kind in ("TLS", "SSL") if config.get(f"EMAIL_USE_{kind}")] == expected
    assert env.warnings == []


@pytest.mark.parametrize(
    ("name", "value", "named"),
    [
        ("EMAIL_URL", "smtp://u:hunter2@mail?colour=hunter2", "colour"),
        ("EMAIL_URL", "smtp+tls://mail?tls=false", "tls"),
        ("EMAIL_URL", "smtp://mail?timeout=soon", "timeout"),
        ("EMAIL_URL", "smtps://mail", "465"),
        ("DATABASE_URL", "postgres://db/x?atomic_requests=True", "atomic_requests"),
        ("DATABASE_URL", "postgres://db/x?sslmode=", "sslmode"),
        ("DATABASE_URL", "postgres://db/x?sslmode=require&sslmode=disable", "sslmode"),
        ("DATABASE_URL", "postgres://u:a@db/x?password=hunter2", "password"),
        ("REDIS_URL", "redis://cache/0?heartbeat=5", "heartbeat"),
    ],
)
def test_an_option_that_a_site_starts_with_gets_a_warning(read, name, value, named):
    read(name, value)

    (line,) = env.warnings
    assert line.startswith(f"{name}: ")
    assert named in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "postgres://db/x?colour=red"),
        ("DATABASE_URL", "postgres://db/x?connect_timeout=soon"),
        ("DATABASE_URL", "postgres://db/x?conn_max_age=600"),
        ("DATABASE_URL", "postgres://db/x?pool=true"),
        ("REDIS_URL", "redis://cache/0?colour=red"),
        ("REDIS_URL", "redis://cache/0?socket_timeout=soon"),
        ("REDIS_URL", "redis://cache/0?socket_timeout=0"),
        ("REDIS_URL", "redis://cache/0?ssl_cert_reqs=none"),
    ],
)
def test_an_option_that_cannot_work_is_refused_by_name(read, name, value):
    option = re.search(r"\?(\w+)", value)[1]

    with pytest.raises(env.WrongSetting, match=f"^{name}: the option '{option}' "):
        read(name, value)


def test_the_command_prints_a_warning_once_and_goes_on():
    done = fairwheel("check", EMAIL_URL="smtp://127.0.0.1?colour=red")

    assert (done.returncode, done.stderr.count("'colour' is ignored")) == (0, 1)


def test_the_broker_honours_the_options_of_its_address(read, redis):
    broker = env.redis_broker(read("REDIS_URL", f"{redis.url}?socket_timeout=5&db=3&client_name=w"))

    with Connection(broker.url, transport_options=broker.transport_options) as connection:
        client = connection.default_channel.client
        assert (client.client_info()["db"], client.client_getname()) == (3, "w")
        assert client.connection_pool.connection_kwargs["socket_timeout"] == 5


def test_the_broker_checks_certificates_unless_told_not_to(read):
    def tls(options):
        return env.redis_broker(read("REDIS_URL", f"rediss://cache/0{options}")).tls

    assert tls("") == {"ssl_cert_reqs": ssl.CERT_REQUIRED}
    assert tls("?ssl_ca_path=/") == {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_ca_path": "/"}
    assert tls("?ssl_cert_reqs=CERT_NONE") == {"ssl_cert_reqs": ssl.CERT_NONE}


@pytest.mark.once
def test_the_operators_options_join_the_lock_timeout(read, postgres, db):
    config = read("DATABASE_URL", f"{postgres.new_database()}?options=-c%20work_mem%3D5MB")
    parameters = DatabaseWrapper({"TIME_ZONE": None, **config}).get_connection_params()

    with psycopg.connect(**parameters) as connection:
        shown = [connection.execute(f"SHOW {n}").fetchone() for n in ("work_mem", "lock_timeout")]
    assert shown == [("5MB",), ("10s",)]


@pytest.mark.once
def test_an_sqlite_without_returning_is_refused(db, monkeypatch):
    monkeypatch.setattr(startup.connection, "vendor", "sqlite")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))

    with pytest.raises(env.WrongSetting, match=r"3\.35 or later"):
        startup.recognise_site()


def test_a_machine_without_time_zones_gets_them_with_the_site(monkeypatch, request):
    monkeypatch.setenv("FAIRWHEEL_TIME_ZONE", "Pacific/Chatham")
    request.addfinalizer(zoneinfo.reset_tzpath)
    zoneinfo.reset_tzpath([])
    zoneinfo.ZoneInfo.clear_cache(only_keys=["Pacific/Chatham"])

    assert env.time_zone("FAIRWHEEL_TIME_ZONE") == "Pacific/Chatham"
    # Other packages bring it too, but may cease to.
    assert any(re.fullmatch(r"tzdata[^;]*", each) for each in requires("fairwheel"))


def test_compose_and_the_manual_know_every_setting():
    source = (ROOT / "casino/settings.py").read_text()
    names = {*re.findall(r'\(\s*"(FAIRWHEEL_\w+|[A-Z]+_URL)"', source)}
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]

    for service in ("web", "jobs"):
        # The image itself sets the data folder.
        assert {"FAIRWHEEL_DATA_DIR", *services[service]["environment"]} == names
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    assert [name for name in names if f"`{name}" not in manual] == []


def test_the_image_works_in_its_data_folder_so_that_a_backup_can_be_written_there():
    last_stage = (ROOT / "Dockerfile").read_text().rpartition("FROM ")[2]
    said = dict(line.split(" ", 1) for line in last_stage.splitlines() if " " in line)

    assert said["WORKDIR"] == said["VOLUME"]


@pytest.mark.once
def test_old_default_help_links_are_corrected_unless_they_were_edited(db):
    old_test = "https://www.gamcare.org.uk/understanding-gambling-problems/self-assessment-tool/"
    test = HelpLink.objects.filter(name="GamCare’s self-assessment")
    helpline = HelpLink.objects.filter(name="National Council on Problem Gambling")
    test.update(url=old_test, description="Our own words.")
    helpline.update(description="United States. Helplines by state.")

    fill_new_site()

    assert "1-800-697-3738" in helpline.get().description
    assert test.get().url == old_test

    test.update(description="A few anonymous questions about your play.")
    fill_new_site()

    assert "/understanding-your-gambling/" in test.get().url
