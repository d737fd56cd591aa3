"""What an installation relies on, beyond the code."""

import ast
import re
import sys
import tomllib
import zoneinfo
from importlib.metadata import packages_distributions

import pytest
from django.db import connection

from tests.support.server import ROOT, Worker, migrated

OWN = {"nimmt_site", "games", "accounts"}


def imported_packages():
    for source in (path for package in OWN for path in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def plain(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def test_every_library_that_is_imported_is_declared_and_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    declared = {*map(plain, project["dependencies"] + extras["cluster"] + extras["rl"])}
    providers = packages_distributions()
    libraries = set(imported_packages()) - OWN - sys.stdlib_module_names
    assert [name for name in libraries if declared.isdisjoint(map(plain, providers[name]))] == []
    assert declared <= {*map(plain, (ROOT / "constraints.txt").read_text().splitlines()[1:])}


def test_a_browser_s_time_zone_is_known_on_a_system_that_has_none():
    zoneinfo.reset_tzpath([])
    try:
        assert zoneinfo.ZoneInfo.no_cache("Asia/Calcutta").key == "Asia/Calcutta"
    finally:
        zoneinfo.reset_tzpath()


def test_sqlite_is_asked_to_reach_the_disk_on_macos_too(db):
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
    else:
        assert "init_command" not in connection.settings_dict["OPTIONS"]


@pytest.mark.parametrize("unit", ["nimmt@.service", "nimmt-worker@.service"])
def test_a_unit_s_home_is_one_in_which_libpq_may_look(unit):
    lines = (ROOT / "deploy" / unit).read_text().splitlines()
    assert {"Environment=HOME=/var/lib/nimmt", "StateDirectory=nimmt"} <= set(lines)


def test_a_worker_stops_cleanly_on_a_loop_like_that_of_windows(tmp_path, redis):
    worker = Worker(migrated(tmp_path), REDIS_URL=redis.url)
    script = """
import asyncio, sys
del asyncio.SelectorEventLoop.add_signal_handler
from nimmt_site.cli import main
sys.exit(main())
"""
    worker.command = [sys.executable, "-c", script, "worker"]
    worker.popen_options = {"cwd": ROOT}
    assert worker.start().stop() == 0
    assert worker.log.endswith("The worker has stopped.\n")
