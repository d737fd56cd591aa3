"""Programs for tests: their accounts, their requests, and `nimmt connect`."""

import json
import re
import shlex
import sys
from contextlib import contextmanager
from datetime import timedelta

import httpx
from django.test import Client
from django.utils import timezone

from games.models import Match, Program
from games.programs import accounts
from tests.support.server import NIMMT, ROOT, Process, site_environment


def program(owner, name="Greedy", *, online=True, on_ladder=False):
    """Its account, with its token as `.token`."""
    user, token = accounts.create(owner, name)
    later = timezone.now() + timedelta(hours=1)
    times = {"online_until": later} if online else {}
    Program.objects.filter(pk=user.pk).update(
        **times, ladder_due_at=timezone.now() if on_ladder else later
    )
    user.refresh_from_db()
    user.token = token
    return user


def api_of(user):
    return Client(headers={"Authorization": f"Bearer {user.token}"}, enforce_csrf_checks=True)


def send_move(user, code, **answer):
    return api_of(user).post(move_path(code), answer, content_type="application/json")


def move_path(code):
    return f"/api/matches/{Match.objects.filter(table__code=code).latest('pk').slug}/move/"


def error_of(response):
    return response.status_code, response.json()["error"]


@contextmanager
def events_of(site, user):
    headers = {"Authorization": f"Bearer {user.token}"}
    with httpx.stream("GET", f"{site.url}/api/stream/", headers=headers, timeout=60) as response:
        assert response.status_code == 200
        yield (json.loads(line) for line in response.iter_lines() if line)


def script_seat(path, source):
    path.write_text(source)
    return f"exec:{shlex.join([sys.executable, str(path)])}"


def guides_bot():
    return re.search(r"```python\n(.*?)```", (ROOT / "docs" / "bots.md").read_text(), re.S)[1]


class Connect(Process):
    def __init__(self, site, user, seat):
        environment = site_environment(site.data, NIMMT_TOKEN=user.token)
        super().__init__([*NIMMT, "connect", site.url, seat], "is online", environment)
