"""Moves at several tables in one transaction."""

from functools import partial

import pytest
from django.db import IntegrityError, connection

from accounts.errors import Refusal
from games.engine import Pick
from games.models import LoggedMove, Match
from games.runtime.shared_commits import SharedCommits
from games.tables.changes import table_changed
from games.tables.moves import submit_move
from tests.support import tables
from tests.support.tables import now, people

pytestmark = pytest.mark.django_db(transaction=True)
HANDS = [[3, 11, 31], [12, 32, 52]]


class Queue(SharedCommits):
    def __init__(self):
        super().__init__(self.run)
        self.users = people(2)
        self.codes = [tables.match(*self.users, hands=HANDS) for _ in range(3)]
        self.commits = 0

    def run(self, work):
        result = work()
        self.commits += 1
        return result

    def pick(self, table, seat, card):
        code, user = self.codes[table], self.users[seat].pk
        return self.add(code, partial(submit_move, code, user, now(code).decision, Pick(0, card)))

    def picks(self):
        return [[pick.card for pick in now(code).state.picks] for code in self.codes]


def test_waiting_moves_share_a_commit_and_none_is_told_of_before_it():
    queue, told = Queue(), []
    outcomes = [queue.pick(table, 0, 11) for table in range(3)]

    def listen(**_):
        told.append((connection.in_atomic_block, any(each.done() for each in outcomes)))

    table_changed.connect(listen)
    queue.commit_next()
    table_changed.disconnect(listen)
    assert told == [(False, False)] * 3
    assert queue.commits == 1
    assert [each.result(0).state.picks for each in outcomes] == [(Pick(0, 11),)] * 3


def test_a_refusal_is_its_senders_alone():
    queue = Queue()
    outcomes = [queue.pick(0, 0, 11), queue.pick(1, 0, 99), queue.pick(2, 0, 31)]
    queue.commit_next()
    assert isinstance(outcomes[1].exception(0), Refusal)
    assert (queue.commits, queue.picks()) == (1, [[11], [], [31]])


def test_a_broken_match_fails_alone():
    queue = Queue()
    broken = Match.objects.get(table__code=queue.codes[1])
    LoggedMove.objects.create(match=broken, sequence=broken.step + 1, decision=0)
    outcomes = [queue.pick(table, 0, 11) for table in range(3)]
    queue.commit_next()
    assert [type(each.exception(0)) for each in outcomes] == [
        type(None),
        IntegrityError,
        type(None),
    ]
    assert queue.picks() == [[11], [], [11]]
    assert LoggedMove.objects.filter(kind="pick").count() == 2


def test_the_moves_of_one_table_keep_their_order():
    queue = Queue()
    first, second = queue.pick(0, 0, 11), queue.pick(0, 1, 12)
    queue.commit_next()
    assert (first.done(), second.done()) == (True, False)
    queue.commit_next()
    assert second.result(0).state.turns[0].cards == (11, 12)
