"""Start `nimmt` as a fork of a process that has the libraries and the bots' kernel loaded.

That spares each of the tests' many processes two seconds. The fork reads its own settings, sets up
Django and exits as any other process does.
"""

import atexit
import gc
import json
import os
import select
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

# None of these reads a setting, or starts a thread or an event loop.
LIBRARIES = """
    asyncio autobahn.websocket.protocol cryptography.fernet cryptography.x509 django.contrib.admin
    django.core.handlers.asgi django.db.backends.sqlite3.base django.db.migrations.executor
    django.views.generic msgspec prometheus_client psutil psycopg pydantic.main redis.asyncio segno
    twisted.internet.asyncioreactor twisted.internet.endpoints twisted.web.http
"""
_asking = threading.Lock()


class Fork:
    """As much of `subprocess.Popen` as the tests use. Both outputs are files."""

    def __init__(self, arguments, environment, cwd, stdout, stderr):
        self.args, self.returncode = arguments, None
        self._reading = threading.Lock()
        request = json.dumps([arguments, environment, str(cwd)]).encode()
        news, theirs = os.pipe()
        self._news = open(news, "rb", buffering=0)  # noqa: SIM115, PTH123
        with _asking:
            parent = _parent(environment["NIMMT_CACHE"])
            socket.send_fds(parent, [request], [stdout.fileno(), stderr.fileno(), theirs])
        os.close(theirs)
        self.pid = int(self._news.readline())

    def poll(self):
        with self._reading:
            if self.returncode is None and select.select([self._news], [], [], 0)[0]:
                self.returncode = int(self._news.readline())
        return self.returncode

    def wait(self, timeout=None):
        if self.poll() is None:
            select.select([self._news], [], [], timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def __del__(self):
        self._news.close()


@cache
def _parent(cache_folder):
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-m", __name__, str(theirs.fileno()), cache_folder],
            cwd=Path(__file__).parents[2],
            stdin=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
        )
    atexit.register(lambda: (ours.close(), process.wait()))
    return ours


def _fork_on_request(requests):
    """Returns only in a fork, with its arguments. A watcher between the two reports its end."""
    while True:
        request, descriptors, *_ = socket.recv_fds(requests, 2**17, 3)
        if not request:
            sys.exit()
        if not os.fork():
            break
        for descriptor in descriptors:
            os.close(descriptor)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass

    requests.close()
    stdout, stderr, news = descriptors
    if pid := os.fork():
        with suppress(BrokenPipeError, KeyboardInterrupt):
            os.write(news, b"%d\n" % pid)
            os.write(news, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        os._exit(0)

    arguments, environment, cwd = json.loads(request)
    os.dup2(stdout, 1)
    os.dup2(stderr, 2)
    for descriptor in descriptors:
        os.close(descriptor)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(cwd)
    return arguments


if __name__ == "__main__":
    from games.bots import warm_up
    from nimmt_site import cli

    sys.dont_write_bytecode = False
    for library in LIBRARIES.split():
        import_module(library)
    warm_up(Path(sys.argv[2], "kernel"))
    gc.freeze()
    gc.set_threshold(50_000)
    sys.argv = _fork_on_request(socket.socket(fileno=int(sys.argv[1])))
    sys.exit(cli.main())
