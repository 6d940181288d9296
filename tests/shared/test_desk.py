"""Shared tables on the desk: spins, disputes, tables and chains, and the reports."""

import html
import io
import re
import zipfile
from collections import Counter
from datetime import date
from urllib.parse import urlencode

import pytest
from django.urls import resolve, reverse

from backoffice.desk.pages import url_of
from backoffice.voids import void_round
from casino.models import AuditEvent
from fairness.models import Round, SeedChain, SharedSpin, Slip
from fairness.shared import chains, spins
from responsible_gaming.markers.sweep import look_at_active_players
from responsible_gaming.models import Marker, Thresholds
from roulette.models import Table
from roulette.refusals import TableClosed
from roulette.shared.due import play_due_slips
from roulette.shared.refusals import AwaitingClientSeed
from tests.support.clients import Api
from tests.support.pages import client_for, rows_of, text_of, words
from tests.support.players import balance, dollars, make_player, make_staff, withdraw
from tests.support.protection import set_limit
from tests.support.shared import close, next_spin, put, rig_table

pytestmark = pytest.mark.usefixtures("clock", "db")

SPINS, CHAINS = "/admin/fairness/sharedspin/", "/admin/fairness/seedchain/"
TABLES = "/admin/roulette/table/"
BLOCK = "The hash of Bitcoin block 1,000,000"


@pytest.fixture
def owner():
    return client_for(make_staff(is_superuser=True))


@pytest.fixture
def operator():
    return client_for(make_staff("Operator"))


@pytest.fixture
def company(clock):
    """The ball is for 17, and its time is up, but nobody has looked since."""
    winner, loser, leaver, doubter = company = [
        make_player(first_name=name, funds=dollars(100)) for name in ("Win", "Los", "Lea", "Dou")
    ]
    set_limit(loser, "loss", "day", dollars(40))
    rig_table(17)
    put(winner, {"red": dollars(1)})
    put(winner, {17: dollars(1)})
    put(loser, {"red": dollars(30)})
    put(leaver, {17: dollars(2)})
    withdraw(leaver, dollars(99))
    put(doubter, {"red": dollars(1)})
    put(doubter, {})
    clock.wait(seconds=21)
    return company


def first_spin():
    return SharedSpin.objects.get(table="salon", nonce=0)


def test_a_spin_shows_what_became_of_every_slip(company):
    support = client_for(make_staff("Support"))
    page = support.get(url_of(first_spin()))

    assert "Rechecked just now, and sound" in text_of(page)
    assert "staked $31.00 · returned $36.00" in text_of(page)
    assert [(row[2], row[5]) for row in rows_of(page, "Slips")] == [
        ("2", "Played, and returned $36.00"),
        ("1", "Played, and returned $0.00"),
        ("1", "Dropped Insufficient funds, by receipt no. 2. It would have paid $72.00."),
        ("2", "Taken back"),
    ]
    assert "A slip of $2.00 at Salon was dropped" in text_of(support.get(url_of(company[2])))


def test_a_spin_is_found_by_its_table_player_round_or_hash(company, owner):
    play_due_slips()
    spin, stranger = first_spin(), make_player()

    def found(**query):
        return list(owner.get(SPINS, query).context["cl"].result_list)

    for term in (company[2].email, spin.rounds.first().pk, spin.server_seed_hash.upper()):
        assert found(q=term) == [spin]
    assert found(only="dropped") == [spin]
    assert found(table="salon") == [spins.open_spin("salon"), spin]
    assert found(q=stranger.email) == found(table="\0") == []


def test_a_dispute_shows_the_slip_and_leads_to_its_spin(company, owner):
    play_due_slips()
    page = owner.get(url_of(company[0].rounds.get()))

    assert "Rechecked just now, and sound" in text_of(page)
    assert "Slip Version 2, put down on" in text_of(page)
    assert url_of(first_spin()) in page.text
    assert first_spin().server_seed in page.text


@pytest.mark.parametrize(
    ("model", "change", "problem"),
    [
        (SharedSpin, {"number": 18}, "Its number is not that of its spin"),
        (SeedChain, {"anchor": "0" * 64}, "does not lead to its chain's anchor"),
        (Slip, {"version": 9}, "It differs from its round or its receipt"),
    ],
)
def test_a_dispute_names_what_was_tampered_with(company, owner, model, change, problem):
    play_due_slips()
    round = company[0].rounds.get()
    row = {SharedSpin: round.spin, SeedChain: round.spin.chain, Slip: round.receipt.slip}[model]
    model.objects.filter(pk=row.pk).update(**change)

    for record in (round, round.spin):
        assert "fails its recheck" in (text := text_of(owner.get(url_of(record))))
        assert problem in text


def send(client, path, **fields):
    """Fill in the form that the page shows, leaving the rest as it is."""
    form = (context := client.get(path).context).get("form") or context["adminform"].form
    shown = {field.name: field.value() for field in form}
    data = {name: value for name, value in (shown | fields).items() if value not in (None, False)}
    return client.post(path, data)


def test_an_operator_adds_times_pauses_and_retires_a_shared_table(operator, funded, visitor, clock):
    limits = dict.fromkeys(("max_inside", "max_dozen", "max_even_money", "max_total"), "50")
    terms = {"name": "Terrace", "slug": "terrace", "chips": "1", "default_chip": "1", **limits}
    terms["min_stake"] = "1"
    for wrong in ({"betting_seconds": 4}, {"betting_seconds": 10, "zero_rule": "en_prison"}):
        assert send(operator, f"{TABLES}add/", **terms, **wrong).context["errors"]
    assert send(operator, f"{TABLES}add/", **terms, betting_seconds=10).status_code == 302
    page = url_of(Table.objects.get(slug="terrace"))

    assert "shared, or not, for good" in send(operator, page, betting_seconds="").text
    send(operator, page, betting_seconds=45)
    slip = put(funded, {"red": 100}, "terrace")
    assert (slip.spin.closes_at - clock.now).total_seconds() == pytest.approx(45, abs=0.1)

    send(operator, page, status="paused")
    with pytest.raises(TableClosed):
        put(funded, {"red": 200}, "terrace")
    send(operator, page, status="retired")
    close(clock, "terrace")
    play_due_slips()

    assert funded.rounds.get().staked == 100
    assert "terrace" not in visitor.get("shared-tables/").text


def test_staff_announce_a_client_seed_and_enter_it_once(operator, funded, visitor):
    replaced = chains.next_chain("salon").get()
    answer = send(operator, url_of(replaced, "announce"), announcement=BLOCK, at_once="on")
    chain = spins.open_spin("salon").chain

    assert answer["Location"] == url_of(chain)
    assert "takes no slip until" in text_of(operator.get(url_of(chain)))
    assert "To enter" in text_of(operator.get(CHAINS))
    assert "no longer" in send(operator, url_of(replaced, "announce"), announcement="Other").text
    with pytest.raises(AwaitingClientSeed):
        put(funded, {"red": 100})

    send(operator, url_of(chain, "enter"), client_seed=" 0000abc ")
    assert "not waiting" in send(operator, url_of(chain, "enter"), client_seed="other").text
    put(funded, {"red": 100})

    public = visitor.get("shared-tables/salon/").json()["chain"]
    told = public["announcement"], public["client_seed"], public["client_seed_by"]
    assert told == (BLOCK, "0000abc", "staff")
    logged = AuditEvent.objects.filter(target="salon").order_by("pk")
    assert [each.action for each in logged] == ["chain_announced", "client_seed_entered"]


def test_a_chain_is_not_ended_under_a_running_spin(operator, funded):
    slip = put(funded, {"red": 100})
    path = url_of(chains.next_chain("salon").get(), "announce")

    assert "A spin is under way" in send(operator, path, announcement=BLOCK, at_once="on").text
    assert spins.open_spin("salon") == slip.spin


def days(clock):
    return dict.fromkeys(("start", "end"), date.isoformat(clock.now.date()))


def evidence_of(player, client, clock):
    answer = send(client, url_of(player, "evidence"), reason="Asked for", **days(clock))
    with zipfile.ZipFile(io.BytesIO(answer.getvalue())) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ("limits", r"\$30\.00"),
        ("limits_csv", r"30\.00"),
        ("overview", r"\$31\.00"),
        ("reconciliation", r"Salon 2 \$31\.00 \$36\.00"),
        ("regulator", r"Rounds 2 "),
        ("totals_csv", r"Stakes,31\.00 Returns,36\.00"),
    ],
)
def test_a_report_first_plays_the_slips_that_are_due(company, owner, clock, page, shown):
    assert not Round.objects.exists()
    query = {"reconciliation": {"day": clock.now.date()}, "regulator": days(clock)}
    query["totals_csv"] = days(clock)

    answer = owner.get(reverse(f"admin:{page}"), query.get(page))

    assert re.search(shown, words(answer.getvalue().decode()))


def test_the_evidence_has_shared_rounds_and_dropped_slips(company, owner, clock):
    winners, leavers = (evidence_of(company[n], owner, clock) for n in (0, 2))

    assert ",salon,17,1.00,36.00," in winners["rounds.csv"]
    assert "salon" not in leavers["rounds.csv"]
    assert "your balance no longer covered them" in leavers["notices.csv"]


def test_a_loss_at_a_shared_table_raises_a_marker(clock):
    player = make_player(funds=dollars(1000))
    Thresholds.objects.update(loss=dollars(400))
    rig_table(17)
    put(player, {"red": dollars(500)})
    look_at_active_players()
    before = set(Marker.objects.values_list("kind", flat=True))
    clock.wait(seconds=21)

    play_due_slips()
    look_at_active_players()

    assert balance(player) == dollars(500)
    assert "$500.00" in Marker.objects.exclude(kind__in=before).get().figures


@pytest.mark.slow
def test_no_screen_or_download_shows_a_seed_before_its_close(company, owner, clock):
    close(clock)
    next_spin(clock)
    put(company[0], {"red": 100})
    send(owner, url_of(chains.next_chain("salon").get(), "announce"), announcement=BLOCK)
    live = SeedChain.objects.filter(ended_at=None)
    secrets = {chains.secret_of(chain, nonce) for chain in live for nonce in (0, 1, 2, 9999)}
    secrets = secrets - {first_spin().server_seed} | {chain.sealed_last_seed for chain in live}

    # Every link that the desk offers, from its front page on.
    waiting = ["/admin/", f"{reverse('admin:regulator')}?{urlencode(days(clock))}"]
    seen, everything = set(), list(evidence_of(company[0], owner, clock).values())
    visits = Counter()
    while waiting:
        route = resolve((path := waiting.pop()).partition("?")[0]).url_name
        is_shared = "sharedspin" in route or "seedchain" in route
        if path in seen or visits[route] >= (12 if is_shared else 3):
            continue
        seen.add(path)
        visits[route] += 1
        everything.append(text := owner.get(path).getvalue().decode(errors="replace"))
        waiting += map(html.unescape, re.findall(r'href="(/admin/[^"#]*)', text))
    everything = "".join(everything)

    assert {url_of(spins.open_spin("salon")), *map(url_of, live)} <= seen
    assert visits.keys() >= {"fairness_round_change", "casino_auditevent_change", "totals_csv"}
    assert first_spin().server_seed in everything
    assert [secret for secret in secrets if secret in everything] == []


def test_the_player_sees_a_void_in_their_latest_round(company):
    seat = Api(company[0]).get
    before = seat("shared-tables/salon/slip/").json()["round"]
    assert before == seat(f"rounds/{before['id']}/").json()

    void_round(company[0].rounds.get())

    assert before != seat("shared-tables/salon/slip/").json()["round"]
    assert (
        seat("shared-tables/salon/slip/").json()["round"] == seat(f"rounds/{before['id']}/").json()
    )
