"""What becomes of e-mail that a real mail server does not take, and what the desk says of it."""

import pytest
from django.core.mail import send_mail

from casino.models import OutboundEmail, SweepState
from casino.outbox import oldest_waiting_age
from casino.tasks import deliver_email
from tests.support.mail import MailServer, silent_mail_server, use
from tests.support.pages import client_for, text_of
from tests.support.players import make_staff

pytestmark = pytest.mark.usefixtures("clock", "db")

LINK = "https://casino.example/accounts/password/reset/key/1-secret/"


@pytest.fixture
def mail_server(settings):
    with MailServer() as server:
        use(settings, server.port)
        yield server


def owe(to="pat@example.com"):
    send_mail("Your password", f"Private words {LINK}", None, [to])
    return OutboundEmail.objects.latest("id")


def tried(email):
    deliver_email()
    email.refresh_from_db()
    return email


def test_a_refusal_of_the_mailbox_is_final(mail_server):
    for words in [
        "550 5.1.1 <pat@example.com>: Recipient address rejected: User unknown in relay recipient table",  # noqa: E501
        "550 5.1.1 <spam.sender@example.com> is not here",
        "550 5.2.1 The email account that you tried to reach is disabled",
        "553 5.1.3 Bad recipient address syntax",
        "550 5.5.0 Requested action not taken: mailbox unavailable",
        "550 No such user here",
        "550 Unrouteable address",
    ]:
        mail_server.refusals = {"RCPT": words}
        email = tried(owe())

        assert (email.due_at, email.sent_at, email.sealed_body) == (None, None, ""), words
        assert email.answer == words


def test_any_other_refusal_is_tried_again_after_15_seconds(mail_server, clock):
    for step, words in [
        ("RCPT", "550 Relaying denied"),
        ("RCPT", "554 5.7.1 <pat@example.com>: Relay access denied"),
        ("RCPT", "550 5.1.0 <no-reply@casino.example>: Sender address rejected: User unknown"),
        ("RCPT", "554 Service unavailable; client 10.5.1.1 is on a list"),
        ("RCPT", "530 5.7.0 Authentication required"),
        ("RCPT", "552 5.2.2 Mailbox full"),
        ("RCPT", "450 4.1.1 User unknown for now"),
        ("MAIL", "550 5.1.1 No such user"),
        ("DATA", "554 Transaction failed"),
    ]:
        mail_server.refusals = {step: words}
        email = tried(owe())
        assert email.answer == words

        mail_server.refusals = {}
        clock.wait(seconds=14)
        assert not tried(email).sent_at
        clock.wait(seconds=1)
        assert tried(email).sent_at, words
        assert "Private words" in mail_server.received.pop()


def test_after_five_days_it_has_failed_and_its_body_is_erased(mail_server, clock):
    mail_server.refusals = {"DATA": "554 Transaction failed"}
    email = tried(owe())
    clock.wait(days=5, minutes=-1)
    assert tried(email).sealed_body
    assert oldest_waiting_age() == 5 * 86_400 - 60

    clock.wait(minutes=10)

    assert (tried(email).due_at, email.sealed_body, email.attempts) == (None, "", 3)
    assert oldest_waiting_age() == 0
    assert SweepState.objects.get(name="deliver_email").failures == 3


def test_mail_that_was_accepted_is_sent_whatever_the_goodbye(mail_server):
    mail_server.refusals = {"QUIT": "421 Going down"}

    assert tried(owe()).sent_at


def test_an_email_that_cannot_be_read_holds_up_no_other(mail_server):
    damaged, whole = owe(), owe()
    OutboundEmail.objects.filter(pk=damaged.pk).update(sealed_body="damaged")

    assert tried(whole).sent_at
    assert (tried(damaged).attempts, damaged.sent_at, bool(damaged.answer)) == (1, None, True)


def test_a_silent_server_is_waited_for_once_in_a_run(settings):
    settings.EMAIL_TIMEOUT = 0.2
    for _ in range(20):
        owe()
    with silent_mail_server() as (port, accepted):
        use(settings, port)
        deliver_email()

    assert len(accepted) <= 1
    assert OutboundEmail.objects.filter(answer__contains="timed out", attempts=1).count() == 20


def test_the_desk_lists_unsent_mail_with_the_servers_words_and_no_body(mail_server, clock):
    tried(owe("sent@example.com"))
    mail_server.refusals = {"RCPT": "550 5.1.1 <gone@example.com>: no such\0user"}
    tried(owe("gone@example.com"))
    mail_server.refusals = {"DATA": f"554 <b>Bad</b> link {LINK}"}
    tried(owe("pat@example.com"))
    clock.wait(minutes=7)

    def page(role, path="casino/outboundemail/", **query):
        return text_of(client_for(make_staff(role)).get(f"/admin/{path}", query))

    listed = page("Auditor")
    assert "Failed gone@example.com Your password 1 550 5.1.1 <gone@example.com>: no such" in listed
    assert "Waiting pat@example.com Your password 1 554 <b>Bad</b> link" in listed
    assert not [word for word in ("sent@", "Private", "secret") if word in listed]
    assert "pat@" not in page("Auditor", status="failed")
    assert "550 5.1.1 <…@example.com>" in page("Operator")
    assert "gone@" not in page("Operator")
    assert "550" not in page("Operator", q="gone@")
    front = page("Support", "")
    assert "An e-mail has waited for 7 minutes" in front
    assert "In the last 24 hours, 1 failed for good" in front
