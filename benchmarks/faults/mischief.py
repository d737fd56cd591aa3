"""The faults. Each returns once what it broke is running again."""

import asyncio
import signal
import time
from collections import Counter

from benchmarks.faults.games import CLOCK

LONGER_THAN_A_CLOCK = CLOCK + 10


class Mischief:
    def __init__(self, cluster, players, random):
        self.cluster, self.players, self.random = cluster, players, random
        self.done = Counter()

    def plan(self, count):
        """Every brief fault once, then every long one, then brief ones by their weight."""
        brief = {self.drop_client: 6, self.stall_client: 4, self.kill_server: 3}
        brief |= {self.stop_server: 1, self.freeze_server: 1}
        long = [self.kill_all_servers_for_long]
        if self.cluster.postgres:
            brief |= {self.restart_redis: 2, self.crash_postgres: 2, self.restart_postgres: 1}
            brief |= {self.kill_worker: 1}
            long += [self.crash_postgres_for_long, self.kill_redis_for_long]
        more = self.random.choices(list(brief), list(brief.values()), k=count)
        faults = [*brief, *long, *more][:count]
        self.random.shuffle(faults)
        return faults

    async def commit(self, count):
        for fault in self.plan(count):
            await asyncio.sleep(self.random.uniform(0.1, 0.8))
            await fault()
            self.done[fault.__name__.replace("_", " ")] += 1

    async def drop_client(self):
        """Between a move and its acknowledgement, so the player cannot know if it was stored."""
        while not (waiting := [each for each in self.players if each.socket and each.unanswered]):
            await asyncio.sleep(0.001)
        self.random.choice(waiting).socket.transport.abort()

    async def stall_client(self):
        while not (connected := [player for player in self.players if player.socket]):
            await asyncio.sleep(0.05)
        transport = self.random.choice(connected).socket.transport
        transport.pause_reading()
        await asyncio.sleep(self.random.uniform(0.5, 2))
        transport.resume_reading()

    async def kill_server(self):
        await self._interrupt(self.random.choice(self.cluster.servers))

    async def stop_server(self):
        server = self.random.choice(self.cluster.servers)
        status = await asyncio.to_thread(server.stop)
        assert status == 0, f"SIGTERM ended a server with status {status}:\n{server.log}"
        await asyncio.to_thread(server.start)

    async def freeze_server(self):
        process = self.random.choice(self.cluster.servers).process
        process.send_signal(signal.SIGSTOP)
        try:
            await asyncio.sleep(self.random.uniform(0.5, 2))
        finally:
            process.send_signal(signal.SIGCONT)

    async def kill_worker(self):
        await self._interrupt(self.cluster.worker)

    async def restart_redis(self):
        await self._interrupt(self.cluster.redis, self.random.uniform(0, 2))

    async def crash_postgres(self):
        await self._interrupt(self.cluster.postgres, self.random.uniform(0, 2))

    async def restart_postgres(self):
        await asyncio.to_thread(self.cluster.postgres.stop)
        await asyncio.to_thread(self.cluster.postgres.start)

    async def kill_all_servers_for_long(self):
        servers = self.cluster.servers
        await asyncio.gather(*(self._interrupt(each, LONGER_THAN_A_CLOCK) for each in servers))

    async def crash_postgres_for_long(self):
        await self._interrupt(self.cluster.postgres, LONGER_THAN_A_CLOCK)

    async def kill_redis_for_long(self):
        await self._interrupt(self.cluster.redis, LONGER_THAN_A_CLOCK)

    async def _interrupt(self, program, seconds=0):
        def kill_and_start():
            program.kill()
            time.sleep(seconds)
            program.start()

        await asyncio.to_thread(kill_and_start)
