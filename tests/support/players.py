"""People without a browser, who play the classic game through real sessions and sockets.

They know only what their frames tell them, and are light enough to run by the thousand:

    async with Site(server.url) as site:
        ada, ben = await site.table("Ada", "Ben", bots=["easy"], deals=1)
        await ada.start()
        await asyncio.gather(ada.play(), ben.play())
"""

import asyncio
import json
import re
import secrets
import time
from contextlib import suppress
from itertools import count
from random import Random

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.support.frames import Page

PASSWORD = "six takes the row"
SECONDS_BETWEEN_TRIES = 0.25
TIMEOUT_SECONDS = 60
TOPIC_FRAME = re.compile(r"<[^>]* data-topic=")


class Refused(Exception):
    """The site said no, and not just for now."""


class Site:
    """One site at one or more addresses, over which its players are spread. `tls` is a context."""

    def __init__(self, *urls, tls=None, seed=0):
        self.urls, self.tls, self.random = urls, tls, Random(seed)
        self.http = httpx.AsyncHTTPTransport(verify=tls or False)
        self.players = set()
        self._numbers = count()

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await asyncio.gather(*(player.close() for player in list(self.players)))
        await self.http.aclose()

    def player(self, name):
        return Player(self, name, next(self._numbers))

    async def table(self, *sitters, bots=(), **form):
        """Connected players in a new lobby, the host first. A sitter is a name or a `Player`."""
        players = [self.player(each) if isinstance(each, str) else each for each in sitters]
        host, *others = players
        code = await host.create_table(size=len(players) + len(bots), **form)
        for player in others:
            await player.post(f"/t/{code}/join/", name=player.name)
        for level in bots:
            await host.post(f"/t/{code}/bots/", level=level)
        await asyncio.gather(*(player.connect(code) for player in players))
        return players


class Player:
    """Connects again after any break, by way of the next address, and repeats what was unanswered.

    `stored` has the acknowledged moves, `refused` every final "no", `put_off` every "not now".
    """

    def __init__(self, site, name, number):
        self.site, self.name, self.code = site, name, ""
        self.random = Random(site.random.random())
        self.page = Page()
        self.stored, self.refused, self.put_off = [], [], []
        self.socket = self._listener = None
        self._address = number
        self.cookies = {"csrftoken": secrets.token_hex(16)}
        self._refs = count()
        self.unanswered = {}
        self._news = asyncio.Event()

    @property
    def url(self):
        return self.site.urls[self._address % len(self.site.urls)]

    async def request(self, method, path, fields=None):
        """The response. Through an outage it tries again, as a person would."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while True:
                headers = self._headers() | {"X-CSRFToken": self.cookies["csrftoken"]}
                request = httpx.Request(method, self.url + path, headers=headers, data=fields)
                with suppress(httpx.TransportError):
                    response = await self.site.http.handle_async_request(request)
                    await response.aread()
                    if response.status_code != 503 or "Retry-After" not in response.headers:
                        break
                await self._try_elsewhere()
        for cookie in response.headers.get_list("Set-Cookie"):
            self.cookies.update([cookie.partition(";")[0].split("=", 1)])
        if response.status_code >= 400:
            raise Refused(f"{response.status_code} for {path}: {response.text}")
        return response

    async def post(self, path, /, **fields):
        return await self.request("POST", path, fields)

    async def sign_up(self):
        await self.post("/accounts/signup/", username=self.name, password=PASSWORD)
        return self

    async def create_table(self, **form):
        form = {"preset": "classic", "filled_from": "classic", "name": self.name} | form
        response = await self.post("/tables/new/", **form)
        return re.fullmatch(r"/t/(\w+)/", response.headers["Location"])[1]

    async def start(self):
        """As the host: start the match, or the next one."""
        await self.post(f"/t/{self.code}/{'rematch' if self.page.is_over else 'start'}/")

    async def connect(self, code):
        await self.close()
        self.code, self.page = code, Page()
        self.site.players.add(self)
        self._listener = asyncio.create_task(self._stay_connected())
        await self.until(lambda page: page.stage)

    async def close(self):
        self.site.players.discard(self)
        if self._listener:
            self._listener.cancel()
            await asyncio.wait([self._listener])
            self._listener = None

    async def until(self, condition):
        while not condition(self.page):
            if self._listener.done():
                self._listener.result()
            self._news.clear()
            await self._news.wait()

    async def play(self):
        """Answer every question at once, until the match is over."""
        answered = None
        while move := await self.next_move(after=answered):
            answered = move["decision"]
            await self.make(move)

    async def next_move(self, after=None):
        """Any answer to the next decision but `after`, once it is asked. None at the end."""
        await self.until(lambda page: page.is_over or (page.asked and page.decision != after))
        return None if self.page.is_over else self.page.any_move(self.random)

    async def make(self, move):
        """Whether the move was stored."""
        while True:
            ref = next(self._refs)
            text = json.dumps({"type": "move", "ref": ref, **move})
            answer = asyncio.get_running_loop().create_future()
            self.unanswered[ref] = text, answer
            if self.socket:
                with suppress(WebSocketException):
                    await self.socket.send(text)
            reply = await answer
            if reply["type"] == "stored":
                self.stored.append(move)
                return True
            if not reply.get("retry"):
                self.refused.append((move, reply["message"]))
                return False
            self.put_off.append(reply["message"])
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    async def _stay_connected(self):
        try:
            while True:
                with suppress(OSError, EOFError, WebSocketException):
                    await self._listen()
                await self._try_elsewhere()
        finally:
            self._news.set()

    def socket_address(self):
        query = f"language=en&stage={self.page.stage}&lines=new"
        return f"ws{self.url[4:]}/t/{self.code}/socket/?{query}"

    async def _listen(self):
        address = self.socket_address()
        options = {"ping_interval": None, "compression": None, "proxy": None, "close_timeout": 1}
        if self.site.tls:
            options["ssl"] = self.site.tls
        async with connect(address, additional_headers=self._headers(), **options) as socket:
            self.socket = socket
            try:
                for text, _answer in list(self.unanswered.values()):
                    await socket.send(text)
                async for text in socket:
                    self._hear(text)
            finally:
                self.socket = None

    def _hear(self, text):
        if TOPIC_FRAME.match(text):
            return
        if text[0] != "{":
            self.page.apply(text, time.perf_counter())
            self._news.set()
        elif (reply := json.loads(text)).get("ref") in self.unanswered:
            _text, answer = self.unanswered.pop(reply["ref"])
            if not answer.done():
                answer.set_result(reply)
        elif reply["type"] == "refused" and "ref" not in reply:
            raise Refused(reply["message"])

    async def _try_elsewhere(self):
        self._address += 1
        await asyncio.sleep(SECONDS_BETWEEN_TRIES * (0.5 + self.random.random()))

    def _headers(self):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": cookies, "Origin": self.url}
