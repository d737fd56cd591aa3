import gc
import os
import shutil
from functools import cache

import pytest
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import connections
from django.utils import translation
from playwright.sync_api import expect, sync_playwright

from games.bots import warm_up
from tests.support.browser import LEAN, TIMEOUT_MS, Visitors, find_chromium, find_headless_shell
from tests.support.chance import seed_with
from tests.support.selection import Selection
from tests.support.server import Server, migrated_database, shared_with_test, wait_until
from tests.support.services import Postgres, Redis

SHARED_SERVER = pytest.StashKey[Server]()


def pytest_addoption(parser):
    parser.addoption("--packaging", action="store_true", help="also build and install the package")
    parser.addoption("--complete", action="store_true", help="fail if any test does not run")


def pytest_configure(config):
    config.pluginmanager.register(Selection(config))


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since tests wait for clocks and servers."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """By default, the collector would go through all modules and tests again and again."""
    gc.set_threshold(50_000, 10, 100)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    seed_with(item.nodeid)


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite the test database starts as a copy, with nothing left to migrate."""
    if is_sqlite := connections["default"].vendor == "sqlite":
        shutil.copy(migrated_database(), connections["default"].settings_dict["TEST"]["NAME"])
    return is_sqlite


@pytest.fixture(autouse=True)
def _isolated(request):
    """No test meets the language, or the running bots, of the one before."""
    if "site" not in request.fixturenames and SHARED_SERVER in request.config.stash:
        request.config.stash[SHARED_SERVER].stop()
    yield
    translation.deactivate()


@pytest.fixture(scope="session")
def kernel():
    """The bots' search is compiled, for this process and for its servers."""
    warm_up(settings.CACHE_DIR / "kernel")


@pytest.fixture(scope="session")
def _shared_server(request, django_db_setup, tmp_path_factory):
    options = shared_with_test() | {"NIMMT_THROTTLE_SCALE": 100}
    if redis_url := os.environ.get("NIMMT_TEST_REDIS_URL"):
        options |= {"REDIS_URL": redis_url, "NIMMT_REDIS_PREFIX": f"test-{os.getpid()}"}
    server = Server(tmp_path_factory.mktemp("site"), **options)
    request.config.stash[SHARED_SERVER] = server
    yield server
    server.stop()


@pytest.fixture
def site(_shared_server, transactional_db):
    """A real server on the test's database. A traceback in its log fails the test."""
    if not _shared_server.running:
        _shared_server.start()
    already_logged = len(_shared_server.log)
    yield _shared_server
    log = _shared_server.log[already_logged:]
    wait_until(_empty_the_database, "the server to let go of its tables")
    print(log)
    assert "Traceback" not in log, f"The server logged an error:\n{log}"


def _empty_the_database():
    """On PostgreSQL this can deadlock with a bot that is still playing, so it is retried."""
    try:
        call_command(
            "flush",
            interactive=False,
            verbosity=0,
            reset_sequences=False,
            inhibit_post_migrate=True,
        )
    except CommandError:
        return False
    return True


@pytest.fixture(scope="session")
def chromium(django_db_setup):
    """`chromium(path)` is that browser, launched once."""
    expect.set_options(timeout=TIMEOUT_MS)
    find_chromium()  # It may need a Playwright of its own.
    # Django takes Playwright's loop for async code: it would refuse queries, and it keeps
    # separate connections for the time of the loop.
    connections.close_all()
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield cache(lambda path: playwright.chromium.launch(executable_path=path, args=LEAN))
        connections.close_all()


@pytest.fixture
def visitor(request, chromium):
    """`visitor(phone=False, locale="en", dark=False, **context_options)` opens a fresh page.

    A script error, a CSP violation, a missing file or a request to another host fails the test.
    """
    notifies = request.node.get_closest_marker("notifications_shown")
    visitors = Visitors(chromium((not notifies and find_headless_shell()) or find_chromium()))
    yield visitors
    visitors.close()
    assert not visitors.problems, "\n".join(visitors.problems)


@pytest.fixture
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def redis():
    with Redis() as server:
        yield server
