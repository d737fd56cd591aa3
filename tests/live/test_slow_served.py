"""A slow game on the real server, with nobody connected."""

from datetime import timedelta

from django.utils import timezone

from games.engine import Pick
from games.models import Notice, Seat
from games.tables.moves import set_cheapest_row
from tests.support.server import wait_until
from tests.support.tables import make, match, now, people, set_deadline


def test_it_calls_its_players_once_and_keeps_its_clock_and_standing_choice_over_a_restart(site):
    ada, ben = people(2)
    code = match(ada, ben, hands=[[11, 3, 13], [31, 32, 33]], clock=3 * 24 * 3600)
    Seat.objects.update(present_until=timezone.now())

    def told(kind):
        return sorted(Notice.objects.filter(kind=kind).values_list("user__name", flat=True))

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
