"""Firefox and WebKit as Debian builds them, which Playwright cannot drive.

Each is spoken to in the standard protocol that it has without a further driver: WebDriver BiDi and
classic WebDriver. They give the tests the same few verbs, with real clicks.
"""

import json
import os
import re
import shutil
import subprocess
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tests.support.browser import HTMX_EVENTS
from tests.support.server import Process, free_port, wait_until

ANSWER_SECONDS = 60
SYSTEM_PYTHON = "/usr/bin/python3"
WINDOW = Path(__file__).with_name("webkit_window.py")
# What the browsers say of a request or a socket whose page is being left.
CUT_OFF = (*HTMX_EVENTS, "due to access control checks", "ws://")
# The middle of an element, once a click there would reach it.
AIM = """(selector, text) => {
    const target = [...document.querySelectorAll(selector)]
        .find((each) => each.textContent.includes(text) && each.getClientRects().length);
    if (!target || document.readyState !== "complete") return null;
    target.scrollIntoView({block: "nearest", behavior: "instant"});
    const {left, top, width, height} = target.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2].map(Math.round);
    return target.contains(document.elementFromPoint(x, y)) ? {x, y} : null;
}"""
# No telemetry, and no host but loopback.
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
}


def find_firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


@cache
def has_webkit():
    if not all(map(shutil.which, ["Xvfb", "WebKitWebDriver", SYSTEM_PYTHON])):
        return False
    probe = "import gi; gi.require_version('WebKit2', '4.1')"
    return subprocess.run([SYSTEM_PYTHON, "-Ic", probe], capture_output=True).returncode == 0


class Page:
    """One tab."""

    @property
    def problems(self):
        """The console's errors, but for requests that were cut off by leaving a page."""
        return [error for error in self.errors if not any(text in error for text in CUT_OFF)]

    def evaluate(self, function, *arguments):
        call = f"({function})(...{json.dumps(arguments)})"
        return json.loads(self._run(f"JSON.stringify({call} ?? null)"))

    def wait_for(self, selector, text=""):
        shown = """(selector, text) => [...document.querySelectorAll(selector)]
            .some((each) => each.textContent.includes(text) && each.getClientRects().length)"""
        wait_until(lambda: self.evaluate(shown, selector, text), f"{selector} {text}")

    def click(self, selector, text=""):
        point = wait_until(lambda: self.evaluate(AIM, selector, text), f"{selector} {text}")
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        moves = [{"type": "pointerMove", "duration": 0} | point, *presses]
        self._perform([{"type": "pointer", "id": "mouse", "actions": moves}])

    def resize(self, width, height):
        self._resize({"width": width, "height": height})
        size = "() => [innerWidth, innerHeight]"
        wait_until(lambda: self.evaluate(size) == [width, height], "the window's new size")


class Firefox(Page):
    def __init__(self, socket):
        self.socket, self.sent, self.errors = socket, 0, []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self.tab = self._ask("browsingContext.create", type="tab")["context"]

    def _ask(self, method, **params):
        self.sent += 1
        self.socket.send(json.dumps({"id": self.sent, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(ANSWER_SECONDS)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def _resize(self, size):
        self._ask("browsingContext.setViewport", context=self.tab, viewport=size)

    def _run(self, expression):
        target = {"context": self.tab}
        ran = self._ask("script.evaluate", expression=expression, target=target, awaitPromise=False)
        assert ran["type"] == "success", ran
        return ran["result"]["value"]

    def _perform(self, actions):
        self._ask("input.performActions", context=self.tab, actions=actions)


class WebKit(Page):
    def __init__(self, client, driver):
        self.client, self.driver, self.session = client, driver, "/session"
        wanted = {"webkitgtk:browserOptions": {"binary": SYSTEM_PYTHON, "args": [str(WINDOW)]}}
        self.session += "/" + self._ask("", capabilities={"alwaysMatch": wanted})["sessionId"]

    @property
    def errors(self):
        return re.findall(r".*CONSOLE .*ERROR.*", self.driver.log)

    def _ask(self, path, method="POST", **body):
        answer = self.client.request(method, self.session + path, json=body or None)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def close(self):
        self._ask("", "DELETE")

    def goto(self, url):
        self._ask("/url", url=url)

    def _resize(self, size):
        self._ask("/window/rect", **size)

    def _run(self, expression):
        return self._ask("/execute/sync", script=f"return {expression}", args=[])

    def _perform(self, actions):
        self._ask("/actions", actions=actions)


def _environment(home, **more):
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"} | more


@contextmanager
def open_firefox(folder):
    preferences = FIREFOX_PREFERENCES.items()
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences]
    (folder / "user.js").write_text("\n".join(lines))
    port = free_port()
    command = [find_firefox(), "--headless", "--profile", folder, "--remote-debugging-port", port]
    options = {"open_timeout": ANSWER_SECONDS, "ping_interval": None, "proxy": None}
    with (
        Process(command, "WebDriver BiDi listening", _environment(folder)),
        connect(f"ws://127.0.0.1:{port}/session", **options) as socket,
    ):
        yield Firefox(socket)


@contextmanager
def open_webkit(folder):
    # Xvfb prints the number of a free display once that is ready.
    command = ["Xvfb", "-displayfd", 1, "-screen", 0, "1920x1200x24", "-nolisten", "tcp"]
    with Process(command, "") as screen:
        display = wait_until(lambda: re.search(r"^(\d+)\n", screen.log, re.M), "a display")[1]
        environment = _environment(
            folder, DISPLAY=f":{display}", NO_AT_BRIDGE="1", WEBKIT_DISABLE_COMPOSITING_MODE="1"
        )
        port = free_port()
        retrying = httpx.HTTPTransport(retries=8)  # the driver does not say when it listens
        with (
            Process(["WebKitWebDriver", f"--port={port}"], "", environment) as driver,
            httpx.Client(
                base_url=f"http://127.0.0.1:{port}", timeout=ANSWER_SECONDS, transport=retrying
            ) as client,
            closing(WebKit(client, driver)) as page,
        ):
            yield page
