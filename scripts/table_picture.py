"""Photograph one staged match on a desktop and on a phone. `scripts/screenshots` runs this."""

import os
import sys
import tempfile
from base64 import b64encode
from random import Random

import django
from playwright.sync_api import sync_playwright

from tests.support.browser import Visitors, find_chromium
from tests.support.server import Server, shared_with_test

SEED = 4
SEATS = 6
IN_HAND = 7
PICTURE = {"width": 1640, "height": 820}
FRAMES = """
<body style="display: flex; align-items: center; justify-content: center; gap: 36px;
             height: 100vh; margin: 0">
<style>img { border: 10px solid #33190f; outline: 1px solid #94795f; }</style>
<img src="data:image/png;base64,%s" style="border-radius: 22px">
<img src="data:image/png;base64,%s" style="border-radius: 36px">
"""


def stage_match():
    """Every seat is a person's, so that nothing moves while the picture is taken."""
    from games.tables.chat import say
    from games.tables.presence import show_up
    from tests.support.tables import make, match, now, people, play_until

    deck = Random(SEED).sample(range(1, 105), 4 + 10 * SEATS)
    hands = [sorted(deck[4 + seat :: SEATS]) for seat in range(SEATS)]
    players = people(SEATS)
    code = match(*players, rows=[[card] for card in deck[:4]], hands=hands, rules={})
    turn = play_until(code, lambda state: state.phase == "card" and len(state.hands[0]) == IN_HAND)
    for seat in range(2, SEATS):
        make(code, turn.view(seat).choices()[0])
    say(code, players[2], text="Who has the 55?")
    say(code, players[1], text="Not telling.")
    for player in players:
        show_up(now(code), player.pk)
    return code, players


def photograph(page, site, code, player):
    from tests.support.table_page import TablePage

    table = TablePage.open(page, site, code, player)
    table.choose(table.hand()[3])
    page.mouse.move(0, 0)
    page.wait_for_timeout(500)
    return b64encode(page.screenshot()).decode()


def main(path):
    os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.settings", "DJANGO_ALLOW_ASYNC_UNSAFE": "1"}
    django.setup()
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data, **shared_with_test()) as site,
        sync_playwright() as playwright,
    ):
        visitor = Visitors(playwright.chromium.launch(executable_path=find_chromium()))
        desktop = visitor(viewport={"width": 1180, "height": 780})
        phone = visitor(phone=True, viewport={"width": 375, "height": 720})
        code, (ada, ben, *_) = stage_match()
        shots = photograph(desktop, site, code, ada), photograph(phone, site, code, ben)
        canvas = visitor(viewport=PICTURE)
        canvas.set_content(FRAMES % shots)
        canvas.screenshot(path=path, omit_background=True)


if __name__ == "__main__":
    main(sys.argv[1])
