"""Real workers, while one part of their work is in trouble."""

from contextlib import ExitStack

import pytest
from django.core.mail import send_mail

from tests.support.mail import silent_mail_server
from tests.support.players import spin
from tests.support.processes import wait_for
from tests.support.protection import make_check_due_in
from tests.support.server import Command

pytestmark = pytest.mark.once


def test_a_silent_mail_server_and_broken_messages_stop_no_reminder(
    transactional_db, funded, settings
):
    spin(funded, {"red": 100})
    for _ in range(100):
        send_mail("Hello", "owed", None, ["pat@example.com"])

    # The mail server goes first, so that the worker need not be killed.
    with ExitStack() as running, silent_mail_server() as (port, accepted):
        jobs = running.enter_context(Command("jobs", EMAIL_URL=f"smtp://127.0.0.1:{port}"))
        wait_for(lambda: accepted)
        worker = jobs.children("worker")
        for number, content in enumerate(["", '{"body": "eyJ']):
            (settings.BROKER_DIR / "queue" / f"0_{number}.celery.msg").write_text(content)
        make_check_due_in(funded, 0)

        wait_for(funded.notices.filter(kind="reality_check").exists)
        assert jobs.children("worker") == worker
        assert jobs.output.count("cannot be read") == 2
