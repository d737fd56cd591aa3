"""The locks beside an SQLite database, also against a process of release 1.0."""

import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from nimmt_site import locks
from nimmt_site.environment import CannotRun

AS_IN_RELEASE_1 = """
import sqlite3, sys
holder = sqlite3.connect(sys.argv[1], timeout=0, isolation_level=None)
holder.execute(sys.argv[2])
holder.execute("SELECT * FROM sqlite_master").fetchall()
print("held", flush=True)
sys.stdin.read()
"""


@pytest.fixture
def lock_file(tmp_path, monkeypatch):
    database = SimpleNamespace(vendor="sqlite", settings_dict={"NAME": tmp_path / "db"})
    monkeypatch.setattr(locks, "connection", database)
    return tmp_path / "db.site-lock"


def lock(shared):
    return locks.lock("site", shared=shared, timeout=0.05, refusal="Taken.")


def old_process(path, shared):
    command = [sys.executable, "-c", AS_IN_RELEASE_1, path, "BEGIN" + " EXCLUSIVE" * (not shared)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


@pytest.mark.parametrize("ours", [False, True])
@pytest.mark.parametrize("theirs", [False, True])
def test_only_shared_locks_go_together(lock_file, ours, theirs):
    together = ours and theirs
    with old_process(lock_file, theirs) as old:
        assert old.stdout.readline() == "held\n"
        with nullcontext() if together else pytest.raises(CannotRun, match="Taken"), lock(ours):
            pass
    with lock(ours), old_process(lock_file, theirs) as old:
        assert (old.stdout.readline() == "held\n") == together


def test_a_file_that_cannot_be_locked_is_named(lock_file):
    lock_file.mkdir()
    with pytest.raises(CannotRun, match=r"Cannot write .*site-lock"), lock(False):
        pass
