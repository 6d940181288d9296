"""`EMAIL_URL`, against mail servers that take nothing without TLS."""

import pytest

from tests.support.mail import MailServer, tls_for_loopback
from tests.support.sites import succeed

SEND = """
from django.conf import settings
from django.core.mail import get_connection, send_mail

server = get_connection(settings.OUTBOX_BACKEND)
send_mail("Hello", "Private words", None, ["pat@example.com"], connection=server)
"""


@pytest.mark.once
@pytest.mark.parametrize("address", ["smtps://127.0.0.1:{}", "smtp://127.0.0.1:{}?tls=true"])
def test_mail_arrives_by_the_kind_of_tls_that_the_address_means(
    transactional_db, tmp_path, address
):
    context, certificate = tls_for_loopback(tmp_path)
    at_once, starttls = {"ssl_context": context}, {"tls_context": context, "require_starttls": True}

    with MailServer(**at_once if address.startswith("smtps") else starttls) as server:
        url = address.format(server.port)
        succeed("shell", "--command", SEND, EMAIL_URL=url, SSL_CERT_FILE=certificate)

    assert "Private words" in server.received.pop()
