from datetime import timedelta

import pytest
import time_machine
from django.core.mail import send_mail
from django.utils import timezone

from casino.models import OutboundEmail
from casino.tasks import deliver_email
from tests.support.clients import at_once
from tests.support.processes import free_port

FILES = "django.core.mail.backends.filebased.EmailBackend"


@pytest.fixture
def delivered(settings, tmp_path):
    settings.EMAIL_FILE_PATH = tmp_path
    return lambda: "".join(file.read_text() for file in tmp_path.iterdir())


def test_an_email_waits_encrypted_and_is_erased_once_sent(db, delivered):
    send_mail("Two\nlines", "a secret link", None, ["pat@example.com"])
    assert "secret" not in str(OutboundEmail.objects.values().get()) + delivered()

    deliver_email()

    assert "Subject: Two lines" in delivered()
    assert "a secret link" in delivered()
    assert OutboundEmail.objects.get().sealed_body == ""


def test_an_email_outlives_a_mail_server_that_is_away(db, delivered, settings):
    settings.OUTBOX_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    send_mail("Hello", "owed", None, ["pat@example.com"])
    deliver_email()

    settings.OUTBOX_BACKEND = FILES
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        deliver_email()

    assert delivered().count("owed") == 1
    assert OutboundEmail.objects.get().attempts == 2


def test_workers_that_sweep_together_send_each_email_once(transactional_db, delivered):
    for _ in range(10):
        send_mail("Hello", "only once", None, ["pat@example.com"])

    at_once([deliver_email] * 4)

    assert delivered().count("only once") == 10
