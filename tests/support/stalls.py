"""Clients that begin a request on the test's own server, and then do nothing."""

import select
import socket

HEADERS = "GET /healthz HTTP/1.1\r\nHost: local"
UPLOAD = "POST /api/v1/verify/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000\r\n\r\n{"


def stalled(port, start):
    """A socket that has sent `start`. Its buffer is small, so that a download soon fills it."""
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16 * 1024)
    client.settimeout(60)
    client.connect(("127.0.0.1", port))
    client.sendall(start.encode())
    return client


def is_cut_off(client):
    """Whether the server has closed or reset it. Nothing is read."""
    poll = select.poll()
    poll.register(client, select.POLLRDHUP)
    return bool(poll.poll(0))
