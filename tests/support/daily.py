"""The daily deal, through its pages."""

import re

from games.models import DailyAttempt
from tests.support import tables
from tests.support.people import text


def begin(client, day=""):
    """The code of the table to which the button leads."""
    response = client.post(f"/daily/{day}/play/" if day else "/daily/play/")
    assert response.url.startswith("/t/"), response.url
    return response.url.split("/")[2]


def play(client, day="", heads=None):
    """Play at random, and return the match. `heads` replaces the result."""
    match = tables.play_out(begin(client, day))
    if heads is not None:
        DailyAttempt.objects.filter(match=match).update(heads=heads)
    return match


def shown(client, element_id, path="/daily/"):
    """The first number in that element, or None if the page has no such element."""
    found = re.search(rf'<dd id="{element_id}">(.*?)</dd>', text(client.get(path)))
    return found and float(re.search(r"[\d.]+", re.sub("<.*?>", "", found[1]))[0])
