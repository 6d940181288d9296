"""Calling the JSON API as a player: in this process, or over HTTP."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
from django.db import connection
from django.test import Client
from django.utils.crypto import get_random_string

from casino.idempotency import new_key


class Api:
    """Paths are relative to /api/v1/. A write gets a fresh key, unless it is given one."""

    def __init__(self, player=None):
        self.client = Client()
        if player:
            self.client.force_login(player)

    def get(self, path):
        return self.send("GET", path, b"", {})

    def post(self, path, body=None, **options):
        return self.write("POST", path, body, **options)

    def put(self, path, body=None, **options):
        return self.write("PUT", path, body, **options)

    def spin(self, bets, table="european", **options):
        body = {"bets": [{"spot": str(spot), "stake": stake} for spot, stake in bets.items()]}
        return self.post(f"tables/{table}/spins/", body, **options)

    def write(self, method, path, body, key=None):
        """Bytes are sent as they are."""
        content = body if isinstance(body, bytes) else json.dumps({} if body is None else body)
        return self.send(method, path, content, {"Idempotency-Key": key or new_key()})

    def send(self, method, path, content, headers):
        return self.client.generic(
            method, f"/api/v1/{path}", content, "application/json", headers=headers
        )


class HttpApi(Api):
    """The same calls to a running server. `http` makes any other request."""

    def __init__(self, server, player=None):
        cookies = cookies_for(player)
        self.http = httpx.Client(
            base_url=server.url,
            cookies=cookies,
            headers={"X-CSRFToken": cookies["csrftoken"]},
            limits=httpx.Limits(max_keepalive_connections=0),
            timeout=60,
            trust_env=False,
            verify=False,
        )

    def send(self, method, path, content, headers):
        headers = {"Content-Type": "application/json", **headers}
        return self.http.request(method, f"/api/v1/{path}", content=content, headers=headers)


def cookies_for(player):
    cookies = {"csrftoken": get_random_string(32)}
    if player:
        cookies["sessionid"] = Api(player).client.cookies["sessionid"].value
    return cookies


def refusal(response):
    return response.status_code, response.json().get("code")


def at_once(calls):
    """Start the calls together, each in a thread of its own, and list their results."""
    calls = list(calls)
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
