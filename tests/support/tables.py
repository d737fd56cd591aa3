"""Tables for tests, set up through the site's own actions."""

from random import Random
from unittest.mock import patch

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.engine import Deal, Rules
from games.models import Match, Table
from games.tables import arranged, cover, hosting, log, seating, starting
from games.tables.changes import locked
from games.tables.moves import submit_bot_moves, submit_move
from games.tables.schedule import awaited_bots
from games.tables.snapshots import find_snapshot, forget, remember
from games.tables.values import TableOptions
from tests.support.people import client_of


def person(name, *, guest=False):
    return User.objects.create_user(name, is_guest=guest)


def people(count):
    names = ["Ada", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hana", "Ivo", "Juno"]
    return [person(name) for name in names[:count]]


def session_cookie(user):
    """The name and value of a cookie that logs `user` in, on the `site` server too."""
    name = settings.SESSION_COOKIE_NAME
    return name, client_of(user).cookies[name].value


def lobby(*sitters, rules=None, **options):
    """A lobby's code. A sitter is a user or a bot's level; the first is the host."""
    options = TableOptions(Rules.of(rules or {}), **{"size": max(2, len(sitters))} | options)
    code = hosting.create_table(sitters[0], options).code
    for sitter in sitters[1:]:
        if isinstance(sitter, str):
            seating.add_bots(code, sitters[0].pk, sitter)
        elif sitter.is_program:
            with locked(code) as snapshot:
                seating.add_program(snapshot, sitter)
        else:
            seating.join(code, sitter)
    return code


@transaction.atomic
def match(*sitters, rows=None, hands=None, specials=(), rules=None, **options):
    """A started match's code: one deal, unless `rules` say otherwise.

    `rows` and `hands` fix the first deal. Hands of fewer than ten cards make it shorter.
    """
    rules = {"deals": 1} if rules is None else rules

    def start():  # A slow table starts as it fills.
        code = lobby(*sitters, rules=rules, **{"size": len(sitters)} | options)
        starting.start_match(code, sitters[0].pk)
        return code

    if hands is None:
        return start()
    rows = [[10], [30], [50], [70]] if rows is None else rows
    deal = Deal(tuple(map(tuple, rows)), tuple(map(tuple, hands)), tuple(specials))
    with patch.object(log, "shuffle", return_value=deal):
        return start()


def arrange(*sitters, rules=None, seed="", paused=False, home="/rules/", topic="", **options):
    """The code of a table as an event starts it. A sitter is a user, a level or a `Sitter`."""

    def seated(sitter):
        if isinstance(sitter, User):
            return arranged.Sitter(sitter.pk)
        return arranged.Sitter(None, sitter) if isinstance(sitter, str) else sitter

    options = TableOptions(Rules.of(rules or {"deals": 1}), **options)
    sitters = list(map(seated, sitters))
    place = {"origin": Match.Origin.EVENT, "home": home, "topic": topic}
    return arranged.start(sitters, options, **place, seed=seed, paused=paused).code


def now(code):
    """The table's snapshot: `.table`, `.state`, `.decision`, `.view(seat)`."""
    return find_snapshot(code)


def make(code, move):
    """Make a move for the person in the move's seat."""
    snapshot = now(code)
    return submit_move(code, snapshot.table.seats[move.seat].user_id, snapshot.decision, move)


def call_off(code):
    """Close the table as a moderator would."""
    with locked(code) as snapshot:
        hosting.close(snapshot, called_off=True)


def play_until(code, done, seed=0):
    """Play people and bots at random until `done(state)`, or to the end."""
    random = Random(seed)
    while (snapshot := now(code)).table.is_running and not done(snapshot.state):
        remember(snapshot)  # as a commit would: reading it anew is most of a move's cost
        if bots := awaited_bots(snapshot):
            moves = [random.choice(snapshot.view(seat).choices()) for seat in bots]
            submit_bot_moves(code, snapshot.decision, moves)
        else:
            seats = snapshot.table.seats
            seat = next(seat for seat in snapshot.state.awaited if not seats[seat].is_automatic)
            make(code, random.choice(snapshot.view(seat).choices()))
    forget(code)
    return snapshot


def play_out(code, seed=0):
    """Play to the end at random, and return the `Match`."""
    return Match.objects.get(pk=play_until(code, lambda state: False, seed).table.match.id)


def run_out_clock(code):
    """The clock runs out now, and the move is made for everyone still awaited."""
    with locked(code) as snapshot:
        deadline = snapshot.table.deadline
    cover.time_out(code, max(deadline, timezone.now()))
    return now(code)


def set_deadline(code, when):
    """Move the running clock, and leave it to the server to enforce."""
    Table.objects.filter(code=code).update(deadline=when, version=F("version") + 1)
