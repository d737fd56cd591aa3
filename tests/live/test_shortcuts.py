"""What a process saves itself must give the same result as the long way."""

from random import Random

import pytest
from django.db import transaction
from django.utils import translation

from games.board.frames import Renderer, render_once
from games.board.regions import Region, Viewer
from games.engine import Pick, TakeBack
from games.tables import chat, snapshots
from tests.support import tables
from tests.support.tables import make, now, people

pytestmark = pytest.mark.django_db(transaction=True)
HANDS = [[3, 11, 31], [12, 32, 52], [13, 33, 53]]


def as_another_process_reads(stale):
    code = stale.table.code
    snapshots.forget(code)
    snapshots.remember(stale)
    return snapshots.snapshot_at(code, stale.table.version + 1)


def test_moves_made_elsewhere_are_read_in_one_query(django_assert_num_queries):
    code = tables.match(*people(3), hands=HANDS, clock=30)
    stale = now(code)
    for move in (Pick(0, 11), Pick(1, 12), Pick(2, 13)):
        make(code, move)
    with django_assert_num_queries(1):
        caught_up = as_another_process_reads(stale)
    assert caught_up == snapshots.read_snapshot(code)


def test_another_change_among_the_moves_is_not_missed():
    users = people(3)
    code = tables.match(*users, hands=HANDS)
    stale = now(code)
    make(code, Pick(0, 11))
    chat.say(code, users[0], text="hello")
    make(code, Pick(1, 12))
    assert as_another_process_reads(stale) == snapshots.read_snapshot(code)


def test_what_was_rolled_back_is_not_remembered():
    ada, ben = people(2)
    code = tables.match(ada, ben)
    with transaction.atomic():
        chat.say(code, ada, text="never stored")
        assert now(code).table.chat
        transaction.set_rollback(True)
    assert now(code).table.chat == ()


@pytest.mark.parametrize(
    "rules",
    [{}, {"dealing": "draft"}, {"fan_card": "flip", "hands": "open"}, {"coop": "buffalo"}],
    ids=str,
)
def test_a_renderer_that_remembers_draws_what_a_fresh_one_does(rules):
    users, random, renderer = people(3), Random(1), Renderer()
    code = tables.match(*users, rules=rules | {"deals": 1}, tracker=True)
    viewer = Viewer("en", user_id=users[0].pk)
    for _move in range(25):
        snapshot = now(code)
        with translation.override("en"):
            assert renderer.render(snapshot, viewer) == render_once(snapshot, viewer)
        state = snapshot.state
        if state.picks and random.random() < 0.2:
            make(code, TakeBack(state.picks[0].seat))
        else:
            make(code, random.choice(snapshot.view(random.choice(state.awaited)).choices()))


def test_a_lock_in_draws_only_who_is_awaited_and_the_players_prompt(monkeypatch):
    users, renderer, drawn = people(3), Renderer(), []
    code = tables.match(*users, hands=HANDS)
    viewers = [Viewer("en", user_id=user.pk) for user in users]
    for viewer in viewers:
        renderer.render(now(code), viewer)
    monkeypatch.setattr(Region, "draw", lambda region, _context: drawn.append(region.id))
    snapshot = make(code, Pick(0, 11))
    for viewer in viewers:
        renderer.render(snapshot, viewer)
    assert drawn == ["waiting", "prompt"]
