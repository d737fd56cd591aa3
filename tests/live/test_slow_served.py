"""A slow game on the real server, with nobody connected."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine import Pick
from games.models import LoggedMove, Notice, Seat
from games.tables.moves import set_cheapest_row
from tests.support.server import Server, shared_with_test, wait_until
from tests.support.tables import make, match, now, people, set_deadline


def told(kind):
    return sorted(Notice.objects.filter(kind=kind).values_list("user__name", flat=True))


def test_it_calls_its_players_once_and_keeps_its_clock_and_standing_choice_over_a_restart(site):
    ada, ben = people(2)
    code = match(ada, ben, hands=[[11, 3, 13], [31, 32, 33]], clock=3 * 24 * 3600)
    Seat.objects.update(present_until=timezone.now())

    wait_until(lambda: told("ready") == ["Ada", "Ben"], "word of the start")
    set_cheapest_row(code, ada.pk, True)
    make(code, Pick(0, 11))
    make(code, Pick(1, 31))
    make(code, Pick(0, 3))
    wait_until(lambda: "Ben" in told("move"), "word of the move")
    site.restart()
    assert now(code).table.deadline > timezone.now() + timedelta(hours=71)
    set_deadline(code, timezone.now() + timedelta(hours=1))
    wait_until(lambda: told("clock"), "the warning")
    assert (told("ready"), told("move").count("Ben"), told("clock")) == (["Ada", "Ben"], 1, ["Ben"])
    set_deadline(code, timezone.now())
    wait_until(lambda: len(now(code).state.turns) == 2, "the time-out")
    assert (now(code).state.phase, now(code).state.taken[0]) == ("card", (50,))
    assert not now(code).table.seats[1].covered


@pytest.mark.redis
@pytest.mark.django_db(transaction=True)
def test_two_processes_give_one_notice_and_one_time_out(redis, tmp_path):
    ada, ben = people(2)
    options = shared_with_test() | {"REDIS_URL": redis.url}
    with Server(tmp_path, **options) as first, Server(tmp_path, **options) as second:
        code = match(ada, ben, hands=[[11, 3, 13], [31, 32, 33]], clock=24 * 3600)
        Seat.objects.update(present_until=timezone.now())
        set_cheapest_row(code, ada.pk, True)
        for move in (Pick(0, 11), Pick(1, 31), Pick(0, 3)):
            make(code, move)
        set_deadline(code, timezone.now() + timedelta(hours=1))
        wait_until(lambda: told("clock"), "the warning")
        set_deadline(code, timezone.now())
        wait_until(lambda: len(now(code).state.turns) == 2, "the time-out")
        first.kill()
        wait_until(lambda: "Ada" in told("move"), "word of the next move")
    assert (told("clock"), told("move").count("Ada")) == (["Ben"], 1)
    assert LoggedMove.objects.filter(source="timeout").count() == 1
    assert [seat.timeouts for seat in now(code).table.seats] == [0, 1]
    assert now(code).table.deadline > timezone.now() + timedelta(hours=23)
    assert "Traceback" not in first.log + second.log
