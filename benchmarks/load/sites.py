"""The servers under test, on loopback, with the settings of a real site."""

import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, contextmanager

import httpx
import psutil
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.load import floor
from tests.support.server import ROOT, Process, Server, free_port, site_environment
from tests.support.services import Postgres, Redis

# Every player comes from one address, and the benchmark is there to find the limit of tables.
REAL_SITE = {
    "DJANGO_SETTINGS_MODULE": "nimmt_site.settings",
    "NIMMT_BOT_PAUSE": "",
    "NIMMT_THROTTLE_SCALE": 1000,
    "NIMMT_MAX_TABLES": 100_000,
}
# Whose server is measured: `--checkout` names another release's, to have it beside this one.
CHECKOUT = ROOT


class Running:
    """Web processes, and the `services` that they use."""

    def __init__(self, servers, services=()):
        self.servers, self.services = servers, services
        self.urls = [server.url for server in servers]

    def cpu_seconds(self):
        return sum(_cpu_seconds(server) for server in self.servers)

    def service_cpu_seconds(self):
        return [_cpu_seconds(service, children=True) for service in self.services]

    def wal_bytes(self):
        """What PostgreSQL has written to its log so far."""
        position = "SELECT pg_current_wal_lsn() - '0/0'"
        return int(self.services[0].value(position)) if self.services else 0

    def resident_bytes(self):
        return sum(psutil.Process(each.process.pid).memory_info().rss for each in self.servers)

    def bot_searches(self):
        """The effort that bots have spent so far, and on how many searches."""
        totals = Counter()
        for server in self.servers:
            if port := server.environment.get("NIMMT_METRICS_PORT"):
                text = httpx.get(f"http://127.0.0.1:{port}/", trust_env=False).text
                for family in text_string_to_metric_families(text):
                    totals.update({sample.name: sample.value for sample in family.samples})
        return totals["nimmt_bot_effort_sum"], totals["nimmt_bot_effort_count"]


@contextmanager
def on_sqlite(**settings):
    with tempfile.TemporaryDirectory() as data, _server(data, **settings) as server:
        yield Running([server])
    _require_clean_log(server)


@contextmanager
def on_postgres(processes):
    with ExitStack() as stack:
        data = stack.enter_context(tempfile.TemporaryDirectory())
        postgres = Postgres()
        postgres.command.remove("-F")  # Tests go without fsync.
        services = [stack.enter_context(postgres), stack.enter_context(Redis())]
        shared = {"DATABASE_URL": postgres.url, "REDIS_URL": services[1].url}
        servers = [stack.enter_context(_server(data, **shared)) for _ in range(processes)]
        yield Running(servers, services)
    for server in servers:
        _require_clean_log(server)


@contextmanager
def on_the_floor(frame_bytes):
    port = free_port()
    command = [sys.executable, "-m", floor.__name__, port, frame_bytes]
    with tempfile.TemporaryDirectory() as data:
        environment = site_environment(data, **REAL_SITE)
        with Process(command, floor.READY, environment, cwd=ROOT) as server:
            server.url = f"ws://127.0.0.1:{port}"
            yield Running([server])


def _server(data, **settings):
    program = [sys.executable, CHECKOUT / "manage.py"]
    return Server(data, program=program, NIMMT_METRICS_PORT=free_port(), **REAL_SITE | settings)


def _require_clean_log(server):
    assert " ERROR " not in server.log, f"The server logged an error:\n{server.log}"


def _cpu_seconds(program, children=False):
    process = psutil.Process(program.process.pid)
    if not children:
        return sum(process.cpu_times()[:2])
    return sum(sum(each.cpu_times()[:4]) for each in [process, *process.children()])
