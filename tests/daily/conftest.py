from datetime import datetime
from types import SimpleNamespace

import pytest

from games.daily import days


@pytest.fixture
def set_time(monkeypatch):
    """Sets the time by which the daily deal tells the day."""

    def set_time(moment):
        moment = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
        monkeypatch.setattr(days, "timezone", SimpleNamespace(now=lambda: moment))

    set_time("2026-03-10 12:00Z")
    return set_time
