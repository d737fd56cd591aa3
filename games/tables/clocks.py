"""Enforces turn clocks and presence leases, and closes idle tables.

Every web process does this. Each action checks again under the table's lock, so it happens once.
"""

import math
import time
from datetime import datetime
from functools import partial

from django.db import connection

from games.runtime import database
from games.runtime.tasks import Tasks, run_logged
from games.tables import cover, idle, presence

ALIVE_SECONDS = 10
# A longer wait for the database, or for the processor, kept players from moving too.
LONGEST_TICK_SECONDS = 2
CALM_SECONDS = 2
# Longer than the clocks wait before they try the database again.
FAILING_SECONDS = 4


def database_is_failing() -> bool:
    """Whether it turns writes down. A full one still answers every read."""
    return database.seconds_since_failure() < FAILING_SECONDS


class Clocks:
    def __init__(self) -> None:
        self.tables = Tasks()
        self._ticked_at = -math.inf

    @property
    def alive(self) -> bool:
        return time.monotonic() - self._ticked_at < ALIVE_SECONDS

    async def tick(self) -> None:
        # A full database may still take the pulse's small write while it turns moves down.
        if database.seconds_since_failure() < CALM_SECONDS:
            self._ticked_at = -math.inf
            return
        now = await database.write(self._keep_time)
        for code in await database.read(cover.overdue_tables, now):
            time_out = partial(database.write, cover.time_out, code, now)
            self.tables.spawn(f"the clock at {code}", time_out)
        for code in await database.read(presence.lapsed_tables):
            end_leases = partial(database.write, presence.end_lapsed_leases, code)
            self.tables.spawn(f"presence at {code}", end_leases)

    def _keep_time(self) -> datetime:
        connection.ensure_connection()  # The pool waits here for a database that is restarting.
        started = time.monotonic()
        now = cover.keep_time(after_outage=started - self._ticked_at > LONGEST_TICK_SECONDS)
        self._ticked_at = started
        return now

    async def close_idle_tables(self) -> None:
        for code in await database.read(idle.idle_tables):
            await run_logged(f"closing {code}", partial(database.write, idle.close_if_idle, code))
