"""People do anything at a table, in any order. It never sticks, and no page falls behind."""

from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from accounts.blocks import block, unblock
from accounts.errors import Refusal
from games.board.frames import Renderer, render_once
from games.board.regions import Viewer
from games.models import LoggedMove, Seat, Table
from games.privacy.deletion import delete_user
from games.tables import chat, cover, log, presence, seating, starting
from games.tables.hosting import set_paused
from games.tables.moves import submit_move
from games.tables.schedule import awaited_bots
from games.tables.snapshots import read_snapshot
from tests.support import tables
from tests.support.engine import random_move
from tests.support.tables import now, people, person
from tests.tables.steps import let_bots_cover

STEPS = 120


class Evening:
    def __init__(self, random, **options):
        self.random, self.users = random, people(3)
        self.code = tables.lobby(*self.users[:2], size=3, **options)

    def play(self):
        snapshot = now(self.code)
        if awaited_bots(snapshot):
            let_bots_cover(self.code)
        elif snapshot.table.is_running:
            move = random_move(snapshot.state, self.random)
            submit_move(self.code, snapshot.table.seats[move.seat].user_id, snapshot.decision, move)

    def meddle(self):
        code, random = self.code, self.random
        user, other = random.sample(self.users, 2)
        seat = random.choice([seat.id for seat in now(code).table.seats] or [0])
        verbs = [
            lambda: seating.join(code, user),
            lambda: seating.leave(code, user.pk),
            lambda: seating.add_bots(code, user.pk, "random"),
            lambda: starting.start_match(code, user.pk),
            lambda: starting.rematch(code, user.pk),
            lambda: starting.reopen_lobby(code, user.pk),
            lambda: starting.agree(code, user.pk),
            lambda: set_paused(code, user.pk, random.random() < 0.3),
            lambda: cover.hand_to_bot(code, user.pk, seat),
            lambda: cover.take_seat_back(code, user),
            lambda: cover.take_seat_back(code, user),
            lambda: cover.time_out(code, timezone.now() + timedelta(hours=1)),
            lambda: chat.say(code, user, phrase="ouch"),
            lambda: presence.show_up(now(code), user.pk),
            lambda: self.drop_out(user),
            lambda: (block if random.random() < 0.2 else unblock)(user, other),
            lambda: random.random() < 0.2 and self.replace(user),
        ]
        random.choice(verbs)()

    def drop_out(self, user):
        Seat.objects.filter(user=user).update(present_until=timezone.now())
        presence.end_lapsed_leases(self.code)

    def replace(self, user):
        self.users[self.users.index(user)] = person("Newcomer", guest=True)
        delete_user(user)


def assert_it_can_go_on(snapshot):
    table = snapshot.table
    staying = [seat.user_id for seat in table.seats if seat.user_id and not seat.left]
    assert table.host_id in staying or (not staying and table.is_deserted)
    assert (table.deadline is not None) == bool(table.is_running and table.options.clock)
    due = Table.objects.get(pk=table.id).bots_due_at
    assert (due is not None) == bool(awaited_bots(snapshot))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    "options",
    [
        {"rules": {"target": 10, "stop": "at-once", "fan_card": "flip"}, "clock": 15},
        {"rules": {"target": 10, "stop": "at-once", "dealing": "draft"}},
        {"rules": {"coop": "buffalo"}, "clock": 15},
    ],
    ids=str,
)
def test_a_random_evening(options, monkeypatch):
    monkeypatch.setattr(log, "dealer", Random(0))
    evening, renderer = Evening(Random(0), **options), Renderer()
    for _step in range(STEPS):
        playing = now(evening.code).table.is_running and evening.random.random() < 0.7
        with suppress(Refusal):
            evening.play() if playing else evening.meddle()
        snapshot = now(evening.code)
        assert snapshot == read_snapshot(evening.code)
        if snapshot.table.status == "closed":
            evening.code = tables.lobby(evening.users[0], size=3, **options)
            continue
        assert_it_can_go_on(snapshot)
        viewer = Viewer("en", user_id=evening.users[0].pk)
        assert renderer.render(snapshot, viewer) == render_once(snapshot, viewer)
    assert LoggedMove.objects.count() > 20
