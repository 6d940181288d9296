"""What the desk and the evidence say is what happened."""

import csv
import io
import zipfile
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps

from backoffice import interventions, proposals, staff, timeline
from casino import audit_log
from casino.models import AuditEvent, Player
from responsible_gaming import cases
from responsible_gaming.markers.sweep import look_at
from responsible_gaming.models import Finding
from roulette.models import Table
from roulette.table_changes import save_table, set_status
from tests.support.pages import client_for, text_of
from tests.support.players import deposit, dollars, make_staff, spin, withdraw
from tests.support.protection import exclude, lose, refused, set_limit
from wallet.pending import confirm_deposit, lapse_deposit

pytestmark = pytest.mark.usefixtures("clock", "db")


@pytest.fixture
def ann():
    return make_staff(is_superuser=True, first_name="Ann", last_name="One")


@pytest.fixture
def bo():
    return make_staff(is_superuser=True, first_name="Bo", last_name="Two")


@pytest.fixture
def read(ann):
    client = client_for(ann)
    return lambda path, **query: text_of(client.get(f"/admin/{path}", query))


def evidence(player, start="2027-01-01", end="2027-12-31"):
    form = {"start": start, "end": end, "reason": "Asked"}
    client = client_for(make_staff("Compliance"))
    answer = client.post(f"/admin/casino/player/{player.pk}/evidence/", form)
    archive = zipfile.ZipFile(io.BytesIO(answer.getvalue()))
    return {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}


def rows(text, *columns):
    return [tuple(row[name] for name in columns) for row in csv.DictReader(io.StringIO(text))]


def told(player):
    return "\n".join(entry.text for entry in timeline.page_of(player, None)[0])


def migration(app, name):
    (path,) = apps.get_app_config(app).module.__path__
    (file,) = Path(path, "migrations").glob(f"*_{name}.py")
    return import_module(f"{app}.migrations.{file.stem}")


def test_each_finding_keeps_its_own_time_and_figures(funded, clock):
    for day, loss in (("2027-02-01", 400), ("2027-02-02", 400), ("2027-02-10", 100)):
        clock.set(f"{day}T12:00Z")
        lose(funded, dollars(loss))
        look_at(funded)

    early, late = (evidence(funded, day, day) for day in ("2027-02-02", "2027-02-10"))

    assert rows(early["markers.csv"], "time", "figures") == [
        ("2027-02-02T12:00:00+00:00", "A net loss of $800.00 in 30 days.")
    ]
    assert "loss of $800.00" in early["summary.html"]
    assert "loss of $900.00" not in early["summary.html"]
    assert "loss of $900.00" in late["summary.html"]
    assert told(funded).count("Heavy loss") == 2


def test_figures_that_an_earlier_version_overwrote_are_not_made_up(player, clock):
    first, last = clock.now, clock.now.replace(day=25)
    case = player.cases.create(severity=2, opened_at=first)
    case.markers.create(kind="chasing", figures="On the 25th.", raised_at=first, updated_at=last)
    case.markers.create(kind="long_play", figures="Once.", raised_at=last, updated_at=last)

    migration("responsible_gaming", "findings").keep_what_is_known(apps, None)

    kept = list(Finding.objects.values_list("at", "figures"))
    assert kept == [(first, ""), (last, "On the 25th."), (last, "Once.")]
    for day in ("2027-01-13", "2027-01-20"):
        summary = evidence(player, day, day)["summary.html"]
        assert ("was not kept" in summary, "On the 25th." in summary) == (True, False)


def test_the_pack_has_cases_with_their_outcomes_and_the_end_of_a_suspension(funded, ann, bo, clock):
    case = cases.raise_markers(funded, {"chasing": "10 deposits."}, clock.now)
    interventions.suspend(actor=ann, player=funded, reason="Worried")
    interventions.close_case(actor=ann, case=case, outcome="on_break", note="Suspended them")
    assert "Suspension. Still in force" in evidence(funded)["summary.html"]
    clock.set("2027-01-20T09:30Z")
    ending = interventions.propose_end_of_suspension(actor=ann, player=funded, reason="Spoke")
    proposals.approve(actor=bo, proposal=ending)
    clock.wait(minutes=1)

    files = evidence(funded)

    assert rows(files["cases.csv"], "markers", "outcome", "closed_by", "note") == [
        ("chasing", "on_break", "Ann One", "Suspended them")
    ]
    assert "by Ann One: On a break or suspended." in files["summary.html"]
    assert "Suspension. Ended on 20 Jan 2027, 09:30" in files["summary.html"]


def test_a_change_is_told_from_what_to_what_in_its_authors_words(player, ann, bo, read):
    terms = {"actor": ann, "player": player, "kind": "loss", "period": "day"}
    interventions.set_cap(cap=500, reason="Worried", **terms)
    proposals.approve(actor=bo, proposal=interventions.set_cap(cap=900, reason="Calmer", **terms))
    for amount in (300, 200):
        set_limit(player, "wager", "day", amount)

    assert "Cap: $5.00 → $9.00" in told(player)
    assert "lowered to $2.00 (was $3.00)" in told(player)
    assert told(player).count("Calmer") == read("casino/auditevent/").count("Calmer") == 1


def test_an_old_approval_does_not_quote_the_proposer(player, ann, bo, read):
    proposal = proposals.propose_adjustment(actor=ann, player=player, amount=5, reason="Goodwill")
    proposals.approve(actor=bo, proposal=proposal)
    old = audit_log.record(
        actor=bo,
        action="adjustment_approved",
        player=player,
        reason="Goodwill",
        now=proposal.decided_at,
    )

    assert told(player).count("Goodwill") == 1
    assert "Goodwill" not in read(f"casino/auditevent/{old.pk}/")


def test_settings_are_money_in_the_audit_log(ann, read):
    table = Table.objects.get(slug="french")
    table.max_inside = dollars(250)
    save_table(table, actor=ann)

    page = read(f"casino/auditevent/{AuditEvent.objects.get().pk}/")

    assert "Most on an inside spot $100.00 $250.00" in page
    assert "Most on an inside spot: $100.00 → $250.00" in read("casino/auditevent/")


def test_a_void_shows_wherever_its_round_does(funded, ann, bo, read):
    round = lose(funded, dollars(10))
    proposals.approve(actor=bo, proposal=proposals.propose_void(actor=ann, round=round, reason="x"))

    file, files = read(f"casino/player/{funded.pk}/"), evidence(funded)

    for text in ("Then 1 void moved +$10.00", "before 1 void", "was voided, which moved +$10.00"):
        assert text in file
    assert "Stake Void" in read(f"casino/player/{funded.pk}/statement/")
    assert "Stake Void" in read("wallet/transfer/")
    assert rows(files["voids.csv"], "round", "moved") == [(str(round.id), "10.00")]
    assert f"Round {round.id}" in files["summary.html"]


def test_a_search_finds_a_payment_whatever_its_status(player, settings, read):
    settings.CASHIER = "bank"
    lapsed, credited = deposit(player, dollars(11)), deposit(player, dollars(12))
    lapse_deposit(lapsed)
    confirm_deposit(credited, received=dollars(12))
    as_the_bank_writes = f"Ref. {credited.reference[:6].lower()}-{credited.reference[6:]} thanks"

    assert "$11.00" in read("wallet/payment/", q=lapsed.reference)
    assert "$12.00" in read("wallet/payment/", q=as_the_bank_writes)
    assert "$12.00" in read("wallet/transfer/", q=credited.reference)
    assert "$11.00" not in read("wallet/payment/")
    page = client_for(make_staff("Finance")).get("/admin/wallet/payment/", {"q": "x"})
    assert '<a href="?status=all">Show all</a>' in page.text


def test_tables_go_by_their_names_which_differ(funded, ann, read):
    Table.objects.filter(slug="european").update(name="Grand salon")
    round = spin(funded, {"red": 100})
    for path in ("fairness/round/", f"fairness/round/{round.pk}/"):
        assert "Grand salon" in read(path)
    assert "Grand salon" in read("reconciliation/", day="2027-01-13")
    assert "Grand salon" in proposals.propose_void(actor=ann, round=round, reason="x").summary

    page = client_for(ann).post("/admin/roulette/table/add/", {"name": "grand  SALON"})
    assert "Another table has this name" in text_of(page)

    Table.objects.filter(slug="french").update(name="Grand salon")
    assert set_status(slug="french", status="paused", actor=ann)
    assert "Grand salon (european)" in read("fairness/round/")


@pytest.mark.parametrize(("roles", "is_active"), [(["Compliance"], False), (["Support"], True)])
def test_a_case_does_not_stay_with_someone_who_has_left(player, ann, clock, roles, is_active):
    case, leaver = (
        cases.raise_markers(player, {"chasing": "x"}, clock.now),
        make_staff("Compliance"),
    )
    interventions.assign_case(actor=ann, case=case, assignee=leaver)
    names = {"actor": ann, "member": leaver, "first_name": "A", "last_name": "B", "reason": "x"}

    staff.change_member(roles=["Compliance"], is_active=True, **names)
    assert player.cases.get().assignee == leaver
    staff.change_member(roles=roles, is_active=is_active, **names)
    assert player.cases.get().assignee is None


def test_an_upgrade_frees_the_cases_of_those_who_had_left(player, clock):
    member = make_staff("Compliance")
    player.cases.create(severity=1, opened_at=clock.now, assignee=member)
    free_cases = migration("backoffice", "free_cases_of_leavers").free_cases

    free_cases(apps, None)
    assert player.cases.get().assignee == member
    Player.objects.filter(pk=member.pk).update(is_active=False)
    free_cases(apps, None)
    assert player.cases.get().assignee is None


@pytest.mark.parametrize("outcome", ["paid", "nothing_owed", "limited", "on_break"])
def test_a_case_does_not_close_on_what_never_happened(funded, ann, clock, outcome):
    case = cases.raise_markers(funded, {"chasing": "10 deposits."}, clock.now)

    assert refused(interventions.close_case, actor=ann, case=case, outcome=outcome, note="x")
    assert cases.open_case(funded)


@pytest.mark.parametrize("outcome", ["paid", "nothing_owed"])
def test_only_a_payment_closes_a_case_as_paid_out(funded, ann, bo, outcome):
    exclude(funded)
    if outcome == "paid":
        withdraw(funded, dollars(1000))
    else:
        debit = {"actor": ann, "player": funded, "amount": -dollars(1000), "reason": "x"}
        proposals.approve(actor=bo, proposal=proposals.propose_adjustment(**debit))

    look_at(funded)

    assert funded.cases.get().outcome == outcome


def test_a_lists_button_says_what_it_adds(read):
    assert "Add a member of staff" in read("backoffice/staffmember/")
    assert "Add a link" in read("responsible_gaming/helplink/")
