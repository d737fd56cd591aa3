"""Matches with a known result."""

import re
from dataclasses import replace

from django.core.files.uploadedfile import SimpleUploadedFile

from games.engine import Turn
from games.models import Match, Seat, Table, codec
from games.tables.changes import locked, publish
from games.tables.ending import end_match
from tests.support import tables as staged

RATED = {"rated": True, "clock": 30, "hints": False}
VARIANTS = {
    "classic": {"deals": 2},
    "house-rules": {"target": 10, "stop": "at-once", "heads_55": 5, "practice_deal": True},
    "trimmed": {"deals": 1, "deck": "trimmed"},
    "draft": {"deals": 1, "dealing": "draft"},
    "both-ends": {"deals": 1, "ends": "both"},
    "even-odd": {"deals": 1, "fan_card": "even-odd"},
    "mountain": {"deals": 1, "fan_card": "mountain"},
    "jumping-cow": {"deals": 1, "fan_card": "jumping-cow"},
    "flip": {"deals": 1, "fan_card": "flip"},
    "buffalo": {"coop": "buffalo"},
}
BY_HAND = {
    "format": "nimmt-record/1",
    "seats": ["Zoë", "Ben", "Cem"],
    "deals": [
        {
            "rows": [[8], [27], [52], [90]],
            "turns": [{"cards": [31, 55, 10]}, {"cards": [4, 60, 93], "rows_chosen": [1]}],
        }
    ],
}


def upload(client, data):
    return client.post("/matches/uploads/", {"file": SimpleUploadedFile("game.json", data)})


def start(sitters, *, rated=False, **options):
    return staged.match(*sitters, **(RATED if rated else {}), **options)


def end(code, heads, *, covered=()):
    """Cut a running deal short, as if its ten turns had given these heads."""
    with locked(code) as snapshot:
        table = snapshot.table
        turns = (Turn(()),) * 10
        state = replace(
            snapshot.state, phase="over", awaited=(), scores=(tuple(heads),), turns=turns
        )
        Seat.objects.filter(table=table.id, position__in=covered).update(covered=True)
        Match.objects.filter(pk=table.match.id).update(state=codec.encode(state))
        match = end_match(table.match.id, state)
        publish(snapshot, status=Table.Status.FINISHED)
    return match


def finish(sitters, heads, *, covered=(), **options):
    return end(start(sitters, **options), heads, covered=covered)


def win(winner, loser, **options):
    return finish([winner, loser], [3, 12], **options)


def links(response):
    """The slugs of the matches that a page lists."""
    return re.findall(r'data-match="(\w+)"', response.content.decode())
