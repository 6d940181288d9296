import json
import os
import random
import stat
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from io import StringIO

import pytest
from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from backoffice.backup import archive, rows
from backoffice.backup.take import back_up
from casino import audit_log
from casino.models import AuditEvent, Player
from tests.support.brand import picture, set_up_site
from tests.support.clients import HttpApi
from tests.support.players import dollars, make_player, rig, rotate, spin
from tests.support.processes import wait_for
from tests.support.server import Server
from tests.support.sites import complaint, query, sign_in, succeed, visitor

ROUNDS = """
    SELECT CAST(r.id AS text), p.email, r.number, r.balance
    FROM fairness_round r JOIN casino_player p ON p.id = r.player_id
"""


@pytest.fixture
def backup(transactional_db, tmp_path):
    """A backup of one player, who has a chip in prison."""
    player = make_player(funds=dollars(100), email="zoe@example.com", first_name="Zoë\t\\N\n🎲")
    rig(player, 0)
    spin(player, {"red": dollars(10)}, table="french")
    back_up(path := tmp_path / "site.backup")
    return path


def edited(path, member, edit):
    copy = path.with_name("edited.backup")
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(copy, "w") as new:
        for name in old.namelist():
            new.writestr(name, edit(old.read(name)) if name == member else old.read(name))
    return copy


def with_manifest(path, **changes):
    return edited(path, "manifest.json", lambda old: json.dumps(json.loads(old) | changes))


def tables_in(path):
    with archive.reading(path) as file:
        return {name: list(file.table(name)) for name in file.manifest.rows}


@contextmanager
def everyone_spinning(apis):
    """Yields the rounds that the players have seen, as they come."""
    seen, stop = [], threading.Event()

    def play(api):
        while not stop.is_set():
            answer = api.spin({"red": 100, 17: 100})
            assert answer.status_code == 201, answer.text
            seen.append(answer.json())

    with ThreadPoolExecutor(len(apis)) as threads:
        plays = [threads.submit(play, api) for api in apis]
        try:
            yield seen
        finally:
            stop.set()
        for each in plays:
            each.result()


@pytest.mark.soak_on_postgres
def test_a_backup_under_load_restores_every_round_and_no_later_result(server, new_site, tmp_path):
    players = [make_player(funds=dollars(5000)) for _ in range(3)]
    with everyone_spinning([HttpApi(server, player) for player in players]) as seen:
        wait_for(lambda: len(seen) > 20)
        before = list(seen)
        succeed("backup", tmp_path / "site.backup")
        count = len(seen)
        wait_for(lambda: len(seen) > count + 10)
    for player in players:
        rotate(player)  # so the seed that was next in the backup has been played on too
        seen.append(HttpApi(server, player).spin({"red": 100}).json())

    said = succeed("restore", tmp_path / "site.backup", **new_site)

    assert "re-enter the breaks, limits and payments" in said
    assert "No faults." in succeed("audit", **new_site)
    restored = {id.replace("-", ""): rest for id, *rest in query(new_site, ROUNDS)}
    played = {round["id"].replace("-", ""): round for round in seen}
    assert {round["id"].replace("-", "") for round in before} <= restored.keys() < played.keys()
    for id, (_, number, balance) in restored.items():
        assert (number, balance) == (played[id]["number"], played[id]["balance"])

    used_seeds = {round["server_seed_hash"] for round in seen}
    with Server("--no-jobs", **new_site) as site:
        apis = {player.email: HttpApi(site) for player in players}
        for email, api in apis.items():
            api.http = sign_in(visitor(site.url), email)
            own = [played[id] for id, (owner, *_) in restored.items() if owner == email]
            last = max(own, key=lambda round: round["nonce"])
            assert api.get("wallet/").json()["balance"] == last["balance"]
            seeds = api.get("seeds/").json()
            assert not {seeds["server_seed_hash"], seeds["next_server_seed_hash"]} & used_seeds
            assert api.spin({"red": 100}).json()["code"] == "table_closed"
        query(new_site, "UPDATE roulette_table SET status = 'open'")
        assert {api.spin({"red": 100}).status_code for api in apis.values()} == {201}


def test_a_backup_is_of_one_moment_and_holds_up_no_spin(server, tmp_path, monkeypatch):
    api, read = HttpApi(server, make_player(funds=dollars(1000))), rows.read

    def spin_between_tables(model):
        assert api.spin({"red": 100}).status_code == 201
        return read(model)

    monkeypatch.setattr(rows, "read", spin_between_tables)
    counts = back_up(tmp_path / "site.backup").rows

    assert (counts["fairness_round"], counts["wallet_transfer"]) == (0, 1)


def test_a_backup_has_every_row_of_every_model_and_is_private(backup, monkeypatch):
    monkeypatch.setattr(rows, "BATCH", 3)
    call_command("backup", backup)

    models = apps.get_models(include_auto_created=True)
    stored = {m._meta.db_table: m._base_manager.count() for m in models if m._meta.managed}
    assert {name: len(found) for name, found in tables_in(backup).items()} == stored
    assert stored.keys() == {*connection.introspection.table_names()} - {
        "django_migrations",
        "casino_cache",
    }
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


@pytest.mark.once
@pytest.mark.soak
def test_a_site_moves_to_postgres_and_back_unchanged(backup, postgres, tmp_path):
    audit_log.record(actor=None, action="noted", before=None, after={"é": [None, 10**12]})
    set_up_site(logo=picture())
    back_up(backup)
    there = {"FAIRWHEEL_DATA_DIR": tmp_path / "there", "DATABASE_URL": postgres.new_database()}
    back = {"FAIRWHEEL_DATA_DIR": tmp_path / "back", "DATABASE_URL": None}

    succeed("restore", backup, **there)
    succeed("backup", tmp_path / "there.backup", **there)
    succeed("restore", tmp_path / "there.backup", **back)

    assert "No faults." in succeed("audit", **back)
    first, second = tables_in(backup), tables_in(tmp_path / "there.backup")
    for table in (
        "wallet_transfer",
        "wallet_payment",
        "roulette_prisoner",
        "auth_permission",
        "casino_logopicture",
    ):
        assert first[table] == second[table] != []
    assert query(back, "SELECT first_name FROM casino_player WHERE NOT is_staff") == [
        ("Zoë\t\\N\n🎲",)
    ]
    events = query(back, "SELECT action, before, after FROM casino_auditevent ORDER BY id")
    assert (events[0][1], json.loads(events[0][2])) == (None, {"é": [None, 10**12]})
    assert [action for action, *_ in events].count("site_restored") == 2


@pytest.mark.once
@pytest.mark.soak
def test_an_earlier_versions_backup_replaces_a_site_that_has_only_started(
    backup, new_site, tmp_path
):
    with archive.reading(backup) as file:
        old = file.manifest
    earlier = with_manifest(
        backup,
        migrations=[name for name in old.migrations if not name.startswith("sessions.")],
        columns={table: them for table, them in old.columns.items() if table != "django_session"},
    )
    succeed("migrate", **new_site)
    key_file = new_site["FAIRWHEEL_DATA_DIR"] / "keys.json"
    own_keys = key_file.read_bytes()

    said = succeed("restore", earlier, **new_site)

    assert query(new_site, "SELECT count(*) FROM django_session") == [(0,)]
    assert "No faults." in succeed("audit", **new_site)
    assert key_file.read_bytes() == settings.KEY_FILE.read_bytes()
    assert stat.S_IMODE(key_file.stat().st_mode) == 0o600
    [kept] = key_file.parent.glob("keys.json.*")
    assert (kept.read_bytes(), str(kept) in said) == (own_keys, True)


@pytest.mark.soak
def test_a_restore_that_fails_late_leaves_the_site_as_it_was(backup, new_site):
    succeed("migrate", **new_site)
    folder = new_site["FAIRWHEEL_DATA_DIR"]
    site, keys = query(new_site, "SELECT * FROM casino_site"), (folder / "keys.json").read_bytes()
    nameless = edited(
        backup,
        "tables/casino_player.jsonl",
        lambda old: old.replace(b'"zoe@example.com"', b"null"),
    )

    assert "a row that the database refuses" in complaint("restore", nameless, **new_site)
    assert query(new_site, "SELECT * FROM casino_site") == site
    assert query(new_site, "SELECT count(*) FROM fairness_round") == [(0,)]
    assert [path.read_bytes() for path in folder.glob("keys.json*")] == [keys]


def test_a_site_with_accounts_is_never_restored_into(backup, tmp_path, settings):
    settings.DATA_DIR = tmp_path  # the shared server may be using the test's own folder
    make_player()

    with pytest.raises(CommandError, match=r"^This site has accounts"):
        call_command("restore", backup)

    assert (Player.objects.count(), AuditEvent.objects.count()) == (2, 0)


@pytest.mark.once
def test_a_running_site_is_never_restored_into(backup, server):
    assert "The site is running" in complaint("restore", backup)


@pytest.mark.once
def test_a_backup_names_the_setting_that_it_was_made_with(backup, new_site):
    line = complaint("restore", backup, FAIRWHEEL_CURRENCY="EUR", **new_site)

    assert line.startswith("FAIRWHEEL_CURRENCY: it was fixed at USD")


@pytest.mark.once
def test_a_bad_file_is_refused_before_anything_is_touched(backup, tmp_path, settings):
    settings.DATA_DIR = tmp_path

    def holding(content):
        (tmp_path / "bad").write_bytes(content)
        return tmp_path / "bad"

    for make, reason in [
        (lambda: tmp_path / "missing", "cannot be read: No such file"),
        (lambda: tmp_path, "cannot be read: Is a directory"),
        (lambda: holding(b""), "is damaged"),
        (lambda: holding(os.urandom(5000)), "is damaged"),
        (lambda: holding(backup.read_bytes()[:-40]), "is damaged"),
        (lambda: edited(backup, "manifest.json", lambda _: "[]"), "is damaged"),
        (lambda: edited(backup, "keys.json", lambda _: "{}"), "is damaged"),
        (lambda: with_manifest(backup, format="other"), "is damaged"),
        (lambda: with_manifest(backup, migrations=7), "is damaged"),
        (lambda: with_manifest(backup, fixed_settings={}), "is damaged"),
        (lambda: with_manifest(backup, version=2), "later format"),
        (lambda: with_manifest(backup, migrations=["casino.0099_later"]), "later Fairwheel"),
        (lambda: with_manifest(backup, columns={}), "other tables"),
    ]:
        with pytest.raises(CommandError, match=reason):
            call_command("restore", make())


@pytest.mark.once
def test_a_changed_byte_or_a_lost_row_is_never_read_as_data(backup, tmp_path):
    whole, sound, chance = backup.read_bytes(), tables_in(backup), random.Random(1)
    refused = 0
    for _ in range(150):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] ^= 1 << chance.randrange(8)
        (tmp_path / "bad").write_bytes(damaged)
        try:
            assert tables_in(tmp_path / "bad") == sound
        except CommandError:
            refused += 1
    assert refused > 50
    with pytest.raises(CommandError, match="is damaged"):
        tables_in(edited(backup, "tables/wallet_transfer.jsonl", lambda old: old.split(b"\n")[0]))


@pytest.mark.once
def test_a_backup_writes_over_nothing_but_a_backup(backup, tmp_path):
    keys = settings.KEY_FILE.read_bytes()

    for target, reason in [
        (settings.KEY_FILE, "is not a backup"),
        (tmp_path, "is not a backup"),
        (tmp_path / "no folder" / "file", "cannot be written: No such file"),
    ]:
        with pytest.raises(CommandError, match=reason):
            call_command("backup", target)

    assert settings.KEY_FILE.read_bytes() == keys
    assert list(tmp_path.iterdir()) == [backup]


@pytest.mark.once
def test_a_backup_says_what_it_replaces_and_shows_progress_only_on_a_terminal(backup):
    class Terminal(StringIO):
        def isatty(self):
            return True

    def run(path, errors):
        call_command("backup", path, stdout=(out := StringIO()), stderr=errors)
        return out.getvalue(), errors.getvalue()

    first, logged = run(backup.with_name("new.backup"), StringIO())
    second, shown = run(backup, Terminal())

    assert ("replaced" in first, logged) == (False, "")
    assert f"It replaced the earlier {backup}." in second
    assert f"\r{second.split()[1]} rows written" in shown
