"""Enforces turn clocks and presence leases, and closes idle tables.

Every web process does this. Each action checks again under the table's lock, so it happens once.
"""

import time
from functools import partial

from games.actions import absence, idle, presence
from games.runner import database
from games.runner.tasks import Tasks, survive

ALIVE_SECONDS = 10


class Clocks:
    def __init__(self) -> None:
        self.tables = Tasks()
        self._ticked_at: float | None = None
        self._was_down = True

    @property
    def alive(self) -> bool:
        return self._ticked_at is not None and time.monotonic() - self._ticked_at < ALIVE_SECONDS

    async def tick(self) -> None:
        after_outage, self._was_down = self._was_down, True
        now = await database.write(absence.keep_time, after_outage=after_outage)
        self._was_down = False
        self._ticked_at = time.monotonic()
        for code in await database.read(absence.overdue_tables, now):
            time_out = partial(database.write, absence.time_out, code, now)
            self.tables.spawn(f"the clock at {code}", time_out)
        for code in await database.read(presence.lapsed_tables):
            end_leases = partial(database.write, presence.end_lapsed_leases, code)
            self.tables.spawn(f"presence at {code}", end_leases)

    async def close_idle_tables(self) -> None:
        for code in await database.read(idle.idle_tables):
            await survive(f"closing {code}", partial(database.write, idle.close_if_idle, code))
