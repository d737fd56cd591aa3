"""Players who lose and regain the site as a page's script does: release 1.0's, and today's."""

import asyncio
import json
from contextlib import suppress
from urllib.parse import urlencode, urlsplit

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.support.players import Player

REQUEST_SECONDS = 10
POLL_SECONDS = 1.5
SOCKET_OPTIONS = {"ping_interval": None, "compression": None, "proxy": None, "close_timeout": 0}
BROKEN = (OSError, EOFError, WebSocketException)


async def fetch(url, path, headers, form=None):
    """The status, the seconds of Retry-After and the text. 0 is no answer in time."""
    address, body = urlsplit(url), urlencode(form or {})
    headers = headers | {"Host": address.netloc, "Connection": "close", "HX-Request": "true"}
    if form:
        headers |= {"Content-Type": "application/x-www-form-urlencoded"}
        headers |= {"Content-Length": len(body)}
    lines = [f"{'POST' if form else 'GET'} {path} HTTP/1.0"]
    lines += [f"{name}: {value}" for name, value in headers.items()]
    answer = b""
    with suppress(OSError):
        async with asyncio.timeout(REQUEST_SECONDS):
            reader, writer = await asyncio.open_connection(address.hostname, address.port)
            try:
                writer.write("\r\n".join([*lines, "", body]).encode())
                answer = await reader.read()
            finally:
                writer.close()
    if not answer:
        return 0, 0, ""
    head, _blank, text = answer.decode().partition("\r\n\r\n")
    wait = head.lower().partition("retry-after: ")[2].partition("\r\n")[0]
    return int(head.split()[1]), int(wait or 0), text


class ScriptedPlayer(Player):
    """`socket` is set while the page is live. Otherwise a move goes by POST, or waits."""

    admission_seconds = REQUEST_SECONDS
    state = "live"
    failures = requests = 0
    is_open = waits_for_socket = False

    async def make(self, move):
        while True:
            if self.socket:
                sent = asyncio.create_task(super().make(move))
                lost = asyncio.create_task(self.until(lambda _page: not self.socket))
                try:
                    await asyncio.wait([sent, lost], return_when=asyncio.FIRST_COMPLETED)
                finally:
                    sent.cancel()
                    lost.cancel()
                if sent.done():
                    return sent.result()
                self.unanswered.clear()
            elif self.waits_for_socket and self.state != "polling":
                await asyncio.sleep(0.2)
            elif status := (await self.ask("move/", move))[0]:
                return status < 400
            else:
                await asyncio.sleep(POLL_SECONDS)

    async def ask(self, path, form=None):
        self.requests += 1
        headers = {"X-CSRFToken": self.cookies["csrftoken"], "X-Stage": self.page.stage}
        path = f"/t/{self.code}/{path}"
        status, wait, text = await fetch(self.url, path, self._headers() | headers, form)
        if not self.socket and text.startswith('<div id="frame"'):
            self._hear(text)
        return status if status < 500 else 0, wait

    async def try_socket(self):
        """Until it breaks. Returns whether it was live."""
        address = self.socket_address()
        began = asyncio.get_running_loop().time()
        with suppress(*BROKEN):
            async with (
                asyncio.timeout_at(began + REQUEST_SECONDS) as limit,
                connect(address, additional_headers=self._headers(), **SOCKET_OPTIONS) as socket,
            ):
                self.is_open = True
                limit.reschedule(began + self.admission_seconds)
                async for text in socket:
                    if text[0] != "{" and not self.socket:
                        limit.reschedule(None)
                        self.socket, self.state, self.failures = socket, "live", 0
                    if text[0] != "{" or "ref" in json.loads(text):
                        self._hear(text)
        was_live, self.socket, self.is_open = bool(self.socket), None, False
        self._news.set()
        return was_live

    async def _stay_connected(self):
        self.may_connect, self.may_poll = asyncio.Event(), asyncio.Event()
        async with asyncio.TaskGroup() as group:
            group.create_task(self.keep_connecting())
            group.create_task(self.keep_polling())

    async def back_off(self, seconds):
        """A poll that finds the site back ends the wait."""
        self.may_connect.clear()
        self.failures += 1
        with suppress(TimeoutError):
            await asyncio.wait_for(self.may_connect.wait(), seconds)


class FirstScript(ScriptedPlayer):
    """Polls for as long as it is not live, and connects beside that."""

    def socket_address(self):
        return super().socket_address().removesuffix("&lines=new")

    async def keep_connecting(self):
        while True:
            await self.try_socket()
            self.may_poll.set()
            await self.back_off(min(0.5 * 2**self.failures, 20) * self.random.uniform(0.5, 1))

    async def keep_polling(self):
        while await self.may_poll.wait():
            if self.socket:
                self.may_poll.clear()
                continue
            blame = "&socket=failed" if self.failures >= 3 else ""
            status, _wait = await self.ask(f"frame/?version={self.page.version}{blame}")
            if status and self.state == "offline":
                self.failures = 0
                self.may_connect.set()
            if not self.socket:
                self.state = "polling" if status else "offline"
                await asyncio.sleep(POLL_SECONDS)


class TodaysScript(ScriptedPlayer):
    """Polls after a socket has failed or is slow to open, and goes on only while that works."""

    admission_seconds = 30
    waits_for_socket = True

    async def keep_connecting(self):
        while True:
            slow = asyncio.get_running_loop().call_later(3, self.may_poll.set)
            if self.state == "offline":
                slow.cancel()
            was_live = await self.try_socket()
            slow.cancel()
            if not was_live:
                self.may_poll.set()
            await self.back_off(self.jittered(min(2**self.failures, 6)))

    async def keep_polling(self):
        while await self.may_poll.wait():
            self.may_poll.clear()
            if self.socket or (self.is_open and self.state != "polling"):
                continue
            status, wait = await self.ask(f"frame/?version={self.page.version}")
            if status and self.state == "offline":
                self.may_connect.set()
            if not self.socket:
                self.state = "polling" if status else "offline"
            if status:
                self.may_poll.set()
            await asyncio.sleep(POLL_SECONDS if status else wait + self.jittered(wait))

    def jittered(self, seconds):
        return seconds * self.random.uniform(0.25, 1)
