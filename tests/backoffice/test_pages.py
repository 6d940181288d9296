import csv
import io
import zipfile
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from backoffice import contacts, timeline
from backoffice.models import AuditRun, Proposal
from casino.keys import decrypt
from casino.models import AuditEvent
from fairness.seeds import active_pair
from responsible_gaming.models import HelpLink, Thresholds
from tests.support.desk import address, on_its_site, routes
from tests.support.pages import client_for, text_of
from tests.support.players import deposit, dollars, make_player, make_staff, spin
from tests.support.protection import exclude, lose, refused, set_limit
from wallet.pending import reject_deposit

pytestmark = pytest.mark.usefixtures("clock", "db")

LISTS = [name for name in routes() if name.endswith("_changelist")]
TYPED = {
    "25": 2500,
    "25.5": 2550,
    "$25.50": 2550,
    " 1,000.00 ": 100_000,
    "1,000": 100_000,
    "1 000": 100_000,
    "25,50": 2550,
    "1.000,50": 100_050,
    "1.000": None,
    "25.505": None,
}


def owner():
    return client_for(make_staff(is_superuser=True))


def every_page(records, *, but=()):
    client = owner()
    no_pages = {"logout", "test_mail", "(?P<url>.*)$", "roulette_table_delete"}
    for name in routes().keys() - {*no_pages, *but}:
        with on_its_site(name):
            response = client.get(address(name, records), follow=True)
        assert response.status_code == 200, name
        yield response.getvalue().decode()


def evidence_for(player):
    form = {"start": "2027-01-01", "end": "2029-01-01", "reason": "Asked"}
    answer = owner().post(f"/admin/casino/player/{player.pk}/evidence/", form)
    archive = zipfile.ZipFile(io.BytesIO(answer.getvalue()))
    return {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}


@pytest.mark.once
@pytest.mark.slow
def test_not_even_an_owner_sees_an_active_seed(fill_desk):
    records = fill_desk()
    pair = active_pair(records.player)
    sealed = [pair.sealed_server_seed, pair.sealed_next_server_seed]
    secrets = [*sealed, *(decrypt(each, purpose="seeds") for each in sealed)]

    seen = "".join([*every_page(records), *evidence_for(records.player).values()])

    assert pair.server_seed_hash in seen
    assert [secret for secret in secrets if secret in seen] == []


@pytest.mark.once
@pytest.mark.slow
def test_markup_in_names_and_reasons_stays_text_on_every_page(fill_desk):
    records = fill_desk("<i>Zoë</i>\"'\n&")

    pages = [
        *every_page(records, but=["limits_csv", "roulette_night_standings"]),
        evidence_for(records.player)["summary.html"],
    ]

    assert sum("&lt;i&gt;Zoë" in page for page in pages) > 30
    assert not any("<i>Zoë" in page for page in pages)


@pytest.mark.parametrize("text", ["=1+1", "+46", "-2", "@SUM(A1)", "Åsa, “hej”\nsecond line"])
def test_text_stays_text_in_the_evidence(text):
    player = make_player()
    author = make_staff("Compliance", first_name=text, last_name="")
    contacts.log_contact(actor=author, player=player, channel="phone", summary=text)

    (row,) = csv.DictReader(io.StringIO(evidence_for(player)["contacts.csv"], newline=""))

    assert row["by"] == row["summary"] == (f"'{text}" if text[0] in "=+-@" else text)


def test_the_evidence_keeps_to_its_days_and_is_on_the_record(funded, clock):
    set_limit(funded, "loss", "day", dollars(50))
    for day in ("2028-12-31T12:00Z", "2029-01-01T23:59Z", "2029-01-02T00:00Z"):
        clock.set(day)
        lose(funded, dollars(2))

    files = evidence_for(funded)

    assert files["rounds.csv"].count("2.00 on even") == 2
    assert {"money.csv", "limits.csv", "breaks.csv", "notices.csv", "reality-checks.csv"} < {*files}
    event = funded.audit_events.get()
    assert (event.action, event.target) == ("evidence_exported", "2027-01-01 to 2029-01-01")


def test_the_sites_totals_name_play_that_passed_a_limit_in_those_days(funded, clock, settings):
    set_limit(funded, "wager", "month", 100)
    spin(funded, {"red": 100})
    clock.wait(days=2)
    settings.WALLET_GUARDS = []
    round = spin(funded, {"red": 100})
    client = owner()

    def totals(day, page=""):
        return client.get(f"/admin/regulator/{page}?start={day}&end={day}").getvalue().decode()

    assert "No deposit or spin passed" in totals("2027-01-13")
    assert str(round.id) in totals("2027-01-15")
    assert str(round.id) in totals("2027-01-15", "totals.csv")


@pytest.mark.slow
def test_every_list_searches_and_runs_as_many_queries_for_more_rows(fill_desk):
    def queries():
        client, counts = owner(), {}
        for name in LISTS:
            path = address(name, None)
            for term in ("", "plain"):
                with on_its_site(name), CaptureQueriesContext(connection) as run:
                    assert client.get(path, {"q": term}).status_code == 200
                counts[name, term] = len(run)
        return counts

    fill_desk()
    few = queries()
    fill_desk()
    fill_desk()

    assert queries() == few


@pytest.mark.parametrize(
    "query",
    [
        "q=%00",
        "q=(%5B%5C",
        "p=99",
        "o=99.x",
        "password__startswith=a",
        "status=%00",
        "slug__regex=(",
    ],
)
@pytest.mark.slow
def test_a_broken_link_to_a_list_is_no_fault(query, settings):
    settings.CASHIER = "bank"
    client = owner()

    for name in LISTS:
        with on_its_site(name):
            assert client.get(f"{address(name, None)}?{query}").status_code in (200, 302, 400)


@pytest.mark.parametrize(
    "term", ["zoe bergstrom", "ZOË", "zb@example", "1990-03-04", "4 March 1990"]
)
def test_the_front_page_finds_a_player(term):
    make_player()
    player = make_player(
        first_name="Zoë",
        last_name="Bergström",
        email="zb@example.com",
        date_of_birth=date(1990, 3, 4),
    )

    assert owner().get("/admin/find/", {"q": term}).url == f"/admin/casino/player/{player.pk}/"


def test_the_front_page_warns_of_stopped_sweeps_a_failed_audit_and_no_second_person(clock):
    AuditRun.objects.create(started_at=clock.now, finished_at=clock.now, fault_count=1)

    text = text_of(owner().get("/admin/"))

    for warning in ("The sweeps have stopped", "failed.", "no second person in Compliance or Fin"):
        assert warning in text


def test_every_look_at_a_file_is_on_the_record(player):
    member = make_staff("Support")

    client_for(member).get(f"/admin/casino/player/{player.pk}/")

    assert AuditEvent.objects.values_list("actor", "action", "player").get() == (
        member.pk,
        "file_viewed",
        player.pk,
    )


@pytest.mark.slow
def test_the_timeline_pages_without_losing_anything(player, clock):
    for n in range(timeline.PAGE + 5):
        deposit(player, dollars(n + 1))
        contacts.add_note(actor=make_staff("Support"), player=player, text=f"Note {n}")
    seen, older = timeline.page_of(player, None)
    while older:
        entries, older = timeline.page_of(player, older)
        seen += entries

    assert len({entry.text for entry in seen}) == len(seen) == 2 * (timeline.PAGE + 5)
    assert owner().get(f"/admin/casino/player/{player.pk}/?before=0001-01-01").status_code == 400


def test_a_dispute_shows_the_limits_of_that_moment(funded, clock):
    set_limit(funded, "wager", "day", dollars(50))
    spin(funded, {"red": dollars(7)})
    round = spin(funded, {"red": dollars(3)})
    set_limit(funded, "wager", "day", dollars(20))

    text = text_of(owner().get(f"/admin/fairness/round/{round.pk}/"))

    assert "Rechecked just now, and sound" in text
    assert "Day: wager $50.00 – $7.00 $43.00" in text


def test_a_dispute_counts_a_deposit_that_was_pending_then(funded, settings):
    settings.CASHIER = "bank"
    set_limit(funded, "deposit", "day", dollars(2000))
    payment, round = deposit(funded, dollars(400)), spin(funded, {"red": 100})
    reject_deposit(payment)

    assert "$1,400.00 $600.00" in text_of(owner().get(f"/admin/fairness/round/{round.pk}/"))


def test_a_corrected_name_is_matched_again():
    exclude(make_player(first_name="Anna", last_name="Berg"))
    player = make_player()
    form = {
        "first_name": "Anna",
        "last_name": "Borg",
        "date_of_birth": "1985-06-15",
        "reason": "ID",
    }

    owner().post(f"/admin/casino/player/{player.pk}/correct/", form)

    assert refused(deposit, player, dollars(5)) == "under_review"
    assert player.audit_events.get().after["last_name"] == "Borg"


def test_the_operator_edits_help_links_on_the_record():
    client, path = client_for(make_staff("Operator")), "/admin/responsible_gaming/helplink/"
    form = {"name": "Local", "kind": "help", "position": 0, "reason": "New"}

    client.post(f"{path}add/", {**form, "url": "javascript:alert(1)"})
    client.post(f"{path}add/", {**form, "url": "example.org/help"})
    link = HelpLink.objects.get(name="Local")
    assert 'href="https://example.org/help"' in client.get("/responsible-gambling/").text
    client.post(f"{path}{link.pk}/remove/", {"reason": "Gone"})

    assert [*AuditEvent.objects.order_by("id").values_list("action", flat=True)] == [
        "help_link_added",
        "help_link_removed",
    ]


@pytest.mark.parametrize(("typed", "cents"), TYPED.items())
@pytest.mark.slow
@pytest.mark.once
def test_every_money_field_reads_amounts_as_people_type_them(player, settings, typed, cents):
    """Those of the wallet and of a table's settings are tried beside their own pages."""
    settings.CASHIER = "bank"
    client, file = owner(), f"/admin/casino/player/{player.pk}"
    arrived, wrong = deposit(player, cents or 100), deposit(player, 100)
    thresholds = {**Thresholds.objects.values().get(), "loss": typed, "young_loss": typed}

    client.post(f"/admin/wallet/payment/{arrived.pk}/confirm/", {"received": typed})
    client.post(f"/admin/wallet/payment/{wrong.pk}/reject/", {"sent_back": typed, "reason": "x"})
    client.post(f"{file}/adjust/", {"sign": 1, "amount": typed, "reason": "x"})
    client.post(f"{file}/cap/", {"kind": "loss", "period": "day", "cap": typed, "reason": "x"})
    edit = f"/admin/responsible_gaming/thresholds/{thresholds['id']}/edit/"
    client.post(edit, {**thresholds, "reason": "x"})
    client_for(player).post("/protection/limits/wager/", {"week": typed})

    read = [
        *player.transfers.values_list("amount", flat=True),
        *Proposal.objects.values_list("amount", flat=True),
        *(limit.in_force for limit in player.limits.all()),
        *{*Thresholds.objects.values_list("loss", "young_loss").get()} - {70_000, 30_000},
    ]
    assert read == ([cents] * 5 if cents else [])
    assert player.payments.filter(status="rejected").exists() == bool(cents)
