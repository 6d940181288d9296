"""Erasure leaves the name and address nowhere, and the books as they were."""

import re
import zipfile
from datetime import date

import pytest
from allauth.core.context import request_context
from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import connection, models
from django.test import Client
from django.utils import timezone

from backoffice import contacts, conversations, interventions, proposals
from backoffice.audit import run_audit
from backoffice.backup.take import back_up
from backoffice.erasure import blockers_of
from backoffice.models import AuditRun, Note, Proposal
from backoffice.refusals import CannotDo, NeedsSecondPerson
from casino import environment, outbox
from casino.accounts.addresses import change_address
from casino.models import AppendOnly, AuditEvent, Mention, OutboundEmail
from casino.privacy.mentions import MentioningJSON, MentioningText
from casino.refusals import Forbidden
from responsible_gaming import breaks
from responsible_gaming.closing import close_account
from responsible_gaming.conversations import begin
from responsible_gaming.markers.sweep import look_at
from responsible_gaming.models import SiteCap
from roulette.models import Favourite
from tests.support.oversight import record_check
from tests.support.pages import Form, client_for, text_of
from tests.support.players import (
    PASSWORD,
    balance,
    deposit,
    dollars,
    make_player,
    make_staff,
    spin,
    withdraw,
)
from tests.support.protection import exclude, set_limit, time_out

pytestmark = pytest.mark.usefixtures("clock", "db")

FIVE_YEARS = 5 * 365 + 1
DETAILS = re.compile(r"ottoline|quilliam|vantreight|\.?oq(first|typo|last)|1971-03-04", re.I)


@pytest.fixture
def officers():
    return make_staff("Compliance"), make_staff("Compliance")


def leave(player):
    if left := balance(player):
        withdraw(player, left)
    close_account(player=player)
    return player


def erase(player, officers, reason="Asked by letter", note=""):
    proposal = proposals.propose_erasure(actor=officers[0], player=player, reason=reason)
    proposals.approve(actor=officers[1], proposal=proposal, note=note)
    player.refresh_from_db()


def tables_with_details():
    """Sessions are searched as they are once decoded, since they are stored compressed."""
    found = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            if DETAILS.search(str(cursor.fetchall())):
                found.add(table)
    if DETAILS.search(str([each.get_decoded() for each in Session.objects.all()])):
        found.add("django_session")
    return found


def members_with_details(path):
    back_up(path)
    with zipfile.ZipFile(path) as backup:
        return [name for name in backup.namelist() if DETAILS.search(backup.read(name).decode())]


def deal_with_staff(player, officer, said):
    """Messages, a check, a review, a search in the register, and a message that was never sent."""
    desk, on_file = client_for(officer), {"actor": officer, "player": player}
    complaint = begin(player=player, kind="complaint", text=said)
    conversations.answer(actor=officer, conversation=complaint, text=said)
    conversations.decide(actor=officer, conversation=complaint, outcome="upheld", text=said)
    Client().post("/contact/", {"account": player.public_id, "text": "I am Ottoline"})
    record_check(**on_file, seen=said)
    path = f"/admin/limits/{player.pk}/loss/day/?q=Ottoline+Vantreight"
    sent = Form(desk.get(path)).values | {"decision": "contact", "note": said}
    assert "Vantreight" in desk.post(path, sent).url
    assert (
        player.email in desk.get("/admin/limits/export/", {"q": player.email}).getvalue().decode()
    )


def live_a_life(clock, officers, rf):
    """A player whose details get into every place that can hold them."""
    one, two = officers
    player = make_player(
        first_name="Ottoline",
        last_name="Quilliam",
        email="o.oqfirst+casino@example.com",
        date_of_birth=date(1971, 3, 4),
        verified=False,
    )
    Client().post("/accounts/login/", {"login": player.email, "password": PASSWORD})
    Client().post("/accounts/password/reset/", {"email": player.email})
    with request_context(rf.get("/")):
        change_address(account=player, email="oqlast@example.com").set_verified()
        change_address(account=player, email="oqtypo@example.com").send_confirmation()
    deposit(player, dollars(100))
    spin(player, {"red": 100})
    Favourite.objects.create(player=player, name="Ottoline’s", stakes={"red": 100})
    for amount in (50, 60, 70):
        set_limit(player, "loss", "day", dollars(amount))
    look_at(player)
    said = "OTTOLINE Quilliam (oqlast@example.com, born 1971-03-04) rang."
    on_file = {"actor": one, "player": player}
    interventions.close_case(actor=one, case=player.cases.get(), outcome="contacted", note=said)
    interventions.correct_identity(
        **on_file,
        first_name="Ottoline",
        last_name="Vantreight",
        date_of_birth=player.date_of_birth,
        reason="Mrs Quilliam is now Mrs Vantreight",
    )
    contacts.add_note(**on_file, text=said)
    contacts.log_contact(**on_file, channel="phone", summary=said)
    interventions.set_cap(**on_file, kind="loss", period="week", cap=100, reason=said)
    client_for(one).post(
        f"/admin/casino/player/{player.pk}/suspend/", {"reason": said, "form_key": "a-key"}
    )
    lifting = interventions.propose_end_of_suspension(**on_file, reason=said)
    proposals.approve(actor=two, proposal=lifting, note=said)
    deal_with_staff(player, one, said)
    AuditRun.objects.create(
        started_at=timezone.now(), fault_count=1, faults=[f"The clock of {player.email}: ahead."]
    )
    leave(player)
    clock.wait(days=1)
    lookalike = make_player(first_name="Otto", last_name="Lind", email="ooq.first@example.com")
    clearing = interventions.propose_clearing(actor=one, match=lookalike.matches.get(), reason=said)
    proposals.approve(actor=two, proposal=clearing, note=said)
    lookalike.email = "otto@example.com"
    lookalike.save()
    lookalike.emailaddress_set.update(email=lookalike.email)
    lookalike.mailboxes.update(address=lookalike.email)
    return player


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_no_table_and_no_backup_has_the_details_and_the_audit_passes(
    clock, officers, rf, settings, tmp_path
):
    settings.EMAIL_FILE_PATH = mail = tmp_path / "mail"
    player = live_a_life(clock, officers, rf)
    time_out(bystander := make_player())
    outbox.deliver()
    cap = {"group": "under_age", "under_age": 99, "kind": "loss", "period": "day", "amount": 10**6}
    SiteCap.objects.create(**cap, at=player.date_joined, actor=officers[0], reason="All")
    clock.wait(days=FIVE_YEARS + 1)
    append_only = {
        each._meta.db_table for each in apps.get_models() if issubclass(each, AppendOnly)
    }
    before, receipts = tables_with_details(), list(player.receipts.values())
    assert before >= {"django_session", "casino_outboundemail", "backoffice_sentform"}
    assert before.isdisjoint(append_only)
    assert members_with_details(tmp_path / "before.backup")

    erase(player, officers, "Ottoline asked by letter", "Signed O. Vantreight")

    assert tables_with_details() == set()
    assert members_with_details(tmp_path / "after.backup") == []
    files = "".join(each.read_text() for each in mail.iterdir())
    assert (bystander.email in files, DETAILS.search(files)) == (True, None)
    assert run_audit().faults == []
    assert list(player.receipts.values()) == receipts
    assert not player.has_usable_password()
    page = text_of(client_for(officers[0]).get(f"/admin/casino/player/{player.pk}/"))
    assert "Personal details erased on" in page
    assert "[erased] ([erased], born [erased]) rang." in page
    assert not DETAILS.search(page)


@pytest.mark.django_db(transaction=True)
@pytest.mark.once
def test_mail_files_that_cannot_be_read_are_logged_and_the_rest_are_erased(
    clock, officers, settings, tmp_path, caplog
):
    settings.EMAIL_FILE_PATH = tmp_path
    player, unreadable = leave(make_player()), {"unreadable.log", "another.log"}
    for name in unreadable:
        (tmp_path / name).mkdir()
    for n in range(10):
        (tmp_path / f"{n}.log").write_text(f"To: {player.email}\n\nHello.\n")
    clock.wait(days=FIVE_YEARS + 1)

    erase(player, officers)

    assert not player.has_usable_password()
    assert {path.name for path in tmp_path.iterdir()} == unreadable
    assert all(name in caplog.text for name in unreadable)


def test_typed_text_reads_back_as_it_was_typed(officers):
    player, other = make_player(first_name="Zoë", last_name="O'Neil (Jr.)"), make_player()
    text = "ZOË, or zoë o'neil (jr.), is not Zoëlla. [[mention 1 0000000000000000"
    contacts.add_note(actor=officers[0], player=player, text=text)
    forged = f"[[mention {Mention.objects.first().pk} 0000000000000000]]"
    contacts.add_note(actor=officers[0], player=other, text=forged)

    assert player.notes.get().text == text
    assert list(player.audit_events.values_list("reason", flat=True)) == [text]
    assert other.notes.get().text == "[erased]"
    assert not Note.objects.filter(text__contains="ZOË").exists()


def test_a_namesake_keeps_their_own_name_and_mail(clock, officers):
    born = {"first_name": "Ada", "last_name": "Byron"}
    gone = leave(make_player(**born, email="ada.byron@example.com"))
    namesake = make_player(**born, email="adabyron@example.com")
    clearing = interventions.propose_clearing(
        actor=officers[0], match=namesake.matches.get(), reason="Another Ada Byron"
    )
    proposals.approve(actor=officers[1], proposal=clearing)
    for player in (gone, namesake):
        contacts.add_note(actor=officers[0], player=player, text="Ada Byron rang")
    time_out(namesake)
    clock.wait(days=FIVE_YEARS + 1)

    erase(gone, officers)

    assert (gone.notes.get().text, namesake.notes.get().text) == ("[erased] rang", "Ada Byron rang")
    assert namesake.proposals.get().reason == "Another Ada Byron"
    assert {each.recipients[0] for each in OutboundEmail.objects.all()} == {namesake.email}


def test_it_takes_two_in_compliance_and_waits_five_years(clock, officers, player):
    def propose(actor=officers[0]):
        return proposals.propose_erasure(actor=actor, player=player, reason="Asked")

    with pytest.raises(CannotDo, match="not closed"):
        propose()
    leave(player)
    clock.wait(days=FIVE_YEARS - 1)
    with pytest.raises(CannotDo, match="retention period lasts until"):
        propose()
    clock.wait(days=2)
    with pytest.raises(Forbidden):
        propose(make_staff("Support"))
    proposal = propose()
    with pytest.raises(NeedsSecondPerson):
        proposals.approve(actor=officers[0], proposal=proposal)
    with pytest.raises(Forbidden):
        proposals.approve(actor=make_staff("Finance"), proposal=proposal)
    proposals.approve(actor=officers[1], proposal=proposal)

    logged = AuditEvent.objects.filter(player=player).order_by("pk")
    assert [each.action for each in logged] == ["erasure_proposed", "erasure_approved"]
    with pytest.raises(CannotDo, match="erased already"):
        propose()
    with pytest.raises(CannotDo, match="have been erased"):
        proposals.propose_adjustment(
            actor=make_staff("Finance"), player=player, amount=100, reason="Goodwill"
        )


@pytest.mark.once
def test_only_a_play_money_site_may_keep_details_for_no_time(monkeypatch):
    monkeypatch.setenv(name := "FAIRWHEEL_RETENTION_YEARS", "0")

    assert environment.retention(name, is_play_money=True) == 0
    with pytest.raises(environment.WrongSetting, match=f"^{name}: give 1 to 100 years"):
        environment.retention(name, is_play_money=False)


def test_each_blocker_is_named(clock, officers, settings):
    settings.RETENTION_YEARS = 0
    free, excluded, unpaid, owed, resembled = (make_player(funds=100) for _ in range(5))
    exclude(excluded, None)
    for player in (free, excluded, owed, resembled):
        leave(player)
    proposals.propose_adjustment(actor=make_staff("Finance"), player=owed, amount=5, reason="Ours")
    make_player(last_name=resembled.last_name)
    settings.CASHIER = "bank"
    leave(unpaid)
    clock.wait(seconds=1)

    assert blockers_of(free, clock.now) == []
    clock.wait(days=400)
    assert [blockers_of(each, clock.now) for each in (excluded, unpaid, owed, resembled)] == [
        ["An exclusion, time-out or suspension stands."],
        ["Money is owed: a payment is pending."],
        ["Another proposal about this account is open."],
        ["Another account is held until staff have compared it with this one."],
    ]


def test_retention_runs_from_the_end_of_a_term_that_a_closed_account_cannot_return_from(
    clock, officers
):
    fixed, endless = make_player(), make_player()
    exclude(fixed, 6)
    exclude(endless, None)
    for player in (fixed, endless):
        leave(player)
    clock.wait(seconds=1)
    stands = "An exclusion, time-out or suspension stands."
    assert stands in blockers_of(fixed, clock.now)

    clock.wait(days=FIVE_YEARS + 175)
    with pytest.raises(CannotDo, match=r"^The retention period lasts until [^.]*\.$"):
        erase(fixed, officers)
    clock.wait(days=15)
    erase(fixed, officers)

    assert fixed.erased_at
    assert blockers_of(endless, clock.now) == [stands]
    assert run_audit().faults == []


def test_a_blocker_that_comes_after_the_proposal_stops_its_approval(officers, player, settings):
    settings.RETENTION_YEARS = 0
    proposal = proposals.propose_erasure(actor=officers[0], player=leave(player), reason="Asked")
    breaks.self_exclude(player=player, months=6, actor=officers[0], reason="Asked by phone")

    with pytest.raises(CannotDo, match="exclusion"):
        proposals.approve(actor=officers[1], proposal=proposal)

    player.refresh_from_db()
    assert (player.erased_at, player.first_name) == (None, "Pat")
    assert Proposal.objects.get().is_open


@pytest.mark.once
def test_no_append_only_text_can_hold_a_name_unless_it_is_listed_here():
    """Make new typed text a `MentioningText`, or list it here and in docs/erasure.md."""
    plain = {
        f"{model.__name__}.{field.name}"
        for model in apps.get_models()
        for field in model._meta.fields
        if issubclass(model, AppendOnly)
        and isinstance(field, models.TextField | models.JSONField)
        and not isinstance(field, MentioningText | MentioningJSON)
    }

    assert plain == {
        # Written by the site, of figures alone.
        "Attempt.message",
        "BankLine.references",
        "Finding.figures",
        "Round.bets",
        "Round.prisoners",
        # Signed. It has the client seed, which the player chose.
        "Receipt.payload",
        # About no one player.
        "BankStatement.sealed_account",
        "LegalText.texts",
        "SiteCap.reason",
    }
