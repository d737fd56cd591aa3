"""Tournaments, the queue and pushes, which go on through the faults beside the tables."""

import asyncio
import re
from collections import Counter
from contextlib import suppress
from itertools import count

from tests.support.players import Refused

ENTRANTS, WAITERS, SLEEPERS = 7, 4, 2
TOURNAMENT = {"round_count": 4, "table_size": 3, "deals": 1, "clock": 30, "same_cards": "on"}
SECONDS_BETWEEN_POLLS = 0.5
SLOW_CLOCK = 24 * 3600
# A push whose process died is sent by another after two minutes.
SECONDS_FOR_A_PUSH = 240


class Feature:
    """`games` plays the matches, and says when it is time for the last."""

    def __init__(self, games):
        self.games, self.players = games, []

    async def sign_up(self, title, number):
        players = [await self.games.site.player(f"{title}{n}").sign_up() for n in range(number)]
        self.games.others += players
        return players

    async def play_at(self, player, code):
        await player.connect(code)
        await self.games.play_match(player)
        await player.close()


class Tournaments(Feature):
    """One after another. Start is pressed twice at once for every round."""

    async def open(self):
        self.organiser, *self.players = await self.sign_up("Entrant", 1 + ENTRANTS)
        self.paths, self._presses = [], count()

    async def play(self):
        while not (self.paths and self.games.last_match):
            created = await insist(self.organiser, "POST", "/tournaments/new/", TOURNAMENT)
            self.paths.append(path := created.headers["Location"])
            for player in self.players:
                await insist(player, "POST", f"{path}join/", {"name": player.name})
            entrants = (self._take_part(player, path) for player in self.players)
            await asyncio.gather(self._organise(path), *entrants)

    async def _organise(self, path):
        async for status in statuses(self.organiser, path):
            if not (start := re.search(r'id="start-(\d+)"', status)):
                continue
            if self.games.last_match and start[1] != "1":
                await insist(self.organiser, "POST", f"{path}end/")
            else:
                await asyncio.gather(*(self._press_start(path, start[1]) for _press in range(2)))

    async def _press_start(self, path, number):
        # The extra field makes it a press of its own, not a repeat that gets the first's answer.
        fields = {"number": number, "press": next(self._presses)}
        await insist(self.organiser, "POST", f"{path}start/", fields)

    async def _take_part(self, player, path):
        async for status in statuses(player, path):
            if (table := re.search(r'data-go="/t/(\w+)/"', status)) and table[1] != player.code:
                await self.play_at(player, table[1])


class Queue(Feature):
    """People who press Play people, and say yes, over and over until they have a table."""

    async def open(self):
        self.players = await self.sign_up("Waiter", WAITERS)
        self.has_seated = False

    async def play(self):
        await asyncio.gather(*map(self._wait_and_play, self.players))

    async def _wait_and_play(self, player):
        while not (self.has_seated and self.games.last_match):
            await self._press(player)
            await insist(player, "POST", "/play/people/agree/")
            await asyncio.sleep(SECONDS_BETWEEN_POLLS)
        # The last yes may have led to a table, and only a press tells.
        await insist(player, "POST", "/play/people/cancel/")
        await self._press(player)
        await insist(player, "POST", "/play/people/cancel/")

    async def _press(self, player):
        answer = await insist(player, "POST", "/play/people/")
        if table := re.fullmatch(r"/t/(\w+)/", answer.headers["Location"]):
            self.has_seated = True
            await self.play_at(player, table[1])


class Pushes(Feature):
    """People at slow tables, who go away on their turn and come back only for a push."""

    async def open(self):
        self.service = self.games.cluster.push_service
        self.players = await self.sign_up("Sleeper", SLEEPERS)
        self.awaited, self.received = [], Counter()
        for player in self.players:
            await player.post("/notices/push/on/", **self.service.subscription(player.name))
            await self.games.site.table(player, bots=["easy"], deals=1, clock=SLOW_CLOCK)

    async def play(self):
        await asyncio.gather(*map(self._sleep_and_play, self.players))

    async def _sleep_and_play(self, player):
        while True:
            await self.games.start([player])
            self.games.note_match(player)
            answered = None
            while move := await player.next_move(after=answered):
                # The start of a match stands for its first move.
                if answered and not (self.games.last_match and self.received[player.name]):
                    await self._sleep(player, move["decision"])
                answered = move["decision"]
                await player.make(move)
            if self.games.last_match:
                self.received[player.name] = self._pushes_to(player)
                return

    async def _sleep(self, player, decision):
        self.awaited.append((player.name, decision))
        await player.close()
        # Each outage renews the lease of a seat whose leaving was lost, which delays a notice.
        leave = (
            "UPDATE games_seat SET present_until = '2000-01-01 00:00:00' WHERE online"
            f" AND table_id = (SELECT id FROM games_table WHERE code = '{player.code}')"
        )
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_FOR_A_PUSH):
                while self._pushes_to(player) == self.received[player.name]:
                    await self.games.cluster.meddle(leave)
                    await asyncio.sleep(1)
        self.received[player.name] = self._pushes_to(player)
        await player.connect(player.code)

    def _pushes_to(self, player):
        return sum(each["path"] == f"/t/{player.code}/" for each in list(self.service.messages))


async def statuses(player, path):
    """The player's own panel of a tournament's page, again and again until that is over."""
    while True:
        status = (await insist(player, "GET", f"{path}parts/status/")).text
        if " is-over" in status:
            return
        yield status
        await asyncio.sleep(SECONDS_BETWEEN_POLLS)


async def insist(player, method, path, fields=None):
    """A form whose process died is held up for half a minute, which may follow a long outage."""
    while True:
        try:
            return await player.request(method, path, fields)
        except TimeoutError:
            continue
        except Refused as refusal:
            if not str(refusal).startswith("5"):
                raise
            await asyncio.sleep(SECONDS_BETWEEN_POLLS)
