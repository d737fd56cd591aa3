"""PostgreSQL and Redis servers that belong to one test, on loopback, free to be restarted."""

import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

from tests.support.server import Process, free_port


def find_program(name):
    """Debian keeps its servers outside an ordinary user's PATH."""
    folders = [os.environ["PATH"], "/usr/sbin", *Path("/usr/lib/postgresql").glob("*/bin")]
    return shutil.which(name, path=os.pathsep.join(map(str, folders)))


class Redis(Process):
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        command = [find_program("redis-server"), "--bind", "127.0.0.1", "--port", self.port]
        super().__init__([*command, "--save", ""], "Ready to accept", cwd=tempfile.gettempdir())


class Postgres(Process):
    """A new cluster. `url` is its empty database."""

    def __init__(self):
        self.port = free_port()
        self.url = f"postgres://nimmt@127.0.0.1:{self.port}/postgres"
        self.folder = tempfile.mkdtemp(prefix="nimmt-postgres-")
        options = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid}
        environment = os.environ | {"LC_ALL": "C.UTF-8"}
        initdb = [find_program("initdb"), "-U", "nimmt", "-A", "trust", "-E", "UTF8", "-N", "."]
        subprocess.run(initdb, check=True, capture_output=True, env=environment, **options)
        command = [find_program("postgres"), "-D", ".", "-h", "127.0.0.1", "-p", self.port]
        command += ["-k", "", "-F", "-N", "200"]
        super().__init__(command, "ready to accept connections", environment, **options)

    def value(self, query):
        with psycopg.connect(self.url) as connection:
            return connection.execute(query).fetchone()[0]

    def stop(self):
        """SIGTERM would wait for every client to leave."""
        return self._signal(signal.SIGINT)

    def kill(self):
        """A crash, with recovery at the next start. SIGKILL would leave its children behind."""
        self._signal(signal.SIGQUIT)

    def _signal(self, number):
        if self.process is None:
            return None
        self.process.send_signal(number)
        return self.process.wait(60)

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


if __name__ == "__main__":
    # `python -m tests.support.services COMMAND...` runs a command on PostgreSQL and Redis.
    with Postgres() as postgres, Redis() as redis:
        settings = {"DATABASE_URL": postgres.url, "NIMMT_TEST_REDIS_URL": redis.url}
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | settings).returncode)
