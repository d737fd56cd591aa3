"""Real `nimmt` processes for tests."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import quote

from games.cache_folders import digest_of
from nimmt_site.data_folder import cached
from tests.support.forking import Fork

ROOT = Path(__file__).resolve().parents[2]
NIMMT = [sys.executable, str(ROOT / "manage.py")]
# Shared by every test process and kept between runs, so that the bots are compiled once.
CACHE = ROOT / ".pytest_cache" / "nimmt"
# The last would have each of the many processes compile the project anew.
NOT_INHERITED = ("NIMMT_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PYTHONDONTWRITEBYTECODE")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what="the condition", seconds=60):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return result


def site_environment(data, **settings):
    """The environment of a site on SQLite in the folder `data`, unless `settings` say more."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name.startswith("NIMMT_TEST_") or not name.startswith(NOT_INHERITED)
    }
    own = {
        "DJANGO_SETTINGS_MODULE": "tests.support.server_settings",
        "NIMMT_DATA": data,
        "NIMMT_CACHE": CACHE,
        "NIMMT_BOT_PAUSE": 0,
    }
    return inherited | {name: str(value) for name, value in (own | settings).items()}


def _spawn(command, environment, stdout, stderr, **options):
    """Benchmarks, and tests with a cache or a program of their own, get a process from scratch."""
    command = [str(word) for word in command]
    if (
        command[:2] == NIMMT
        and "PYTEST_VERSION" in environment
        and environment["NIMMT_CACHE"] == str(CACHE)
        and sys.platform == "linux"
    ):
        return Fork(command[1:], environment, options.get("cwd", Path.cwd()), stdout, stderr)
    streams = {"stdin": subprocess.DEVNULL, "stdout": stdout, "stderr": stderr}
    return subprocess.Popen(command, env=environment, **streams, **options)


def run_nimmt(data, *arguments, **settings):
    with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+") as stderr:
        process = _spawn([*NIMMT, *arguments], site_environment(data, **settings), stdout, stderr)
        try:
            status = process.wait(120)
        finally:
            process.kill()
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(arguments, status, stdout.read(), stderr.read())


def migrated_database():
    """An SQLite file with no site in it yet. Migrating takes seconds, so it is kept for copying."""

    def migrate(folder):
        with tempfile.TemporaryDirectory() as data:
            environment = site_environment(data)
            subprocess.run([*NIMMT, "migrate"], env=environment, check=True, capture_output=True)
            shutil.copy(Path(data, "nimmt.sqlite3"), folder)

    sources = [ROOT / "constraints.txt", *ROOT.glob("[a-z]*/migrations/*.py")]
    version = digest_of({str(path): path for path in sources})
    return cached(CACHE / "database" / version, migrate) / "nimmt.sqlite3"


def migrated(data):
    """The folder `data`, with a database that spares its site the migrations."""
    data.mkdir(exist_ok=True)
    shutil.copy(migrated_database(), data)
    return data


def shared_with_test():
    """Settings that put a process on the test's database, with the test's sessions."""
    from django.conf import settings
    from django.db import connection

    database = connection.settings_dict
    if connection.vendor == "sqlite":
        url = f"sqlite:///{quote(str(database['NAME']))}"
    else:
        login = f"{quote(database['USER'])}:{quote(database['PASSWORD'], safe='')}"
        host = f"{quote(database['HOST'], safe='')}:{database['PORT'] or 5432}"
        url = f"postgres://{login}@{host}/{database['NAME']}"
    return {"DATABASE_URL": url, "NIMMT_SECRET_KEY": settings.SECRET_KEY}


class Process:
    """A program that is ready once it has printed `ready`. As a context manager, it runs."""

    seconds_to_start = 180

    def __init__(self, command, ready, environment=None, **popen_options):
        self.command, self.ready, self.environment = command, ready, environment
        self.popen_options = popen_options
        self.process = None
        self._output = tempfile.TemporaryFile("a+b")  # noqa: SIM115
        self._launched_at = 0

    @property
    def log(self):
        """All that it has printed, over every start."""
        descriptor = self._output.fileno()
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode(errors="replace")

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def launch(self):
        self._launched_at = len(self.log)
        output = self._output
        self.process = _spawn(self.command, self.environment, output, output, **self.popen_options)

    def wait_until_ready(self):
        try:
            wait_until(
                lambda: self.ready in self.log[self._launched_at :] or not self.running,
                f"{self.command} to start",
                seconds=self.seconds_to_start,
            )
            assert self.running, f"{self.command} did not start:\n{self.log}"
        except BaseException:
            self.kill()
            raise

    def start(self):
        self.launch()
        self.wait_until_ready()
        return self

    def stop(self):
        """SIGTERM. Returns the exit status."""
        if self.process is None:
            return None
        self.process.terminate()
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        """SIGKILL."""
        if self.process is not None:
            self.process.kill()
            self.process.wait()

    def restart(self):
        self.kill()
        return self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


class Server(Process):
    """`nimmt serve` on a free port, which it keeps over restarts.

    `Server(migrated(tmp_path))` has a database of its own. `Server(tmp_path, **shared_with_test())`
    uses the test's, and needs `transactional_db`. Other keywords are environment variables too.
    """

    def __init__(self, data, *arguments, program=NIMMT, **settings):
        self.data = Path(data)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.socket_url = f"ws://127.0.0.1:{self.port}"
        command = [*program, "serve", "--port", self.port, *arguments]
        environment = site_environment(data, **settings)
        super().__init__(command, "Stop it with", environment, cwd=tempfile.gettempdir())


class Worker(Process):
    """`nimmt worker`, with the same keywords as `Server`."""

    def __init__(self, data, **settings):
        super().__init__([*NIMMT, "worker"], "is running", site_environment(data, **settings))
