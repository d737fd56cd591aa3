"""Everything that can happen to a table, at once. It has most to find on PostgreSQL."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from random import Random

from django.db import connection

from accounts.errors import Refusal
from games.engine.record import positions
from games.models import Match, Rating, Seat, codec
from games.tables import chat, cover, presence
from games.tables.bot_moves import claim_due_tables
from games.tables.moves import submit_bot_moves, submit_move
from games.tables.snapshots import read_snapshot
from tests.support import tables
from tests.support.tables import now, people

HANDS = [[3, 11, 31], [12, 32, 52], [13, 33, 53], [14, 34, 54]]


def test_matches_of_the_same_people_end_once_while_all_else_goes_on(transactional_db):
    users = people(3)
    options = {"hands": HANDS, "clock": 30, "rated": True, "hints": False}
    codes = [tables.match(*users[turn:], *users[:turn], "easy", **options) for turn in range(3)]
    seats = list(Seat.objects.filter(online=True).values_list("pk", flat=True))
    over, numbers = threading.Event(), count()

    def lease():
        for seat in reversed(seats):
            presence.step_out(seat)
        presence.renew(seats)

    def meddle(action):
        while not over.wait(0.05):
            action()

    meddlers = [
        lease,
        lease,
        lambda: claim_due_tables(10),
        lambda: cover.keep_time(after_outage=True),
        lambda: [chat.say(code, users[0], text=f"line {next(numbers)}") for code in codes],
    ]
    with ThreadPoolExecutor(2 * len(codes) + len(meddlers)) as pool:
        meddling = [pool.submit(closing, meddle, action) for action in meddlers]
        try:
            for tab in [pool.submit(closing, play, code, n) for code in codes for n in (1, 2)]:
                tab.result()
        finally:
            over.set()
        for meddler in meddling:
            meddler.result()

    assert [rating.matches for rating in Rating.objects.all()] == [3, 3, 3]
    for code in codes:
        snapshot, match = now(code), Match.objects.get(table__code=code)
        assert snapshot == read_snapshot(code)
        moves = [entry.move for entry in match.log.order_by("sequence")]
        *_, (_move, final) = positions(snapshot.table.options.rules, 4, moves)
        assert final == codec.decode_state(match.state)
        assert final.phase == "over"


def play(code, seed):
    random = Random(seed)
    while (snapshot := now(code)).table.is_running:
        for seat in (snapshot.table.seats[position] for position in snapshot.state.awaited):
            move = random.choice(snapshot.view(seat.position).choices())
            with suppress(Refusal):  # The other tab was quicker.
                if seat.bot:
                    submit_bot_moves(code, snapshot.decision, [move])
                else:
                    submit_move(code, seat.user_id, snapshot.decision, move)


def closing(work, *arguments):
    try:
        work(*arguments)
    finally:
        connection.close()
