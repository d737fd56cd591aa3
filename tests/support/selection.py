"""Leave out the tests that this machine cannot run, and say which and why."""

from collections import Counter

import pytest

from tests.support.browser import find_chromium
from tests.support.other_browsers import find_firefox, has_webkit
from tests.support.services import find_program

MARKER_OF_FIXTURE = {"chromium": "browser", "postgres": "postgres", "redis": "redis"}
NEEDS = {
    "browser": (
        lambda: find_chromium(),
        "need Chromium. Get it with: .venv/bin/playwright install --with-deps chromium",
    ),
    "firefox": (lambda: find_firefox(), "need Firefox (Debian: firefox-esr)"),
    "webkit": (
        lambda: has_webkit(),
        "need WebKit (Debian: webkit2gtk-driver gir1.2-webkit2-4.1 python3-gi xvfb)",
    ),
    "postgres": (lambda: find_program("initdb"), "need PostgreSQL (Debian: postgresql)"),
    "redis": (lambda: find_program("redis-server"), "need Redis (Debian: redis-server)"),
    "nginx": (lambda: find_program("nginx"), "need nginx (Debian: nginx)"),
}
ON_REQUEST = "install the package afresh, which is slow. Run them with --packaging"


class Selection:
    def __init__(self, config):
        self.config = config
        self.left_out = {}

    def pytest_itemcollected(self, item):
        for fixture, marker in MARKER_OF_FIXTURE.items():
            if fixture in item.fixturenames:
                item.add_marker(marker)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        kept = []
        for item in items:
            if reason := self._obstacle(item):
                self.left_out.setdefault(reason, []).append(item.nodeid)
                self.config.hook.pytest_deselected(items=[item])
            else:
                kept.append(item)
        # Playwright's event loop, once open, is in the way of any other in this thread.
        items[:] = sorted(
            kept, key=lambda item: ("chromium" in item.fixturenames, "site" in item.fixturenames)
        )
        if hasattr(self.config, "workeroutput"):
            self.config.workeroutput["left_out"] = self.left_out

    def _obstacle(self, item):
        if item.get_closest_marker("packaging") and not self.config.option.packaging:
            return ON_REQUEST
        for marker, (is_met, advice) in NEEDS.items():
            if item.get_closest_marker(marker) and not is_met():
                return advice
        return None

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node):
        self.left_out |= getattr(node, "workeroutput", {}).get("left_out", {})

    def pytest_terminal_summary(self, terminalreporter):
        for reason, tests in self.left_out.items():
            terminalreporter.write_line(f"Left out, because they {reason}", yellow=True)
            for path, count in Counter(test.partition("::")[0] for test in tests).items():
                terminalreporter.write_line(f"  {count} in {path}")
        if self._is_incomplete():
            terminalreporter.write_line("--complete: no test may be left out or skipped", red=True)

    def pytest_sessionfinish(self, session):
        if self._is_incomplete() and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def _is_incomplete(self):
        if not self.config.option.complete or hasattr(self.config, "workeroutput"):
            return False
        stats = self.config.pluginmanager.get_plugin("terminalreporter").stats
        return bool(self.left_out or stats.get("skipped") or stats.get("xfailed"))
