"""Answering puzzles as a browser does."""

import re
from html import unescape

from games.bots.puzzles import shipped


def action(page):
    """Where the question on this page is sent."""
    return unescape(re.search(r'action="(/puzzles/[^"]+)"', page.content.decode())[1])


def id_on(page):
    return action(page).split("/")[2]


def send(client, address, puzzle, choice):
    field = "row" if puzzle.position.waiting else "card"
    return client.post(address, {field: choice}, follow=True)


def answer(client, address="/puzzles/", right=True):
    """The verdict on the puzzle at this address."""
    page = client.get(address)
    puzzle = shipped()[id_on(page)]
    return send(client, action(page), puzzle, puzzle.best if right else puzzle.trap)


def first(wanted):
    return next((key, puzzle) for key, puzzle in shipped().items() if wanted(puzzle))
