"""The system's Firefox, driven over the W3C's WebDriver BiDi.

Playwright sends commands that Firefox ESR lacks, and Debian has no geckodriver. `Page` has the few
of Playwright's methods that a journey needs, so that one test runs in both browsers.
"""

import json
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

_PATIENCE = 60
_QUIET = {
    "network.dns.disabled": True,  # the site is at an address, so no name needs looking up
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}
_KEYS = {"Enter": "\ue007"}
# Null until a click there would reach the element.
_CENTRE = """(selector) => {
  const element = document.querySelector(selector);
  element?.scrollIntoView({block: "nearest"});
  const box = element?.getBoundingClientRect();
  const point = box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  const isOnTop = point && element.contains(document.elementFromPoint(...point));
  return document.readyState === "complete" && isOnTop ? point : null;
}"""


class CommandFailed(Exception):
    """Firefox answered with an error, as it does for a script whose page has been left."""


class Page:
    def __init__(self, socket, base_url):
        self.problems = []
        """Script errors, and what the content security policy refused."""
        self._socket, self._base_url, self._ids = socket, base_url, count()
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._send(
            "script.addPreloadScript",
            functionDeclaration="""() => addEventListener("securitypolicyviolation",
              (event) => console.error(`${event.violatedDirective}: ${event.blockedURI}`))""",
        )
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def set_viewport_size(self, viewport):
        self._send("browsingContext.setViewport", context=self._tab, viewport=viewport)

    def goto(self, path):
        url = self._base_url + path
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, function, arg=None):
        answer = self._send(
            "script.evaluate",
            expression=f"JSON.stringify(({function})({json.dumps(arg)}) ?? null)",
            target={"context": self._tab},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def wait_for_function(self, function, *, arg=None):
        return _until(lambda: self.evaluate(function, arg), f"{function} of {arg}")

    def click(self, selector):
        self._point_at(selector, "mouse")

    def tap(self, selector):
        self._point_at(selector, "touch")

    def fill(self, selector, value):
        self.click(selector)
        self.evaluate(
            """([selector, value]) => {
              const field = Object.assign(document.querySelector(selector), {value});
              field.dispatchEvent(new Event("input", {bubbles: true}));
            }""",
            [selector, value],
        )

    def press(self, selector, key):
        self.evaluate("(selector) => document.querySelector(selector).focus()", selector)
        self._act(
            "key", "key", [{"type": way, "value": _KEYS[key]} for way in ("keyDown", "keyUp")]
        )

    def _point_at(self, selector, pointer):
        x, y = self.wait_for_function(_CENTRE, arg=selector)
        steps = [{"type": way, "button": 0} for way in ("pointerDown", "pointerUp")]
        move = {"type": "pointerMove", "x": x, "y": y}
        self._act("pointer", pointer, [move, *steps], parameters={"pointerType": pointer})

    def _act(self, kind, name, steps, **more):
        source = {"type": kind, "id": name, "actions": steps, **more}
        self._send("input.performActions", context=self._tab, actions=[source])

    def _send(self, method, **params):
        id = next(self._ids)
        self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(_PATIENCE))).get("id") != id:
            if message["params"]["level"] == "error":
                self.problems.append(message["params"]["text"])
        if message["type"] == "error":
            raise CommandFailed(f"{method}: {message['message']}")
        return message["result"]


@contextmanager
def running(program, profile, base_url):
    """A page in a Firefox of its own, with its profile in the empty folder `profile`."""
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(v)});\n" for name, v in _QUIET.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command) as process:
        try:
            announced = profile / "WebDriverBiDiServer.json"
            at = json.loads(_until(lambda: announced.exists() and announced.read_text(), program))
            with connect(f"ws://{at['ws_host']}:{at['ws_port']}/session", proxy=None) as socket:
                yield Page(socket, base_url)
        finally:
            process.terminate()


def _until(ask, what):
    deadline, failure = time.monotonic() + _PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if answer := ask():
                return answer
        except CommandFailed as error:
            failure = error
        time.sleep(0.1)
    raise TimeoutError(f"Waited in vain for {what}") from failure
