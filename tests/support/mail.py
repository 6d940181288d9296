"""Real mail servers on loopback: one that answers as it is told, and one that says nothing."""

import socket
import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress

from aiosmtpd.controller import Controller

from tests.support.processes import free_port


class MailServer:
    """`refusals` holds its reply to "MAIL", "RCPT", "DATA" or "QUIT". It accepts all else."""

    def __init__(self, **options):
        self.port, self.refusals, self.received, self.options = free_port(), {}, [], options

    def __enter__(self):
        self.controller = Controller(
            self, hostname="127.0.0.1", port=self.port, ready_timeout=60, **self.options
        )
        self.controller.start()
        return self

    def __exit__(self, *_):
        self.controller.stop()

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        envelope.mail_from = address
        return self.refusals.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.refusals.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if "DATA" not in self.refusals:
            self.received.append(envelope.content.decode())
        return self.refusals.get("DATA", "250 OK")

    async def handle_QUIT(self, server, session, envelope):  # noqa: N802
        return self.refusals.get("QUIT", "221 Bye")


def use(settings, port):
    settings.OUTBOX_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port


def tls_for_loopback(folder):
    """A server's context, and the file of the certificate that its clients must trust."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *files], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context, certificate


@contextmanager
def silent_mail_server():
    """Yields its port, and the list of the connections that it has accepted."""
    accepted = []

    def accept():
        with suppress(OSError):
            while True:
                accepted.append(listener.accept()[0])

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        try:
            yield listener.getsockname()[1], accepted
        finally:
            with suppress(OSError):
                listener.shutdown(socket.SHUT_RDWR)
            for connection in accepted:
                connection.close()
