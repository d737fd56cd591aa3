"""The site that is to suffer: its own processes and services, on loopback."""

import asyncio
import sqlite3
import tempfile
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psycopg

from tests.support.push_service import PushService
from tests.support.server import Server, Worker
from tests.support.services import Postgres, Redis

SETTINGS = {"NIMMT_THROTTLE_SCALE": 1000, "NIMMT_BOT_PAUSE": 0.1}
DATABASE_ERRORS = (psycopg.OperationalError, sqlite3.OperationalError)


@dataclass
class Cluster:
    servers: list[Server]
    push_service: PushService
    worker: Worker | None = None
    postgres: Postgres | None = None
    redis: Redis | None = None

    @property
    def processes(self):
        return [*self.servers, *filter(None, [self.worker])]

    def sql(self, statement):
        """Behind the site's back, so that the audit relies on none of its code."""
        if self.postgres:
            database = psycopg.connect(self.postgres.url)
        else:
            database = sqlite3.connect(Path(self.servers[0].data) / "nimmt.sqlite3", timeout=30)
        with closing(database):
            cursor = database.execute(statement)
            rows = cursor.fetchall() if cursor.description else []
            database.commit()
        return rows

    async def meddle(self, statement):
        """Unless the database is away just now."""
        with suppress(*DATABASE_ERRORS):
            await asyncio.to_thread(self.sql, statement)


@contextmanager
def one_process():
    with (
        tempfile.TemporaryDirectory() as data,
        PushService() as pushes,
        Server(data, NIMMT_PUSH_SERVICES=pushes.url, **SETTINGS) as server,
    ):
        yield Cluster([server], pushes)


@contextmanager
def several_processes(bots_in_web=("on", "off")):
    """Two web processes and a worker, which one of them races for the bots' moves."""
    with ExitStack() as stack:
        data = stack.enter_context(tempfile.TemporaryDirectory())
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        settings = SETTINGS | {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        pushes = stack.enter_context(PushService())
        settings["NIMMT_PUSH_SERVICES"] = pushes.url
        servers = [Server(data, NIMMT_BOTS_IN_WEB=bots, **settings) for bots in bots_in_web]
        cluster = Cluster(servers, pushes, Worker(data, **settings), postgres, redis)
        for process in cluster.processes:
            stack.callback(process.stop)
            process.launch()
        for process in cluster.processes:
            process.wait_until_ready()
        yield cluster
