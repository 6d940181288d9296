"""Sending one e-mail at once, to hear the mail server's answer; and whether it ever took one."""

import smtplib
from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.utils.encoding import force_str

from casino import brand
from casino.mail.answers import MOST_CHARACTERS, answer_in
from casino.models import Site


@dataclass(frozen=True)
class Trial:
    is_accepted: bool
    words: str


class _Listening(smtp.EmailBackend):
    """smtplib drops the server's answer to a message that it accepts. This keeps it."""

    heard = ""

    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        backend = self

        class Connection(smtplib.SMTP_SSL if self.use_ssl else smtplib.SMTP):  # type: ignore[misc]
            def data(self, msg: bytes) -> tuple[int, bytes]:
                code, text = super().data(msg)
                backend.heard = f"{code} {force_str(text, errors='replace')}"[:MOST_CHARACTERS]
                return code, text

        return Connection


def mail_server() -> str:
    """Its host and port, or nothing while e-mail is only written to files."""
    is_used = settings.OUTBOX_BACKEND == "django.core.mail.backends.smtp.EmailBackend"
    return f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}" if is_used else ""


def note_accepted() -> None:
    if server := mail_server():
        Site.objects.exclude(proven_mail_server=server).update(proven_mail_server=server)


def is_proven() -> bool:
    """Whether the present mail server has accepted an e-mail of the site's."""
    return bool(server := mail_server()) and Site.objects.filter(proven_mail_server=server).exists()


def send_trial(address: str) -> Trial:
    """It passes the outbox by and waits for the server, so call it outside any transaction."""
    message = EmailMessage(
        f"{brand.subject_prefix()}A test",
        f"The site’s e-mail works.\n\n{settings.SITE_URL}/\n",
        brand.sender(),
        [address],
        reply_to=brand.reply_to(),
    )
    server = _Listening()
    try:
        server.open()
        server.send_messages([message])
    except (OSError, ValueError) as error:
        return Trial(False, answer_in(error).words)
    finally:
        with suppress(OSError):
            server.close()
    note_accepted()
    return Trial(True, server.heard)
