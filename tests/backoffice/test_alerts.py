import re
from dataclasses import replace
from datetime import timedelta
from unittest import mock

import pytest
from django.contrib.auth.models import Group
from django.db.models import F
from django.utils import timezone

from backoffice import alerts, checks, proposals, tasks
from backoffice.conversations.handling import treat_as_complaint
from backoffice.models import AuditRun
from casino import append_only, outbox
from casino.lock import locked
from casino.models import OutboundEmail, SweepState
from casino.refusals import Forbidden
from responsible_gaming import cases
from responsible_gaming.models import Case, Marker
from tests.support.oversight import record_check, review
from tests.support.pages import client_for, text_of
from tests.support.payouts import fund, hold
from tests.support.players import make_player, make_staff, withdraw
from wallet.models import PayoutBatch, PayoutHold

pytestmark = pytest.mark.usefixtures("clock", "db")


def subscribed(*roles, topics=None, digest=False, **fields):
    member = make_staff(*roles, **fields)
    everything = [topic.code for topic in alerts.topics_for(member)]
    alerts.choose(actor=member, topics=everything if topics is None else topics, digest=digest)
    return member


def new_mail(member):
    """Bodies by subject, of what two runs of the sweeps write to the member."""
    for _ in range(2):
        tasks.alert_staff()
        tasks.watch_the_books()
    assert not SweepState.objects.filter(failures__gt=0).exists()
    theirs = [each for each in OutboundEmail.objects.all() if each.recipients == [member.email]]
    mail = {each.subject.partition("] ")[2]: outbox.body_of(each) for each in theirs}
    assert len(mail) == len(theirs)
    OutboundEmail.objects.filter(pk__in=[each.pk for each in theirs]).delete()
    return mail


def open_case(player, severity):
    return Case.objects.create(player=player, severity=severity, opened_at=timezone.now())


@pytest.fixture
def trouble(clock, funded):
    """One matter of each topic."""
    open_case(funded, 2)
    clock.wait(hours=25)
    proposals.propose_adjustment(
        actor=make_staff("Finance"), player=funded, amount=123, reason=funded.last_name
    )
    AuditRun.objects.create(
        started_at=clock.now, finished_at=clock.now, fault_count=1, faults=[funded.email]
    )
    with append_only.lifted():
        funded.payments.update(amount=F("amount") + 1)


@pytest.mark.slow
def test_each_matter_comes_once_with_a_link_and_no_details(trouble, funded, settings):
    owner = subscribed(is_superuser=True)

    mail = new_mail(owner)

    assert mail.keys() == {topic.title for topic in alerts.TOPICS}
    for body in mail.values():
        assert not any(each in body for each in (funded.email, funded.last_name, "1.23"))
        matter, choices = re.findall(f"{re.escape(settings.SITE_URL)}(.*)", body)
        assert (client_for(owner).get(matter).status_code, choices) == (200, "/admin/alerts/")
    assert new_mail(owner) == {}


def test_a_topic_that_fails_silences_no_other(trouble):
    subscribed(is_superuser=True)
    audit, _, *others = alerts.TOPICS
    broken = replace(audit, matters=lambda member, now: 1 / 0)
    before = OutboundEmail.objects.count()

    with mock.patch("backoffice.alerts.topics.TOPICS", [broken, *others]):
        alerts.send_alerts([broken, *others])

    assert OutboundEmail.objects.count() == before + len(others)


@pytest.mark.slow
def test_alerts_follow_roles_and_choices(trouble):
    finance, operator = subscribed("Finance"), subscribed("Operator")
    choosy = subscribed("Compliance", topics=["overdue"])
    moved, gone, silent = subscribed("Compliance"), subscribed("Finance"), make_staff("Finance")
    moved.groups.clear()
    gone.is_active = False
    gone.save()

    assert new_mail(finance).keys() == {
        "A failed audit",
        "Books that do not balance",
        "A proposal that waits for you",
    }
    assert new_mail(operator).keys() == {"A failed audit"}
    assert new_mail(choosy).keys() == {"Work that is overdue"}
    assert new_mail(moved) == new_mail(gone) == new_mail(silent) == {}
    with pytest.raises(Forbidden):
        alerts.choose(actor=finance, topics=["grave_case"], digest=False)


def test_nobody_is_told_of_their_own_proposal_or_a_case_until_it_is_grave(player):
    owner, case = subscribed(is_superuser=True), open_case(player, 1)
    proposals.propose_adjustment(actor=owner, player=player, amount=1, reason="x")
    assert new_mail(owner) == {}

    Case.objects.update(severity=2)

    assert f"Case {case.pk} is grave" in new_mail(owner)["A grave case"]


OVERDUE = "Work that is overdue"


def overdue_in(mail):
    return re.findall("Overdue: (.*)", mail.get(OVERDUE, ""))


def turn_grave(player):
    with locked(player) as now:
        cases.raise_markers(player, {Marker.Kind.CHASING: "Three deposits"}, now)


def ask(player, kind="question"):
    now = timezone.now()
    due_at = now + timedelta(days=3)
    return player.conversations.create(kind=kind, opened_at=now, last_message_at=now, due_at=due_at)


def test_each_kind_of_work_is_told_once_by_the_first_run_after_it_falls_due(clock, settings):
    clock.set(timezone.localtime().replace(hour=10))
    settings.DUE_DAYS = {**settings.DUE_DAYS, "case": 3, "grave_case": 1}
    never, expiring, voided = make_player(), make_player(), make_player()
    settings.CASHIER = "bank"
    hold(withdraw(fund(never, 100), 100))
    PayoutHold.objects.update(due_at=clock.now + timedelta(days=1))
    record_check(expiring, valid_until=timezone.localdate() + timedelta(days=1))
    record_check(voided)
    with locked(voided):
        checks.void_identity_check(actor=make_staff(), player=voided)
    review(never, "deposit", "day", next_on=timezone.localdate() + timedelta(days=1))
    open_case(never, 1)
    open_case(expiring, 1)
    ask(never)
    ask(never, "complaint")
    settings.IDENTITY_CHECK_REQUIRED = True
    member = subscribed(is_superuser=True, topics=["overdue"])
    told = []
    for run in range(5):
        told.append(sorted(overdue_in(new_mail(member))))
        if run == 1:
            turn_grave(expiring)
        clock.wait(hours=20)

    assert told == [
        [],
        [],
        ["Check", "Held payout", "Review"],
        ["Case"],
        ["Case", "Check", "Check", "Complaint", "Message"],
    ]


def test_an_old_case_that_turns_grave_is_told(clock, player):
    case = open_case(player, 1)
    clock.wait(days=2)
    member = subscribed("Compliance", topics=["grave_case"])
    assert new_mail(member) == {}

    turn_grave(player)

    assert f"Case {case.pk} is grave" in new_mail(member)["A grave case"]


def test_old_work_is_told_when_a_role_a_setting_or_a_decision_brings_it(clock, player, settings):
    question = ask(player)
    open_case(player, 1)
    clock.wait(days=100)
    member = subscribed("Support", topics=["overdue"])
    assert overdue_in(new_mail(member)) == ["Message"]

    member.groups.add(Group.objects.get(name="Compliance"))
    assert overdue_in(new_mail(member)) == ["Case"]
    settings.IDENTITY_CHECK_REQUIRED = True
    assert overdue_in(new_mail(member)) == ["Check"]
    treat_as_complaint(actor=make_staff("Compliance"), conversation=question, reason="It is one")
    assert overdue_in(new_mail(member)) == ["Complaint"]


def test_work_that_is_overdue_again_is_told_again(clock, player):
    question = ask(player)
    clock.wait(days=4)
    member = subscribed("Support", topics=["overdue"])
    assert overdue_in(new_mail(member)) == ["Message"]

    question.due_at = clock.now + timedelta(hours=1)  # it was answered, and the player wrote back
    question.save()
    clock.wait(hours=2)

    assert overdue_in(new_mail(member)) == ["Message"]


def test_a_batch_of_payouts_is_told_to_the_second_person():
    maker, second = subscribed("Finance"), subscribed("Finance")
    batch = PayoutBatch.objects.create(made_by=maker, made_at=timezone.now())

    assert f"/payoutbatch/{batch.pk}/" in new_mail(second)["A proposal that waits for you"]
    assert new_mail(maker) == {}


def test_an_audit_that_never_ends_is_told(clock):
    operator = subscribed("Operator")
    AuditRun.objects.create(started_at=clock.now)
    assert new_mail(operator) == {}
    clock.wait(hours=7)

    assert "did not finish" in new_mail(operator)["A failed audit"]


def test_the_digest_has_the_rest_once_a_day(clock):
    clock.set(timezone.localtime().replace(hour=8))
    member = subscribed("Compliance", topics=["overdue"], digest=True)
    assert new_mail(member) == {}
    grave, _ = open_case(make_player(), 2), open_case(make_player(), 1)
    clock.wait(hours=22)
    assert new_mail(member) == {}

    clock.wait(hours=3)
    mail = new_mail(member)

    digest = mail.pop(f"Your digest of {timezone.localdate()}")
    assert f"Case {grave.pk} is grave" in digest
    assert "Case: 2" in digest
    assert "Overdue" not in digest
    assert mail.keys() == {"Work that is overdue"}
    assert new_mail(member) == {}


def test_staff_choose_on_their_own_page():
    member = make_staff("Finance")
    client = client_for(member)
    assert "A grave case" not in text_of(client.get("/admin/alerts/"))

    assert client.post("/admin/alerts/", {"topics": ["grave_case"]}).status_code == 200
    client.post("/admin/alerts/", {"topics": ["books", "audit"], "digest": "on"})

    choice = alerts.choice_of(member)
    assert (choice.topics, choice.digest) == (["audit", "books"], True)
