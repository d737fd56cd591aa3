"""Moves the bots of every table whose time has come."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from django.utils import timezone

from games.engine import SeatMove, SeatView, view_for
from games.models import Table
from games.runtime import database
from games.runtime.claims import claim
from games.runtime.tasks import Tasks
from games.runtime.thinking import think, think_repeatably
from games.tables.cover import COVER_LEVEL
from games.tables.moves import submit_bot_moves
from games.tables.schedule import awaited_bots
from games.tables.snapshots import Decision, Snapshot, recall, snapshot_at

# A move made in this process wakes the bots at once; looking finds those made in others.
SECONDS_BETWEEN_LOOKS = 0.25
TABLES_AT_ONCE = 64
CLAIM = timedelta(seconds=5)  # If a process dies, another takes its tables after this long.


class BotMoves:
    def __init__(self) -> None:
        self.tables = Tasks()
        self._woken = asyncio.Event()
        self._thinking: set[tuple[Decision, tuple[int, ...]]] = set()

    def wake_at(self, when: datetime) -> None:
        delay = (when - timezone.now()).total_seconds()
        asyncio.get_running_loop().call_later(max(0, delay), self._woken.set)

    async def look_for_work(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_BETWEEN_LOOKS):
                await self._woken.wait()
        self._woken.clear()
        room = TABLES_AT_ONCE - len(self.tables)
        for code, version in await database.write(claim_due_tables, room) if room > 0 else ():
            self.tables.spawn(f"bots at {code}, {version}", partial(self._move, code, version))

    async def _move(self, code: str, version: int) -> None:
        snapshot = recall(code, version) or await database.read(snapshot_at, code, version)
        state, decision, seats = snapshot.state, snapshot.decision, awaited_bots(snapshot)
        # A person's pick makes the table due again while its bots are still thinking.
        if state is None or decision is None or (decision, seats) in self._thinking:
            return
        self._thinking.add((decision, seats))
        try:
            # One seat after another: nine bots take their turn in the pool like any other table.
            moves = [await _think(snapshot, view_for(state, seat), seat) for seat in seats]
        finally:
            self._thinking.remove((decision, seats))
        await database.write_move(submit_bot_moves, code, decision, moves)


async def _think(snapshot: Snapshot, view: SeatView, seat: int) -> SeatMove:
    level = snapshot.table.seats[seat].bot or COVER_LEVEL
    if snapshot.table.is_daily:
        return await think_repeatably(level, view, snapshot.seed)
    return await think(level, view)


def claim_due_tables(limit: int) -> list[tuple[str, int]]:
    tables = claim(Table.objects.only("code", "version"), "bots_due_at", CLAIM, limit)
    return [(table.code, table.version) for table in tables]
