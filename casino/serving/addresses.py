"""Where the server listens, and what people type to reach it."""

import socket
from ipaddress import ip_address

import ifaddr
from django.core.management import CommandError

EVERYWHERE = {"0.0.0.0", "::"}  # noqa: S104


def claim(host: str, port: int) -> str:
    """The address to bind. Checked first: granian would share a busy port without a word."""
    try:
        family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        socket.create_server(address[:2], family=family).close()
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", "not a host name").partition(" (")[0]
        raise CommandError(
            f"Cannot listen on {host}:{port}: {reason}. Choose another --port or --host."
        ) from None
    return str(address[0])


def reachable_as(host: str) -> list[str]:
    """The hosts to put in a browser, best first."""
    if host not in EVERYWHERE:
        return [f"[{host}]" if ":" in host else host]
    own = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    lan = [ip for ip in own if isinstance(ip, str) and not ip_address(ip).is_loopback]
    return [*lan, "127.0.0.1"]
