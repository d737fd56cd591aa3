"""Copies of one bot, so that a slow answer at one table holds up no other."""

import logging
import queue
import secrets
import threading
from collections import Counter

from games.bots.arena.players import OUTSIDE, ArenaError, OutsideBot, Player, built_in
from games.bots.online.site import Refused, Site
from games.engine import EngineError
from games.engine.record import answer_for, view_from_request
from games.engine.record.notation import Json

logger = logging.getLogger(__name__)

MOST_COPIES = 8
# Or as long as the table's clock allows, if that is longer.
SECONDS_TO_ANSWER = 15


class Copy:
    """One running bot, and a thread that puts its tables' events to it in turn."""

    def __init__(self, site: Site, kind: str, think_ms: float | None) -> None:
        self.site, self.kind, self.think_ms = site, kind, think_ms
        self.player: Player | None = self._start()
        self._events: queue.SimpleQueue[Json] = queue.SimpleQueue()
        self._latest: dict[str, Json] = {}
        self._answer: Json = {}
        self._closed, self._starting = False, threading.Lock()
        threading.Thread(target=self._work, daemon=True).start()

    def hear(self, event: Json) -> None:
        self._latest[event["match"]] = event
        self._events.put(event)

    def forget(self, match: str) -> None:
        self._latest.pop(match, None)

    def close(self) -> None:
        with self._starting:
            self._closed = True
        self._stop_bot()

    def _stop_bot(self) -> None:
        player, self.player = self.player, None
        if isinstance(player, OutsideBot):
            player.close()

    def _start(self) -> Player:
        if self.kind.startswith(OUTSIDE):
            return OutsideBot("The bot", self.kind, SECONDS_TO_ANSWER)
        return built_in(self.kind, self.think_ms)

    def _work(self) -> None:
        while True:
            event = self._events.get()
            try:
                if event["type"] == "result" and isinstance(self.player, OutsideBot):
                    self.player.tell_result(event["result"])
                elif event["type"] == "ask" and self._latest.get(event["match"]) is event:
                    self.site.move(event["match"], self._answer_to(event))
            except (Refused, EngineError) as error:
                logger.warning("Match %s: %s", event["match"], error)
            except ArenaError as error:
                if not self._closed:
                    logger.error("Match %s: %s\nThe clock will move for it.", event["match"], error)
                self._stop_bot()

    def _answer_to(self, ask: Json) -> Json:
        """A new connection repeats what is open, but the bot is asked only once."""
        if self._answer.get("decision") != ask["decision"]:
            with self._starting:
                if self._closed:  # Nothing would end a bot that started now.
                    raise ArenaError
                player = self.player = self.player or self._start()
            if isinstance(player, OutsideBot):
                player.next_timeout = max(player.next_timeout, ask.get("seconds_left") or 0)
            move = player(view_from_request(ask["request"]), secrets.randbits(62))
            self._answer = answer_for(move) | {"decision": ask["decision"]}
        return self._answer


class Copies:
    """A match keeps its copy, which then goes on to another, as in the arena."""

    def __init__(self, site: Site, kind: str, think_ms: float | None) -> None:
        self._arguments = site, kind, think_ms
        self._copies = [Copy(*self._arguments)]
        self._copy_for: dict[str, Copy] = {}
        self._earlier: dict[str, Copy] = {}

    def hear(self, event: Json) -> None:
        match event["type"]:
            case "hello":
                # Matches may have ended unseen. Each of the others is announced again.
                self._earlier, self._copy_for = self._copy_for, {}
            case "start":
                match = event["match"]
                self._copy_for[match] = self._earlier.get(match) or self._least_busy()
            case "ask" | "result":
                self._copy_for[event["match"]].hear(event)
            case "end":
                self._copy_for.pop(event["match"]).forget(event["match"])

    def close(self) -> None:
        for copy in self._copies:
            copy.close()

    def _least_busy(self) -> Copy:
        matches = Counter(self._copy_for.values())
        if len(matches) == len(self._copies) < MOST_COPIES:
            self._copies.append(Copy(*self._arguments))
        return min(self._copies, key=matches.__getitem__)
