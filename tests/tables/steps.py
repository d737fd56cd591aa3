"""A table at each kind of decision, and what people do there through its addresses."""

from django.urls import reverse

from accounts.models import User
from games.bots.levels import choose
from games.engine import DraftCard, Pick, PlaceAll, UseSpecial
from games.engine.record import read_record
from games.models import Match
from games.tables.cover import COVER_LEVEL
from games.tables.moves import submit_bot_moves
from games.tables.schedule import awaited_bots
from tests.moderation.steps import decide
from tests.support import tables
from tests.support.people import client_of
from tests.support.tables import make, now

HANDS = [[12, 32, 52], [3, 11, 31]]
TEAM = {"rules": {"coop": "buffalo"}, "hands": [*HANDS, [90, 91, 92]], "specials": ["stop", "sort"]}
REVEAL = [Pick(0, 12), Pick(1, 3)]

# The table's options, and the moves after which the second seat is awaited.
DECISIONS = {
    "card": ({"hands": HANDS}, [Pick(0, 12)]),
    "row": ({"hands": HANDS}, REVEAL),
    "draft": ({"rules": {"deals": 1, "dealing": "draft"}}, [DraftCard(0, 12)]),
    "flip": ({"rules": {"deals": 1, "fan_card": "flip"}, "hands": HANDS}, [Pick(0, 12, True)]),
    "both ends": ({"rules": {"deals": 1, "ends": "both"}, "hands": HANDS}, [Pick(0, 12)]),
    "team": (TEAM, REVEAL),
    "row beside a stop": (TEAM, [*REVEAL, UseSpecial(0, "stop", row=2), PlaceAll(0)]),
}


def table_at(decision, host, other, **options):
    """The code of a match of two, in which `other` has this decision to make."""
    setting, moves = DECISIONS[decision]
    code = tables.match(host, other, **setting, **options)
    for move in moves:
        make(code, move)
    assert 1 in now(code).state.awaited
    return code


def press(user, verb, code, *arguments, **fields):
    address = reverse(f"table_{verb}", args=[code, *arguments])
    return client_of(user).post(address, fields, headers={"HX-Request": "true"})


def look(user, code):
    return client_of(user).get(reverse("table", args=[code]))


def moderate(thing, action):
    moderator = User.objects.filter(is_superuser=True).first()
    return decide(client_of(moderator or User.objects.create_superuser("Mo")), thing, action)


def answer(code, seat):
    """The fields with which a page sends a legal move for this seat."""
    snapshot = now(code)
    move = snapshot.view(seat).choices()[0]
    row = getattr(move, "row", 0) + 1
    card = getattr(move, "card", "")
    return {"decision": str(snapshot.decision), "move": move.kind, "card": card, "row": row}


def let_bots_cover(code):
    """What the server's runner does."""
    snapshot = now(code)
    views = map(snapshot.view, awaited_bots(snapshot))
    moves = [choose(COVER_LEVEL, view, seed=0) for view in views]
    submit_bot_moves(code, snapshot.decision, moves)


def assert_on_record(code, user):
    """The table's latest match has its pages, and a record that replays. Returns the record."""
    match, client = Match.objects.filter(table__code=code).latest("pk"), client_of(user)
    for page in ("match", "match_replay"):
        assert client.get(reverse(page, args=[match.slug])).status_code == 200
    download = client.get(reverse("match_record", args=[match.slug]))
    record = read_record(download.content)
    if match.status == Match.Status.FINISHED:
        assert record.final.scores == now(code).state.scores
    return download.json()
