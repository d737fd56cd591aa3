"""A real server is killed while every kind of decision is open."""

from django.utils import timezone

from games.models import LoggedMove
from games.tables import seating
from tests.support import tables
from tests.support.server import Server, shared_with_test, wait_until
from tests.support.sockets import TableSocket
from tests.support.tables import now, people
from tests.tables.steps import DECISIONS, HANDS, answer, table_at


def test_a_restart_keeps_every_open_decision_and_times_nobody_out(transactional_db, tmp_path):
    ada, ben = people(2)
    half_locked = tables.match(ada, ben, hands=HANDS, clock=300)
    awaiting_ben = [half_locked, *(table_at(kind, ada, ben, clock=300) for kind in DECISIONS)]
    left_by_ben = [table_at(kind, ada, ben) for kind in DECISIONS if kind != "team"]
    with Server(tmp_path, **shared_with_test()) as server:
        with TableSocket(server, half_locked, ada) as socket:
            assert socket.move(now(half_locked).decision, card=52)["type"] == "stored"
            server.kill()
        before = {code: now(code) for code in awaiting_ben + left_by_ben}
        tables.set_deadline(half_locked, timezone.now())
        for code in left_by_ben:
            seating.leave(code, ben.pk)
        server.start()
        for code in awaiting_ben:
            with TableSocket(server, code, ben) as socket:
                frame, state = socket.reach(0), before[code].state
                assert f'data-asks="{state.phase}"' in frame
                assert all(f'data-card="{card}"' in frame for card in state.hands[1])
                assert socket.move(**answer(code, 1))["type"] == "stored"
        wait_until(
            lambda: all(now(code).decision != before[code].decision for code in before),
            "the bots to cover",
        )
    assert now(half_locked).state.turns[0].cards == (52, 3)
    assert not LoggedMove.objects.filter(source="timeout").exists()
