import pytest

from games.history.past import PastMatch
from games.review.retry import retry
from games.tables import seating
from tests.support import tables

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("seat", "sources"), [(1, ["person", "cover", "bot"]), (2, ["person", "cover", "cover"])]
)
def test_a_retry_credits_the_person_with_no_move_that_a_bot_made(seat, sources):
    ada, ben = tables.people(2)
    code = tables.match(ada, ben, "easy", hands=[[11, 12], [31, 32], [51, 52]])
    seating.leave(code, ben.pk)
    table = retry(ben, PastMatch(tables.play_out(code)), seat, step=4)
    picks = sorted(table.matches.get().log.filter(kind="pick"), key=lambda entry: entry.move.seat)
    assert [entry.source for entry in picks] == sources
